# Each library/test_*.c is one cmocka program; command/ holds pytest tests of the command.

pkg_check_modules(cmocka REQUIRED QUIET IMPORTED_TARGET cmocka)
pkg_check_modules(test_helpers REQUIRED QUIET IMPORTED_TARGET sdl${INGLE_SDL} zlib)
set_directory_properties(PROPERTIES COMPILE_DEFINITIONS "${INGLE_POSIX}")
add_compile_options(-Wno-conversion -Wno-unused-parameter -Wno-missing-field-initializers
                    -Wno-missing-braces)

ingle_sources(sources tests/support)
add_library(test-support STATIC ${sources})
target_include_directories(test-support PUBLIC support ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-support PUBLIC ingle-demos ingle::formats ingle::display
                      PkgConfig::cmocka PkgConfig::test_helpers Threads::Threads m)
# See support/failing_allocator.c. The undefined symbol makes the linker take that file from the archive.
foreach(allocator malloc calloc realloc aligned_alloc strdup strndup)
  target_link_options(test-support INTERFACE LINKER:--wrap=${allocator})
endforeach()
target_link_options(test-support INTERFACE LINKER:--undefined=__wrap_malloc)

file(GLOB programs CONFIGURE_DEPENDS library/test_*.c)
foreach(program IN LISTS programs)
  get_filename_component(name ${program} NAME_WE)
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE test-support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# Tests that need a build of their own.
file(GLOB extras CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(extra IN LISTS extras)
  get_filename_component(folder ${extra} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
