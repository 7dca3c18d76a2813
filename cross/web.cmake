# The toolchain for WebAssembly: Emscripten's, with SIMD128.

find_program(emcc emcc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(REAL_PATH ${emcc} emcc)
get_filename_component(emscripten ${emcc} DIRECTORY)
find_file(emscripten_toolchain cmake/Modules/Platform/Emscripten.cmake REQUIRED
          PATHS ${emscripten} /usr/share/emscripten NO_CMAKE_FIND_ROOT_PATH)
include(${emscripten_toolchain})
set(CMAKE_C_FLAGS_INIT -msimd128)
