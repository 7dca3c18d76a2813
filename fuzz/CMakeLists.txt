# Each fuzz_NAME.c is one libFuzzer target. Each seed_*.c is a program that writes seeds, and the
# other C files serve the targets.

set_directory_properties(PROPERTIES COMPILE_DEFINITIONS "${INGLE_POSIX}")
find_package(ZLIB REQUIRED)
include_directories(${PROJECT_SOURCE_DIR}/tests/support ${PROJECT_SOURCE_DIR}/src)
link_libraries(ingle::formats ZLIB::ZLIB)

file(GLOB builders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/support/specimens*.c
     ${PROJECT_SOURCE_DIR}/tests/support/*_builders.c)
add_library(fuzz-support STATIC pictures.c seeds.c ${builders})
target_link_options(fuzz-support INTERFACE LINKER:--wrap=calloc)  # See pictures.c.

file(GLOB programs CONFIGURE_DEPENDS fuzz_*.c seed_*.c)
foreach(program IN LISTS programs)
  get_filename_component(name ${program} NAME_WE)
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE fuzz-support)
  if(name MATCHES "^fuzz_")
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()
