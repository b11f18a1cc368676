file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(FLOCKWORK_SANITIZE STREQUAL thread)
  # It is slow, and has nothing to find in the tests that use one thread.
  set(sources main.cpp determinism_test.cpp models_test.cpp reference_test.cpp resources_test.cpp
    species_reference_test.cpp)
endif()
add_executable(core_tests ${sources})
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(core_tests SYSTEM PRIVATE ${FLOCKWORK_DOCTEST_HEADERS})
target_link_libraries(core_tests PRIVATE flockwork_internal)
add_test(NAME core COMMAND core_tests)
