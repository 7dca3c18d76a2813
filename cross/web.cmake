# The toolchain for WebAssembly: Emscripten's, with SIMD128.

find_program(emcc emcc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(REAL_PATH ${emcc} emscripten)
get_filename_component(emscripten ${emscripten} DIRECTORY)
find_file(emscripten_toolchain cmake/Modules/Platform/Emscripten.cmake REQUIRED
          PATHS ${emscripten} /usr/share/emscripten NO_CMAKE_FIND_ROOT_PATH)
include(${emscripten_toolchain})
set(CMAKE_C_FLAGS_INIT -msimd128)

# Starting emcc takes as long as compiling a small file, so it is asked once how it calls Clang.
if(NOT EMSCRIPTEN_CLANG)
  execute_process(COMMAND ${emcc} -v -x c -c /dev/null -o /dev/null ERROR_VARIABLE said)
  execute_process(COMMAND ${emcc} --cflags OUTPUT_VARIABLE flags OUTPUT_STRIP_TRAILING_WHITESPACE)
  string(REGEX MATCH "\"[^\"]*clang[^\"/]*\"" clang "${said}")
  string(REPLACE "clang++" "clang" clang "${clang}")
  if(clang)
    set(EMSCRIPTEN_CLANG "${clang} ${flags}" CACHE INTERNAL "")
  endif()
endif()
if(EMSCRIPTEN_CLANG)
  set(CMAKE_C_COMPILE_OBJECT
      "${EMSCRIPTEN_CLANG} <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")
endif()
