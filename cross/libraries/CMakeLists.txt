# Builds of the Debian source packages listed in PACKAGES, which lie unpacked in SOURCES.
# Their own build systems spend longer in probing a cross compiler than these take to compile.

cmake_minimum_required(VERSION 3.22)
project(libraries LANGUAGES C)

set(CMAKE_BUILD_TYPE None)
add_compile_options(-w -ffunction-sections -fdata-sections)
add_compile_definitions(NDEBUG)
set(generated ${PROJECT_BINARY_DIR}/generated)

# Replaces each a{b,c}d in a list by abd and acd.
function(expand_braces list)
  set(expanded "")
  foreach(path IN LISTS ${list})
    if(path MATCHES "(.*){(.*)}(.*)")
      string(REPLACE "," "${CMAKE_MATCH_3};${CMAKE_MATCH_1}" path
             "${CMAKE_MATCH_1}${CMAKE_MATCH_2}${CMAKE_MATCH_3}")
    endif()
    list(APPEND expanded ${path})
  endforeach()
  set(${list} ${expanded} PARENT_SCOPE)
endfunction()

# library(PACKAGE NAME ...) makes libNAME.a, unless it is SHARED. Paths are patterns, relative to the
# package. PC is its name for pkg-config. It is optimised for size unless it is HOT.
function(library package name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "HOT;SHARED" "PC;HEADER_FOLDER"
                        "FILES;EXCEPT;HEADERS;INCLUDES;DEFINES;USES")
  if(NOT package IN_LIST PACKAGES)
    return()
  endif()
  foreach(paths FILES EXCEPT HEADERS INCLUDES)
    expand_braces(arg_${paths})
    list(TRANSFORM arg_${paths} PREPEND ${SOURCES}/${package}/ REGEX "^[^/]")
  endforeach()
  file(GLOB files ${arg_FILES})
  file(GLOB headers ${arg_HEADERS})
  list(REMOVE_ITEM files "" ${arg_EXCEPT})
  set(BUILD_SHARED_LIBS ${arg_SHARED})
  add_library(${name} ${files})
  target_include_directories(${name} PUBLIC ${SOURCES}/${package} ${arg_INCLUDES} ${generated})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINES})
  target_compile_options(${name} PRIVATE $<IF:$<BOOL:${arg_HOT}>,-O2,-Os>)
  target_link_libraries(${name} PRIVATE ${arg_USES})
  install(TARGETS ${name} DESTINATION lib)
  install(FILES ${headers} DESTINATION include/${arg_HEADER_FOLDER})
  install(FILES ${SOURCES}/${package}/debian/copyright DESTINATION licenses RENAME ${package})
  if(arg_PC)
    list(TRANSFORM arg_USES PREPEND " -l")
    string(JOIN "" uses ${arg_USES})
    file(WRITE ${generated}/${arg_PC}.pc
         "Name: ${arg_PC}\nDescription: ${package}\nVersion: 0\n"
         "Cflags: -I\${pcfiledir}/../../include -I\${pcfiledir}/../../include/${arg_HEADER_FOLDER}\n"
         "Libs: -L\${pcfiledir}/.. -l${name}${uses}\n")
    install(FILES ${generated}/${arg_PC}.pc DESTINATION lib/pkgconfig)
  endif()
endfunction()

library(zlib z PC zlib HOT FILES *.c EXCEPT gzclose.c gzlib.c gzread.c gzwrite.c
        HEADERS zlib.h zconf.h)

if(libpng1.6 IN_LIST PACKAGES)
  configure_file(${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${generated}/pnglibconf.h
                 COPYONLY)
endif()
library(libpng1.6 png PC libpng FILES png*.c EXCEPT pngtest.c USES z
        HEADERS png.h pngconf.h ${generated}/pnglibconf.h)

library(giflib gif FILES ?gif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c
        HEADERS gif_lib.h)

library(libdeflate deflate HOT FILES lib/*.c lib/*/cpu_features.c HEADERS libdeflate.h)

# Ingle only decompresses.
library(libzstd zstd PC libzstd FILES lib/common/*.c lib/decompress/*.c
        HEADERS lib/zstd.h lib/zstd_errors.h
        DEFINES ZSTD_DISABLE_ASM ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1
                ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)

file(WRITE ${generated}/jansson_private_config.h "")
library(jansson jansson PC jansson FILES src/*.c INCLUDES android
        HEADERS src/jansson.h android/jansson_config.h
        DEFINES HAVE_STDINT_H HAVE_UNISTD_H HAVE_GETTIMEOFDAY HAVE_SYS_TIME_H)

file(WRITE ${generated}/expat_config.h "")
library(expat expat PC expat FILES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c
        HEADERS expat/lib/expat.h expat/lib/expat_external.h
        DEFINES BYTEORDER=1234 XML_NS XML_DTD XML_CONTEXT_BYTES=1024 XML_DEV_URANDOM XML_STATIC)

# Ingle only encodes, but the encoder's tables of functions name some of the decoder's.
library(libwebp webp PC libwebp HEADER_FOLDER webp HEADERS src/webp/encode.h src/webp/types.h
        FILES src/enc/*.c src/dsp/*.c src/utils/*.c sharpyuv/*.c)
if(TARGET webp)
  # Starting the compiler for each file of another CPU's code would double the time.
  get_target_property(files webp SOURCES)
  list(FILTER files EXCLUDE REGEX "_(mips|msa|neon)[^/]*$")
  if(EMSCRIPTEN)
    list(FILTER files EXCLUDE REGEX "_sse[^/]*$")
  endif()
  set_target_properties(webp PROPERTIES SOURCES "${files}")
endif()

# What one platform alone needs is in a file of its toolchain's name.
get_filename_component(platform ${CMAKE_TOOLCHAIN_FILE} NAME)
include(${PROJECT_SOURCE_DIR}/${platform} OPTIONAL)
