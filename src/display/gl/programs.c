// The shaders, in what GLSL ES 1.00 and GLSL 1.10 have in common.

#include "device.h"

// Medium precision cannot tell texels apart past 1024. A GPU with nothing better fails to compile
// this or fails the probe, and the software renderer takes over, exactly.
static const char fragment_head[] =
    "#ifdef GL_ES\n"
    "precision highp float;\n"
    "precision mediump sampler2D;\n"
    "#endif\n"
    "uniform sampler2D first, second;\n"
    "uniform vec4 numbers;\n"
    "varying vec2 at;\n"
    "float byte_of(float level) {\n"
    "    return floor(level * 255.0 + 0.5);\n"
    "}\n"
    "vec4 color_at(vec2 point) {\n"
    "    vec4 texel = texture2D(first, point);\n"
    "    vec4 entry = texture2D(second, vec2((byte_of(texel.r) + 0.5) / 256.0, point.y));\n"
    "    return numbers.z > 0.5 ? texel : entry;\n"
    "}\n";

static const char vertex_head[] = "attribute vec4 place, style;\n"
                                  "uniform vec4 numbers;\n"
                                  "varying vec2 at;\n";

// `at` runs from 0 to 1 across the target area; numbers.w is 1 to turn it upside down.
static const char cover_turned[] = "void main() {\n"
                                   "    at = vec2(place.x, abs(numbers.w - place.y));\n"
                                   "    gl_Position = vec4(place.xy * 2.0 - 1.0, 0.0, 1.0);\n"
                                   "}\n";

// Textures: the pixels, and either one palette or one for each of their rows.
// Numbers: the pixels' width and height, whether they are true colours, and upside down.
static const char lookup[] = "void main() {\n"
                             "    gl_FragColor = color_at(at);\n"
                             "}\n";

// The same, mixing the four nearest colours. The mean of two indices would be a third colour.
// Given a whole multiple of the true size, it mixes only at the edges of pixels, which stay sharp.
static const char smooth[] =
    "void main() {\n"
    "    vec2 texel = at * numbers.xy - 0.5, part = fract(texel);\n"
    "    vec2 low = (floor(texel) + 0.5) / numbers.xy, high = low + 1.0 / numbers.xy;\n"
    "    gl_FragColor = mix(mix(color_at(low), color_at(vec2(high.x, low.y)), part.x),\n"
    "                       mix(color_at(vec2(low.x, high.y)), color_at(high), part.x), part.y);\n"
    "}\n";

// Gives what to multiply the picture by, by the formula of `ingle_view_shade`.
// Numbers: the frame's rows, the picture's, the gaps' darkness from 0 to 1, and upside down.
static const char scanlines[] =
    "float gaps_above(float y) {\n"
    "    float row = y * numbers.x / numbers.y;\n"
    "    return floor(row) * 0.5 + max(fract(row) - 0.5, 0.0);\n"
    "}\n"
    "void main() {\n"
    "    float y = floor(at.y * numbers.y);\n"
    "    float share = (gaps_above(y + 1.0) - gaps_above(y)) * numbers.y / numbers.x;\n"
    "    gl_FragColor = vec4(vec3(1.0 - share * numbers.z), 1.0);\n"
    "}\n";

// Numbers: a large whole number, and twice a fraction that must survive being added to it.
static const char probe[] = "void main() {\n"
                            "    gl_FragColor = vec4(fract(numbers.x + at.x * numbers.y));\n"
                            "}\n";

// Textures: a canvas, and tables with columns in the top row and rows in the other, 16 bits each.
// Numbers: the share of the tables' width that each fills, and the canvas's width and height.
static const char cover_tables[] = "void main() {\n"
                                   "    at = place.xy * numbers.xy;\n"
                                   "    gl_Position = vec4(place.xy * 2.0 - 1.0, 0.0, 1.0);\n"
                                   "}\n";
static const char zoom[] = "float entry(float along, float row) {\n"
                           "    vec4 bytes = texture2D(second, vec2(along, row));\n"
                           "    return byte_of(bytes.r) + byte_of(bytes.a) * 256.0 + 0.5;\n"
                           "}\n"
                           "void main() {\n"
                           "    gl_FragColor = texture2D(first, vec2(entry(at.x, 0.25), "
                           "entry(at.y, 0.75)) / numbers.zw);\n"
                           "}\n";

// Textures: the atlas pages of the picture and of the remap table.
// Numbers: the target area's width and height, and a page's side. For the attributes, see batch.h.
static const char quad_corners[] =
    "varying vec4 look;\n"
    "void main() {\n"
    "    at = place.zw / numbers.z;\n"
    "    look = style;\n"
    "    gl_Position = vec4(place.xy / numbers.xy * 2.0 - 1.0, 0.0, 1.0);\n"
    "}\n";
static const char quad_texels[] =
    "varying vec4 look;\n"
    "void main() {\n"
    "    float index = byte_of(texture2D(first, at).r);\n"
    "    float mapped = texture2D(second, (look.xy + vec2(index, 0.0) + 0.5) / numbers.z).r;\n"
    "    if (abs(index - look.z) < 0.5) discard;\n"
    "    if (look.x > -0.5) index = byte_of(mapped);\n"
    "    gl_FragColor = vec4(mod(index + floor(look.w + 0.5), 256.0) / 255.0);\n"
    "}\n";

static void attach(const gl_functions *gl, GLuint program, GLenum kind, const char *head,
                   const char *body) {
    GLuint shader = gl->CreateShader(kind);
    gl->ShaderSource(shader, 2, (const char *[]){head, body}, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
}

bool ingle_gl_build_programs(gl_device *device) {
    static const struct {
        const char *vertex, *fragment;
    } sources[PROGRAMS] = {
        [PROGRAM_LOOKUP] = {cover_turned, lookup},
        [PROGRAM_SMOOTH] = {cover_turned, smooth},
        [PROGRAM_ZOOM] = {cover_tables, zoom},
        [PROGRAM_QUADS] = {quad_corners, quad_texels},
        [PROGRAM_SCANLINES] = {cover_turned, scanlines},
        [PROGRAM_PROBE] = {cover_turned, probe},
    };
    const gl_functions *gl = &device->gl;
    for (int i = 0; i < PROGRAMS; i++) {
        GLuint program = gl->CreateProgram();
        attach(gl, program, GL_VERTEX_SHADER, vertex_head, sources[i].vertex);
        attach(gl, program, GL_FRAGMENT_SHADER, fragment_head, sources[i].fragment);
        gl->BindAttribLocation(program, ATTRIBUTE_PLACE, "place");
        gl->BindAttribLocation(program, ATTRIBUTE_STYLE, "style");
        gl->LinkProgram(program);
        GLint linked = GL_FALSE;
        gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
        if (!linked) return false;
        gl->UseProgram(program);
        gl->Uniform1i(gl->GetUniformLocation(program, "second"), 1);
        device->programs[i].name = program;
        device->programs[i].numbers = gl->GetUniformLocation(program, "numbers");
    }
    return true;
}
