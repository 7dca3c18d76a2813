# Each library/test_*.c is one cmocka program; command/ holds pytest tests of the command.

pkg_check_modules(cmocka REQUIRED QUIET IMPORTED_TARGET cmocka)
pkg_check_modules(test_helpers REQUIRED QUIET IMPORTED_TARGET sdl${INGLE_SDL} zlib)
set_directory_properties(PROPERTIES COMPILE_DEFINITIONS "${INGLE_POSIX}")
add_compile_options(-Wno-conversion -Wno-unused-parameter -Wno-missing-field-initializers
                    -Wno-missing-braces)

ingle_sources(sources tests/support)
include(CheckLinkerFlag)
check_linker_flag(C LINKER:--wrap=ingle_version INGLE_LINKER_WRAPS)
if(NOT INGLE_LINKER_WRAPS)
  message(STATUS "The linker has no --wrap, so tests that fail allocations will be skipped")
  list(TRANSFORM sources REPLACE support/failing_allocator unwrapped/failing_allocator)
endif()
add_library(test-support STATIC ${sources})
target_include_directories(test-support PUBLIC support ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-support PUBLIC ingle-demos ingle::formats ingle::display
                      PkgConfig::cmocka PkgConfig::test_helpers Threads::Threads m)
if(INGLE_LINKER_WRAPS)
  # See support/failing_allocator.c. The undefined symbol makes the linker take that file from the
  # archive.
  foreach(allocator malloc calloc realloc aligned_alloc strdup strndup)
    target_link_options(test-support INTERFACE LINKER:--wrap=${allocator})
  endforeach()
  target_link_options(test-support INTERFACE LINKER:--undefined=__wrap_malloc)
else()
  target_compile_options(test-support PUBLIC
                         "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/unwrapped/failing_allocator.h\"")
endif()

# These are compiled even when nothing is left out, so that warnings and lint reach them.
ingle_sources(stand_ins src/without)
if(INGLE_WITH_JANSSON)
  add_library(stand-ins OBJECT ${stand_ins} unwrapped/failing_allocator.c)
  target_include_directories(stand-ins PRIVATE
                             $<TARGET_PROPERTY:ingle-formats-objects,INCLUDE_DIRECTORIES>)
  target_link_libraries(stand-ins PRIVATE test-support)
endif()

file(GLOB programs CONFIGURE_DEPENDS library/test_*.c)
foreach(program IN LISTS programs)
  get_filename_component(name ${program} NAME_WE)
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE test-support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# Tests that need a build of their own.
file(GLOB extras CONFIGURE_DEPENDS */CMakeLists.txt)
if(NOT INGLE_LINKER_WRAPS)
  list(FILTER extras EXCLUDE REGEX "/faulty/CMakeLists.txt$")
endif()
foreach(extra IN LISTS extras)
  get_filename_component(folder ${extra} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
