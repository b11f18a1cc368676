find_path(DOCTEST_HEADERS doctest/doctest.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(core_tests ${sources})
target_include_directories(core_tests SYSTEM PRIVATE ${DOCTEST_HEADERS})
target_link_libraries(core_tests PRIVATE flockwork_scene)
add_test(NAME core COMMAND core_tests)
