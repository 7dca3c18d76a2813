# The ingle command. It sees only the public headers.

find_package(Iconv REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(ingle_text REQUIRED QUIET IMPORTED_TARGET libass)

# Each file in assets/ is compiled in: a/b.c becomes a row {"a/b.c", bytes, size} of assets.inc.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/assets assets/*)
set(rows "")
foreach(asset IN LISTS assets)
  ingle_file_bytes(bytes assets/${asset})
  file(SIZE ${PROJECT_SOURCE_DIR}/assets/${asset} size)
  string(APPEND rows "{\"${asset}\", (const uint8_t[]){${bytes}}, ${size}},\n")
endforeach()
file(CONFIGURE OUTPUT generated/assets.inc CONTENT "${rows}" @ONLY)

ingle_sources(sources demos)
add_library(ingle-demos STATIC ${sources})
target_include_directories(ingle-demos PUBLIC demos PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(ingle-demos PUBLIC ingle::formats)

ingle_sources(sources cli)
ingle_system_sources(system command)
add_library(ingle-command OBJECT ${sources} ${system})
target_include_directories(ingle-command PRIVATE cli src)
target_compile_definitions(ingle-command PRIVATE ${INGLE_POSIX})
# Option parsers share one signature, and few of them need all of it.
target_compile_options(ingle-command PRIVATE -Wno-unused-parameter)
target_link_libraries(ingle-command PUBLIC ingle-demos ingle::formats ingle::display
                      PkgConfig::ingle_text Iconv::Iconv Threads::Threads ${INGLE_SYSTEM_LIBRARIES} m)

add_executable(ingle)
target_link_libraries(ingle PRIVATE ingle-command)
