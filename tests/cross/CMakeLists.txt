# The script `run` builds and runs these files for every CPU. They are compiled here too, so that
# warnings and lint reach them.

add_library(cross-sources OBJECT golden_core.c golden_readers.c hash.c)
target_include_directories(cross-sources PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(cross-sources PRIVATE ingle::core)

find_path(STB_INCLUDE_DIR stb/stb_image.h)
if(STB_INCLUDE_DIR)
  target_sources(cross-sources PRIVATE stand_ins.c)
  target_include_directories(cross-sources SYSTEM PRIVATE ${STB_INCLUDE_DIR})
endif()
