# The three libraries. Each is compiled once and linked twice: ingle::PART is static, and
# ingle::PART-shared is shared.

# Raised whenever a public struct grows.
set(INGLE_SONAME 1)

# ingle_library(PART FILE_NAME FOLDERS ... [PACKAGES pkg-config names...] [LIBRARIES ...])
function(ingle_library part name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FOLDERS;PACKAGES;LIBRARIES")
  ingle_sources(sources ${arg_FOLDERS})
  add_library(ingle-${part}-objects OBJECT ${sources})
  target_include_directories(ingle-${part}-objects PRIVATE include src)
  if(NOT part STREQUAL core)
    target_compile_definitions(ingle-${part}-objects PRIVATE ${INGLE_POSIX})
  endif()

  set(needs ${arg_LIBRARIES})
  if(arg_PACKAGES)
    pkg_check_modules(ingle_${part} ${arg_PACKAGES})
    if(NOT ingle_${part}_FOUND)
      list(JOIN arg_PACKAGES ", " names)
      message(FATAL_ERROR "lib${name} needs the development files of ${names}")
    endif()
    target_include_directories(ingle-${part}-objects SYSTEM PRIVATE ${ingle_${part}_INCLUDE_DIRS})
    list(APPEND needs ${ingle_${part}_LINK_LIBRARIES})
  endif()

  add_library(ingle-${part} STATIC $<TARGET_OBJECTS:ingle-${part}-objects>)
  set(suffixes "-")
  if(INGLE_SHARED)
    add_library(ingle-${part}-shared SHARED $<TARGET_OBJECTS:ingle-${part}-objects>)
    set_target_properties(ingle-${part}-shared PROPERTIES VERSION ${PROJECT_VERSION}
                          SOVERSION ${INGLE_SONAME} INSTALL_RPATH "$ORIGIN")
    if(NOT APPLE AND NOT WIN32)
      target_link_options(ingle-${part}-shared PRIVATE
                          LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
    endif()
    list(APPEND suffixes "-shared")
  endif()
  foreach(suffix IN LISTS suffixes)
    string(REGEX REPLACE "^-$" "" suffix "${suffix}")
    set(target ingle-${part}${suffix})
    add_library(ingle::${part}${suffix} ALIAS ${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${part}${suffix})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${target} PRIVATE ${needs})
    if(NOT part STREQUAL core)
      target_link_libraries(${target} PUBLIC ingle-core${suffix})
    endif()
    set_property(GLOBAL APPEND PROPERTY INGLE_TARGETS ${target})
  endforeach()
  set_target_properties(ingle-${part} PROPERTIES INGLE_PACKAGES "${arg_PACKAGES}"
                        INGLE_LIBRARIES "${arg_LIBRARIES}")
endfunction()

if(INGLE_FORMATS OR INGLE_DISPLAY)
  find_package(PkgConfig REQUIRED)
endif()

ingle_library(core ingle FOLDERS src/core src/kernels src/color src/draw src/fire src/animate)
if(INGLE_FORMATS)
  # Debian has no pkg-config file for giflib, nor for an older libdeflate.
  ingle_library(formats ingle-formats FOLDERS src/formats src/system
                PACKAGES libpng libwebp zlib libzstd jansson expat LIBRARIES gif deflate)
  file(GLOB templates RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
       src/formats/engine/templates/*)
  foreach(path src/formats/html/template.html src/formats/html/player.js ${templates})
    ingle_file_bytes(bytes ${path})
    get_filename_component(part ${path} NAME)
    file(CONFIGURE OUTPUT generated/${part}.inc CONTENT "${bytes}\n" @ONLY)
  endforeach()
  target_include_directories(ingle-formats-objects PRIVATE ${PROJECT_BINARY_DIR}/generated)
endif()
if(INGLE_DISPLAY)
  ingle_library(display ingle-display FOLDERS src/display PACKAGES sdl2 LIBRARIES deflate)
endif()
