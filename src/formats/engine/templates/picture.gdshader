// Shows a texture of indices in the colours of one row of palettes.png, in Godot 3 or 4.
shader_type canvas_item;

uniform sampler2D palettes;
uniform float seconds = @SECONDS@;
uniform float rows = @ROWS@.0;
// The script sets this. Until it does, as in the editor, the shader follows TIME.
uniform float row = -1.0;

varying vec4 tint;

void vertex() {
	tint = COLOR;
}

// Both textures are read at the centres of texels, where filtering cannot mix them. texelFetch
// would be plainer, but in Godot 3 it converts colours from sRGB.
void fragment() {
	float shown = row;
	if (row < 0.0) {
		shown = floor(fract(TIME / seconds) * rows);
	}
	vec2 place = (floor(UV / TEXTURE_PIXEL_SIZE) + vec2(0.5)) * TEXTURE_PIXEL_SIZE;
	float index = floor(textureLod(TEXTURE, place, 0.0).r * 255.0 + 0.5);
	COLOR = textureLod(palettes, vec2((index + 0.5) / 256.0, (shown + 0.5) / rows), 0.0) * tint;
}
