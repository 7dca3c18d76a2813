// Shows index.png in the colours of palettes.png. It compiles as it is, or after any #version.
// Load both with nearest filtering, clamped edges, no mipmaps and no sRGB conversion.

#ifdef GL_ES
precision highp float;
#endif

#if __VERSION__ >= 130
in vec2 uv;  // (0, 0) is the top left of the picture.
out vec4 color;
#define SAMPLE texture
#else
varying vec2 uv;
#define color gl_FragColor
#define SAMPLE texture2D
#endif

uniform sampler2D indices;
uniform sampler2D palettes;
// In seconds. A float loses precision as it grows, so pass fmod(clock, seconds).
uniform float time;

const float seconds = @SECONDS@;
const float rows = @ROWS@.0;

void main() {
    // The hundredth keeps rounding from putting the start of a row in the row before.
    float row = floor(time / seconds * rows + 0.01);
    float index = floor(SAMPLE(indices, uv).r * 255.0 + 0.5);
    color = SAMPLE(palettes, vec2((index + 0.5) / 256.0, fract((row + 0.5) / rows)));
}
