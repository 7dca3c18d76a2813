# In a sanitizer build, every program that may open a window is told which leaks are not Ingle's.

if(INGLE_SANITIZE)
  add_library(driver-leaks INTERFACE)
  target_sources(driver-leaks INTERFACE drivers.c)
  target_link_libraries(ingle PRIVATE driver-leaks)
  target_link_libraries(test-support INTERFACE driver-leaks)
endif()
