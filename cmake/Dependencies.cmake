# What ingle::formats is built from. Each dependency has a switch, INGLE_WITH_NAME. When that is
# off, the files that need it are dropped, and src/without/name.c and the headers in
# src/without/name/ stand in. This sets formats_sources, formats_packages, formats_libraries and
# formats_includes.

foreach(name PNG ZLIB LIBDEFLATE GIF WEBP ZSTD JANSSON EXPAT)
  option(INGLE_WITH_${name} "Build with this dependency; see docs/library.md" ON)
endforeach()
if(NOT INGLE_WITH_ZLIB AND NOT INGLE_WITH_LIBDEFLATE)
  message(FATAL_ERROR "Turn on INGLE_WITH_ZLIB or INGLE_WITH_LIBDEFLATE: one of them is needed")
endif()
if(NOT INGLE_WITH_ZLIB)
  set(INGLE_WITH_PNG OFF)  # libpng itself needs zlib.
endif()

ingle_sources(formats_sources src/formats)
set(formats_packages "")
set(formats_libraries "")
set(formats_includes "")
set(without ${PROJECT_SOURCE_DIR}/src/without)

# ingle_dependency(NAME [PACKAGE pkg-config name | LIBRARY name] [FILES regular expression])
macro(ingle_dependency name)
  cmake_parse_arguments(dependency "" "PACKAGE;LIBRARY;FILES" "" ${ARGN})
  string(TOLOWER ${name} stand_in)
  if(INGLE_WITH_${name})
    list(APPEND formats_packages ${dependency_PACKAGE})
    list(APPEND formats_libraries ${dependency_LIBRARY})
  else()
    if(dependency_FILES)
      list(FILTER formats_sources EXCLUDE REGEX "/src/formats/(${dependency_FILES})[.]c$")
    endif()
    if(EXISTS ${without}/${stand_in}.c)
      list(APPEND formats_sources ${without}/${stand_in}.c)
    endif()
    if(IS_DIRECTORY ${without}/${stand_in})
      list(APPEND formats_includes ${without}/${stand_in})
    endif()
  endif()
endmacro()

ingle_dependency(PNG PACKAGE libpng FILES "picture/png_(read|write)")
ingle_dependency(WEBP PACKAGE libwebp FILES "export/webp")
ingle_dependency(ZLIB PACKAGE zlib FILES "export/(deflate|sheet)")
ingle_dependency(JANSSON PACKAGE jansson FILES "tiled/.*|art/sprites")
ingle_dependency(EXPAT PACKAGE expat FILES "tiled/xml|art/bmfont")
ingle_dependency(GIF LIBRARY gif FILES "picture/gif_read")
ingle_dependency(LIBDEFLATE LIBRARY deflate)
if(INGLE_WITH_JANSSON)  # These serve only maps.
  ingle_dependency(ZSTD PACKAGE libzstd)
  if(NOT INGLE_WITH_EXPAT)
    list(APPEND formats_sources ${without}/expat_maps.c)
  endif()
endif()

if(NOT MSVC)
  ingle_sources(stand_ins src/without)
  set_source_files_properties(${stand_ins} PROPERTIES COMPILE_OPTIONS -Wno-unused-parameter)
endif()
