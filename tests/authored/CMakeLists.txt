# The command's player of ASS scripts, asked for frames in any order, as no file can ask it.
set(cli ${PROJECT_SOURCE_DIR}/cli)
add_executable(test_authored test_authored.c ${cli}/title/authored.c ${cli}/title/changes.c
               ${cli}/text/engine.c ${cli}/inputs.c)
target_include_directories(test_authored PRIVATE ${cli})
target_link_libraries(test_authored PRIVATE test-support PkgConfig::ingle_text)
add_test(NAME test_authored COMMAND test_authored)
