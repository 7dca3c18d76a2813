# The command, with an allocator that fails on request.
add_executable(ingle-faulty faulty.c)
target_link_libraries(ingle-faulty PRIVATE ingle-command test-support)
