add_executable(echo echo.c)
target_link_libraries(echo PRIVATE ingle::display $<TARGET_NAME_IF_EXISTS:driver-leaks>)

# The platformer as it is, linked with a player who holds a virtual gamepad.
if(INGLE_LINKER_WRAPS)
  add_executable(platformer_with_pad ${PROJECT_SOURCE_DIR}/examples/platformer.c player.c)
  target_link_libraries(platformer_with_pad PRIVATE test-support)
  target_link_options(platformer_with_pad PRIVATE LINKER:--wrap=ingle_window_time)
endif()
