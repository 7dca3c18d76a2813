# Each check_*.c is one program. On a CPU with AVX2 it has a twin, check_*_emulated, whose AVX-512
# kernels run through SIMDe.

add_library(checker OBJECT checker.c)
target_include_directories(checker PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(checker PUBLIC ingle::core)

find_path(SIMDE_INCLUDE_DIR simde/x86/avx512.h)
if(EXISTS /proc/cpuinfo)
  file(STRINGS /proc/cpuinfo has_avx2 REGEX " avx2")
endif()
set(simde_version 0)
if(SIMDE_INCLUDE_DIR)
  file(STRINGS ${SIMDE_INCLUDE_DIR}/simde/simde-common.h simde_version
       REGEX "define SIMDE_VERSION_M[A-Z]+ [0-9]")
  string(REGEX MATCHALL "[0-9]+" simde_version "${simde_version}")
  list(JOIN simde_version . simde_version)
endif()

# Before 0.7.4, SIMDe has no _mm512_permutexvar_epi8.
if(simde_version VERSION_LESS 0.7.4 OR NOT has_avx2)
  set(reason "Skipping the emulated AVX-512 kernels, which need SIMDe 0.7.4 and a CPU with AVX2")
  message(NOTICE ${reason})
  add_test(NAME check_emulated_avx512 COMMAND ${CMAKE_COMMAND} -E echo ${reason})
  set_tests_properties(check_emulated_avx512 PROPERTIES SKIP_REGULAR_EXPRESSION Skipping)
else()
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/kernels/*_avx512.c)
  add_library(emulated-kernels OBJECT ${sources} ${PROJECT_SOURCE_DIR}/src/kernels/dispatch.c)
  target_include_directories(emulated-kernels PRIVATE . ${SIMDE_INCLUDE_DIR})
  target_compile_definitions(emulated-kernels PRIVATE INGLE_EMULATE_AVX512)
  # SIMDe lets signed lanes wrap around.
  target_compile_options(emulated-kernels PRIVATE -O1 -mavx2 -fwrapv -Wno-psabi)
  target_link_libraries(emulated-kernels PRIVATE checker)
endif()

file(GLOB programs CONFIGURE_DEPENDS check_*.c)
foreach(program IN LISTS programs)
  get_filename_component(name ${program} NAME_WE)
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE checker)
  add_test(NAME ${name} COMMAND ${name})
  if(TARGET emulated-kernels)
    add_executable(${name}_emulated ${program})
    target_link_libraries(${name}_emulated PRIVATE emulated-kernels checker)
    add_test(NAME ${name}_emulated COMMAND ${name}_emulated)
  endif()
endforeach()
