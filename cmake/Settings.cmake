# Compiler settings for everything in this tree.

include(GNUInstallDirs)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

# What code outside the core, which is plain C11, may ask of the system.
set(INGLE_POSIX _XOPEN_SOURCE=700 _DEFAULT_SOURCE _DARWIN_C_SOURCE _FILE_OFFSET_BITS=64)
if(WIN32)
  list(APPEND INGLE_POSIX _USE_MATH_DEFINES _CRT_NONSTDC_NO_WARNINGS)
  # MinGW's own printf knows C99's formats, which the C library of Windows may not.
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS __USE_MINGW_ANSI_STDIO=1)
  set(INGLE_SYSTEM_LIBRARIES shell32 user32 winmm)
endif()
if(MINGW)
  # Its POSIX clocks and threads are linked in, so that no DLL of the compiler's has to be shipped.
  list(APPEND INGLE_SYSTEM_LIBRARIES pthread)
  add_link_options(-static)
endif()

if(MSVC)
  # Warning 4068 is of GCC's pragmas, which only ask for a loop to be unrolled.
  add_compile_options(/W3 /utf-8 /wd4068 $<$<C_COMPILER_ID:MSVC>:/experimental:c11atomics>)
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                      -Wmissing-prototypes -Wvla -Wundef -Wformat=2 -Wwrite-strings
                      $<$<BOOL:${INGLE_STRICT}>:-Werror>)
  if(CMAKE_POSITION_INDEPENDENT_CODE AND NOT APPLE AND NOT WIN32)
    add_compile_options(-fno-semantic-interposition)
  endif()
endif()

if(INGLE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(INGLE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# The C files under some folders of the source tree.
function(ingle_sources result)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  list(TRANSFORM ARGN APPEND /*.c)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# The files of src/system that are for this system and for one part: formats, display or command.
function(ingle_system_sources result part)
  ingle_sources(found src/system)
  if(WIN32)
    list(FILTER found EXCLUDE REGEX "/src/system/posix/")
  else()
    list(FILTER found EXCLUDE REGEX "/src/system/windows/")
  endif()
  set(of_display "/terminal\\.c$")
  set(of_command "/command\\.c$")
  if(part STREQUAL formats)
    list(FILTER found EXCLUDE REGEX "${of_display}|${of_command}")
  else()
    list(FILTER found INCLUDE REGEX "${of_${part}}")
  endif()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# The bytes of a file in the source tree, as a C initializer list. Changing the file renews them.
function(ingle_file_bytes result path)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path})
  file(READ ${PROJECT_SOURCE_DIR}/${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  set(${result} ${bytes} PARENT_SCOPE)
endfunction()
