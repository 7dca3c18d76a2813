# The libraries that only the build for Windows needs.

enable_language(CXX)

# Only the formats that Windows keeps its fonts in. Debian's settings, such as hinting, stay.
file(CONFIGURE OUTPUT ${generated}/modules.h CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
library(freetype freetype INCLUDES include USES z
        FILES src/base/ft{base,bitmap,debug,glyph,init,mm,stroke,synth,system,type1}.c
              src/autofit/autofit.c src/truetype/truetype.c src/cff/cff.c src/psaux/psaux.c
              src/psnames/psnames.c src/pshinter/pshinter.c src/sfnt/sfnt.c src/smooth/smooth.c
              src/gzip/ftgzip.c
        DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB FT_CONFIG_MODULES_H=<modules.h>)

library(fribidi fribidi FILES lib/*.c INCLUDES lib
        DEFINES DONT_HAVE_FRIBIDI_CONFIG_H FRIBIDI_LIB_STATIC HAVE_STRINGIZE HAVE_STDLIB_H
                HAVE_STRING_H STDC_HEADERS)

# libass only shapes with it, and measures and draws with FreeType.
list(APPEND unused AAT BITMAP BUFFER_SERIALIZE BUFFER_VERIFY CFF COLOR DRAW MATH META MMAP NAME OPEN
     OT_FONT STYLE SUBSET_LAYOUT)
list(TRANSFORM unused PREPEND HB_NO_)
library(harfbuzz harfbuzz FILES src/harfbuzz.cc INCLUDES src DEFINES ${unused})
# With these it needs nothing of the C++ library.
target_compile_options(harfbuzz PRIVATE -fno-exceptions -fno-rtti -fno-threadsafe-statics
                       -Wa,-mbig-obj)

file(CONFIGURE OUTPUT ${generated}/config.h CONTENT "")
library(libass ass PC libass HEADER_FOLDER ass HEADERS libass/ass.h libass/ass_types.h
        FILES libass/*.c EXCEPT libass/ass_coretext.c libass/ass_fontconfig.c
        USES harfbuzz fribidi freetype z gdi32
        DEFINES CONFIG_DIRECTWRITE CONFIG_ASM=0 CONFIG_LARGE_TILES=0 CONFIG_SOURCEVERSION="Debian"
                HAVE_STRDUP HAVE_FSTAT DONT_HAVE_FRIBIDI_CONFIG_H FRIBIDI_LIB_STATIC)

# MinGW claims Windows 10's headers but lacks windows.gaming.input.h, so SDL is told of 8.1's.
file(CONFIGURE OUTPUT ${generated}/winsdkver.h CONTENT "#define _WIN32_MAXVER 0x0603\n")
# SDL is whole, and a DLL, since a program that lends Ingle its renderer must share one SDL with it.
library(libsdl2 SDL2 PC sdl2 SHARED HEADER_FOLDER SDL2 HEADERS include/*.h INCLUDES include
        FILES src/*.c src/{atomic,cpuinfo,dynapi,events,file,hidapi,libm,render,stdlib}/*.c
              src/{audio,haptic,joystick,locale,misc,power,sensor,thread,timer,video}/*.c
              src/{core,filesystem,haptic,joystick,loadso,locale,misc,power}/windows/*.c
              src/{sensor,thread,timer,video}/windows/*.c src/{audio,sensor,video}/dummy/*.c
              src/audio/{directsound,disk,wasapi,winmm}/*.c src/joystick/{hidapi,virtual}/*.c
              src/render/{direct3d*,opengl,opengles2,software}/*.c
              src/thread/generic/SDL_syscond.c src/video/yuv2rgb/*.c
        DEFINES DLL_EXPORT SDL_VIDEO_RENDER_D3D12=0)
set_target_properties(SDL2 PROPERTIES PREFIX "")
target_include_directories(SDL2 PRIVATE ${SOURCES}/libsdl2/src/video/khronos)
target_link_libraries(SDL2 PRIVATE imm32 setupapi version winmm)
install(DIRECTORY ${SOURCES}/libsdl2/src/video/khronos/GLES2
                  ${SOURCES}/libsdl2/src/video/khronos/KHR DESTINATION include)
