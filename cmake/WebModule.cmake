# The command as WebAssembly, for web/library. The files of web/module stand in for those that need
# libass, a display or threads, and for the demos.

target_compile_options(ingle-formats-objects PRIVATE -Os)

ingle_sources(sources cli web/module)
list(FILTER sources EXCLUDE REGEX "/cli/(demo\\.c|title\\.c|title/|text/|live/|output/thread)")
ingle_system_sources(system command)
add_executable(ingle-module ${sources} ${system})
target_include_directories(ingle-module PRIVATE cli src)
target_compile_definitions(ingle-module PRIVATE ${INGLE_POSIX})
target_compile_options(ingle-module PRIVATE -Wno-unused-parameter -Os)
set_source_files_properties(cli/main.c PROPERTIES COMPILE_DEFINITIONS main=command_main
                            COMPILE_OPTIONS -Wno-missing-prototypes)
target_link_libraries(ingle-module PRIVATE ingle::formats)
set(imports ${PROJECT_SOURCE_DIR}/web/module/imports.js)
set_target_properties(ingle-module PROPERTIES OUTPUT_NAME ingle LINK_DEPENDS ${imports})

# The script never fetches the module or asks where it runs, so "web" serves Node and workers too.
target_link_options(ingle-module PRIVATE --no-entry -Os -sMODULARIZE -sEXPORT_ES6
                    -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0
                    -sINCOMING_MODULE_JS_API=instantiateWasm -sFORCE_FILESYSTEM
                    -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString,stackSave,stackRestore
                    -sEXPORTED_FUNCTIONS=_malloc,_free -sALLOW_MEMORY_GROWTH
                    --js-library=${imports} -Wl,--wrap=ingle_ffmpeg_start)
