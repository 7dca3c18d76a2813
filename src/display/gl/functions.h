// The functions that OpenGL ES 2 and OpenGL 2.1 share and Ingle uses. They are found at run time,
// so nothing links to a GL library and a machine without one still runs.

#ifndef INGLE_GL_FUNCTIONS_H
#define INGLE_GL_FUNCTIONS_H

#include "display/sdl/version.h"

#if INGLE_SDL == 3
#include <SDL3/SDL_opengl.h>
#else
#include <SDL_opengl.h>
#endif

#define GL_FUNCTIONS(X)                                                                            \
    X(void, ActiveTexture, GLenum)                                                                 \
    X(void, AttachShader, GLuint, GLuint)                                                          \
    X(void, BindAttribLocation, GLuint, GLuint, const GLchar *)                                    \
    X(void, BindBuffer, GLenum, GLuint)                                                            \
    X(void, BindFramebuffer, GLenum, GLuint)                                                       \
    X(void, BindTexture, GLenum, GLuint)                                                           \
    X(void, BlendFunc, GLenum, GLenum)                                                             \
    X(void, BufferData, GLenum, GLsizeiptr, const void *, GLenum)                                  \
    X(GLenum, CheckFramebufferStatus, GLenum)                                                      \
    X(void, Clear, GLbitfield)                                                                     \
    X(void, ClearColor, GLfloat, GLfloat, GLfloat, GLfloat)                                        \
    X(void, CompileShader, GLuint)                                                                 \
    X(GLuint, CreateProgram, void)                                                                 \
    X(GLuint, CreateShader, GLenum)                                                                \
    X(void, DeleteTextures, GLsizei, const GLuint *)                                               \
    X(void, Disable, GLenum)                                                                       \
    X(void, DisableVertexAttribArray, GLuint)                                                      \
    X(void, DrawArrays, GLenum, GLint, GLsizei)                                                    \
    X(void, DrawElements, GLenum, GLsizei, GLenum, const void *)                                   \
    X(void, Enable, GLenum)                                                                        \
    X(void, EnableVertexAttribArray, GLuint)                                                       \
    X(void, FramebufferTexture2D, GLenum, GLenum, GLenum, GLuint, GLint)                           \
    X(void, GenBuffers, GLsizei, GLuint *)                                                         \
    X(void, GenFramebuffers, GLsizei, GLuint *)                                                    \
    X(void, GenTextures, GLsizei, GLuint *)                                                        \
    X(GLenum, GetError, void)                                                                      \
    X(void, GetIntegerv, GLenum, GLint *)                                                          \
    X(void, GetProgramiv, GLuint, GLenum, GLint *)                                                 \
    X(const GLubyte *, GetString, GLenum)                                                          \
    X(GLint, GetUniformLocation, GLuint, const GLchar *)                                           \
    X(GLboolean, IsProgram, GLuint)                                                                \
    X(void, LinkProgram, GLuint)                                                                   \
    X(void, PixelStorei, GLenum, GLint)                                                            \
    X(void, ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *)                    \
    X(void, Scissor, GLint, GLint, GLsizei, GLsizei)                                               \
    X(void, ShaderSource, GLuint, GLsizei, const GLchar *const *, const GLint *)                   \
    X(void, TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum,             \
      const void *)                                                                                \
    X(void, TexParameteri, GLenum, GLenum, GLint)                                                  \
    X(void, TexSubImage2D, GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum,          \
      const void *)                                                                                \
    X(void, Uniform1i, GLint, GLint)                                                               \
    X(void, Uniform4f, GLint, GLfloat, GLfloat, GLfloat, GLfloat)                                  \
    X(void, UseProgram, GLuint)                                                                    \
    X(void, VertexAttribPointer, GLuint, GLint, GLenum, GLboolean, GLsizei, const void *)          \
    X(void, Viewport, GLint, GLint, GLsizei, GLsizei)

typedef struct {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments make a declaration.
#define DECLARE(result, name, ...) result(APIENTRY *name)(__VA_ARGS__);
    GL_FUNCTIONS(DECLARE)
#undef DECLARE
} gl_functions;

#endif
