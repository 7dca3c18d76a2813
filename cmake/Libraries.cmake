# The three libraries. Each is compiled once and linked twice: ingle::PART is static, and
# ingle::PART-shared is shared.

# Raised whenever a public struct grows.
set(INGLE_SONAME 1)

# Debian has no pkg-config file for giflib, nor for an older libdeflate.
set(header_of_gif gif_lib.h)
set(header_of_deflate libdeflate.h)

# Further arguments are the folders of other libraries' headers.
function(ingle_shared_library target objects)
  if(WIN32)
    # A DLL needs objects of its own: a program linked with these would export their names too.
    add_library(${target} SHARED $<TARGET_PROPERTY:${objects},SOURCES>)
    target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:${objects},INCLUDE_DIRECTORIES>)
    target_include_directories(${target} SYSTEM PRIVATE ${ARGN})
    target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:${objects},COMPILE_DEFINITIONS>)
    set_target_properties(${target} PROPERTIES DEFINE_SYMBOL INGLE_BUILDING_DLL)
    if(MSVC)  # Its import library would get the static library's name.
      set_target_properties(${target} PROPERTIES IMPORT_SUFFIX .dll.lib)
    endif()
  else()
    add_library(${target} SHARED $<TARGET_OBJECTS:${objects}>)
  endif()
  set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${INGLE_SONAME})
  if(APPLE)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH @loader_path)
  elseif(NOT WIN32)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN")
    target_link_options(${target} PRIVATE
                        LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
  endif()
endfunction()

# ingle_library(PART FILE_NAME SOURCES ... [PACKAGES ...] [LIBRARIES ...] [DEFINITIONS ...]
#               [INCLUDES ...])
# PACKAGES are pkg-config's names, and LIBRARIES are searched for as files. DEFINITIONS reach the
# library's users too.
function(ingle_library part name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;PACKAGES;LIBRARIES;DEFINITIONS;INCLUDES")
  set(objects ingle-${part}-objects)
  add_library(${objects} OBJECT ${arg_SOURCES})
  target_include_directories(${objects} PRIVATE include src ${PROJECT_BINARY_DIR}/generated
                             ${arg_INCLUDES})
  target_compile_definitions(${objects} PRIVATE ${arg_DEFINITIONS})

  set(needs "")
  if(arg_PACKAGES)
    pkg_check_modules(ingle_${part} ${arg_PACKAGES})
    if(NOT ingle_${part}_FOUND)
      list(JOIN arg_PACKAGES ", " names)
      message(FATAL_ERROR "lib${name} needs the development files of ${names}")
    endif()
    target_include_directories(${objects} SYSTEM PRIVATE ${ingle_${part}_INCLUDE_DIRS})
    set(needs ${ingle_${part}_LINK_LIBRARIES})
    # These give a program its entry point, which is not a library's business.
    list(FILTER needs EXCLUDE REGEX "(SDL2main|mingw32)[^/]*$")
  endif()
  foreach(library IN LISTS arg_LIBRARIES)
    find_library(INGLE_${library}_LIBRARY NAMES ${library} lib${library} ${library}static REQUIRED)
    find_path(INGLE_${library}_INCLUDE_DIR ${header_of_${library}} REQUIRED)
    target_include_directories(${objects} SYSTEM PRIVATE ${INGLE_${library}_INCLUDE_DIR})
    list(APPEND needs ${INGLE_${library}_LIBRARY})
  endforeach()
  if(NOT part STREQUAL core)
    target_compile_definitions(${objects} PRIVATE ${INGLE_POSIX})
    list(APPEND needs ${INGLE_SYSTEM_LIBRARIES})
    list(APPEND arg_LIBRARIES ${INGLE_SYSTEM_LIBRARIES})
  endif()

  add_library(ingle-${part} STATIC $<TARGET_OBJECTS:${objects}>)
  set(suffixes "-")
  if(INGLE_SHARED)
    ingle_shared_library(ingle-${part}-shared ${objects} ${ingle_${part}_INCLUDE_DIRS})
    list(APPEND suffixes "-shared")
  endif()
  foreach(suffix IN LISTS suffixes)
    string(REGEX REPLACE "^-$" "" suffix "${suffix}")
    set(target ingle-${part}${suffix})
    add_library(ingle::${part}${suffix} ALIAS ${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${part}${suffix})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_compile_definitions(${target} INTERFACE ${arg_DEFINITIONS})
    target_link_libraries(${target} PRIVATE ${needs})
    if(NOT part STREQUAL core)
      target_link_libraries(${target} PUBLIC ingle-core${suffix})
    endif()
    set_property(GLOBAL APPEND PROPERTY INGLE_TARGETS ${target})
  endforeach()
  set_target_properties(ingle-${part} PROPERTIES INGLE_PACKAGES "${arg_PACKAGES}"
                        INGLE_LIBRARIES "${arg_LIBRARIES}" INGLE_DEFINITIONS "${arg_DEFINITIONS}")
endfunction()

if(INGLE_FORMATS OR INGLE_DISPLAY)
  find_package(PkgConfig REQUIRED)
  include(cmake/Dependencies.cmake)
endif()

ingle_sources(sources src/core src/kernels src/color src/draw src/fire src/animate)
ingle_library(core ingle SOURCES ${sources})

if(INGLE_FORMATS)
  ingle_system_sources(system formats)
  ingle_library(formats ingle-formats SOURCES ${formats_sources} ${system}
                PACKAGES ${formats_packages} LIBRARIES ${formats_libraries}
                INCLUDES ${formats_includes})
  file(GLOB templates RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
       src/formats/engine/templates/*)
  foreach(path src/formats/html/template.html src/formats/html/player.js ${templates})
    ingle_file_bytes(bytes ${path})
    get_filename_component(part ${path} NAME)
    file(CONFIGURE OUTPUT generated/${part}.inc CONTENT "${bytes}\n" @ONLY)
  endforeach()
endif()

if(INGLE_DISPLAY)
  if(NOT INGLE_SDL)
    pkg_search_module(ingle_any_sdl QUIET sdl2 sdl3)
    set(INGLE_SDL 2)
    if(ingle_any_sdl_MODULE_NAME STREQUAL sdl3)
      set(INGLE_SDL 3)
    endif()
  elseif(NOT INGLE_SDL MATCHES "^[23]$")
    message(FATAL_ERROR "INGLE_SDL must be 2 or 3, not ${INGLE_SDL}")
  endif()
  ingle_sources(sources src/display)
  ingle_system_sources(system display)
  if(INGLE_WITH_LIBDEFLATE)
    set(deflate LIBRARIES deflate)
  else()
    set(deflate PACKAGES zlib INCLUDES ${without}/libdeflate)
  endif()
  ingle_library(display ingle-display SOURCES ${sources} ${system} PACKAGES sdl${INGLE_SDL}
                ${deflate} DEFINITIONS INGLE_SDL=${INGLE_SDL})
endif()
