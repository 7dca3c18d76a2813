# Short whole programs. This folder also builds by itself, against an installed Ingle.

cmake_minimum_required(VERSION 3.22)
project(ingle-examples LANGUAGES C)

if(NOT TARGET ingle::display)
  find_package(ingle REQUIRED)
endif()
find_package(PkgConfig REQUIRED)
# A program that calls SDL itself must use the one that ingle::display was built for.
get_target_property(definitions ingle::display INTERFACE_COMPILE_DEFINITIONS)
string(REGEX MATCH "INGLE_SDL=([23])" definition "${definitions}")
pkg_check_modules(sdl REQUIRED QUIET IMPORTED_TARGET sdl${CMAKE_MATCH_1})

# A descriptor is meant to be filled in part.
add_compile_options(-Wno-missing-field-initializers)

foreach(name bricks plasma own_window platformer)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE ingle::display m $<TARGET_NAME_IF_EXISTS:driver-leaks>)
endforeach()
target_link_libraries(own_window PRIVATE PkgConfig::sdl)
target_link_libraries(platformer PRIVATE ingle::formats)
