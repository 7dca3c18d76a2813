# Each bench_*.c is one program; the other files are shared by them all.

pkg_check_modules(peers REQUIRED QUIET IMPORTED_TARGET sdl2 pixman-1 libswscale libavutil
                  imagequant)
set_directory_properties(PROPERTIES COMPILE_DEFINITIONS "${INGLE_POSIX}")
add_compile_options(-Wno-conversion -Wno-missing-field-initializers)

file(GLOB programs CONFIGURE_DEPENDS bench_*.c)
file(GLOB shared CONFIGURE_DEPENDS *.c)
list(FILTER shared EXCLUDE REGEX "/bench_[^/]*$")

# The plain loops that Ingle races get every advantage that the compiler can give them.
file(GLOB plain CONFIGURE_DEPENDS plain*.c)
set_source_files_properties(${plain} PROPERTIES COMPILE_OPTIONS "-O3;-march=native")

add_library(bench-support STATIC ${shared})
target_include_directories(bench-support PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench-support PUBLIC ingle-demos ingle::formats ingle::display
                      PkgConfig::peers ${CMAKE_DL_LIBS} m)

foreach(program IN LISTS programs)
  get_filename_component(name ${program} NAME_WE)
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE bench-support)
endforeach()

# It races the command's own pool of threads.
target_sources(bench_threads PRIVATE
               "$<FILTER:$<TARGET_OBJECTS:ingle-command>,INCLUDE,/(threads|command)\\.c\\.o>")
target_include_directories(bench_threads PRIVATE ${PROJECT_SOURCE_DIR}/cli)
target_link_libraries(bench_threads PRIVATE Threads::Threads)
add_dependencies(bench_threads ingle-command)
