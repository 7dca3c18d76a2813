# The fire that a web page carries: the core's own, compiled to WebAssembly and built into
# ingle::formats. It takes none of the build's flags, so every build gets the same bytes.

# Run as a script, this file turns the module into a C initializer list.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${MODULE} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(WRITE ${MODULE}.inc "${bytes}\n")
  return()
endif()

option(INGLE_WEB_FIRE "Let a fire's web page carry the fire, not its frames; needs emcc" OFF)

function(ingle_build_web_fire)
  find_program(INGLE_EMCC NAMES emcc emcc.bat NO_CMAKE_FIND_ROOT_PATH)
  if(NOT INGLE_EMCC)
    message(FATAL_ERROR "INGLE_WEB_FIRE needs Emscripten's emcc")
  endif()
  # The module has one thread, and the linker refuses thread-local storage without atomics.
  set(flags -O3 -msimd128 -mbulk-memory -D_Thread_local= -DINGLE_FIRE_ONLY)
  set(folder ${PROJECT_BINARY_DIR}/generated)
  file(MAKE_DIRECTORY ${folder}/web-fire)

  ingle_sources(sources web/page src/fire src/kernels src/core src/color)
  # The linker drops all that a fire does not use. These are only slow to get that far.
  list(FILTER sources EXCLUDE REGEX "(_avx2|_avx512|/fit[a-z_]*)\\.c$")
  set(objects "")
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
    string(MAKE_C_IDENTIFIER ${name} object)
    set(object ${folder}/web-fire/${object}.o)
    set(small "")
    if(name MATCHES "^src/(color|core)/|^src/kernels/(blit|nearest|planes|surface)_")
      set(small -Oz)  # No time is spent there.
    endif()
    add_custom_command(
      OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d
      COMMAND ${INGLE_EMCC} -std=c11 ${flags} ${small} -I${PROJECT_SOURCE_DIR}/include
              -I${PROJECT_SOURCE_DIR}/src -MD -MF ${object}.d -c ${source} -o ${object}
      COMMENT "Building ${name} for a web page" VERBATIM)
    list(APPEND objects ${object})
  endforeach()

  add_custom_command(
    OUTPUT ${folder}/fire.wasm ${folder}/fire.wasm.inc DEPENDS ${objects}
    COMMAND ${INGLE_EMCC} ${flags} ${objects} --no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc
            -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=262144 -sINITIAL_MEMORY=4194304
            -o ${folder}/fire.wasm
    COMMAND ${CMAKE_COMMAND} -DMODULE=${folder}/fire.wasm -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Linking the fire for a web page" VERBATIM)
  target_sources(ingle-formats-objects PRIVATE ${folder}/fire.wasm.inc)
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/formats/html/carried_fire.c APPEND
               PROPERTY COMPILE_DEFINITIONS INGLE_WEB_FIRE)
endfunction()

if(INGLE_WEB_FIRE AND INGLE_FORMATS)
  ingle_build_web_fire()
endif()
