# The library: flockwork::flockwork for users, and flockwork_internal for this project's programs.
include(GNUInstallDirs)
set(cpp ${PROJECT_SOURCE_DIR}/cpp)
set(generated ${PROJECT_BINARY_DIR}/generated)

file(READ ${cpp}/scene/presets.json PRESETS_JSON)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${cpp}/scene/presets.json)
configure_file(${cpp}/scene/presets.hpp.in ${generated}/scene/presets.hpp @ONLY)

file(GLOB RULE_INCLUDES CONFIGURE_DEPENDS RELATIVE ${cpp} ${cpp}/core/rules/*.hpp)
list(TRANSFORM RULE_INCLUDES REPLACE ".+" "#include \"\\0\"")
list(JOIN RULE_INCLUDES "\n" RULE_INCLUDES)
configure_file(${cpp}/core/step/all_rules.hpp.in ${generated}/core/step/all_rules.hpp @ONLY)

add_library(flockwork_headers INTERFACE)
target_include_directories(flockwork_headers INTERFACE ${cpp} ${cpp}/include ${generated})
target_include_directories(flockwork_headers SYSTEM INTERFACE ${FLOCKWORK_HIGHWAY_HEADERS}
  ${FLOCKWORK_JSON_HEADERS} ${FLOCKWORK_RAPIDJSON_HEADERS} ${FLOCKWORK_CRC_HEADERS})
# Highway's own assertions would need its compiled library.
target_compile_definitions(flockwork_headers INTERFACE HWY_IS_DEBUG_BUILD=0)

add_library(flockwork STATIC)
add_library(flockwork::flockwork ALIAS flockwork)
set_target_properties(flockwork PROPERTIES LINKER_LANGUAGE CXX)
target_compile_features(flockwork PUBLIC cxx_std_20)
target_include_directories(flockwork INTERFACE
  $<BUILD_INTERFACE:${cpp}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(flockwork PRIVATE Threads::Threads)
endif()

add_library(flockwork_internal INTERFACE)
target_link_libraries(flockwork_internal INTERFACE flockwork flockwork_headers)

# Files that are compiled with options of their own.
function(flockwork_add_part name)
  list(TRANSFORM ARGN PREPEND ${cpp}/ OUTPUT_VARIABLE sources)
  add_library(${name} OBJECT ${sources})
  target_link_libraries(${name} PRIVATE flockwork_headers)
  if(NOT EMSCRIPTEN)
    # So that it can go into a shared library, such as a Python module.
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${name} PRIVATE -fvisibility=hidden)
  endif()
  target_sources(flockwork PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

# Compiled once for each set of vector instructions: see core/math/simd.hpp.
set(kernel_sources
  core/search/cell_sort.cpp
  core/search/cell_sort_dense.cpp
  core/search/cell_sort_sparse.cpp
  core/search/cell_walk.cpp
  core/search/grid.cpp
  core/search/nearest.cpp
  core/search/nearest_list.cpp
  core/search/neighbor_search.cpp
  core/search/within_reach.cpp
  core/step/flocking.cpp
  core/step/kernel.cpp
  core/step/model_kernel.cpp
  core/step/motion.cpp
  core/step/neighborhoods.cpp
  core/step/observer.cpp
  core/step/species_flocking.cpp
  core/step/species_kernel.cpp)
flockwork_add_part(flockwork_portable ${kernel_sources})

file(GLOB world_sources CONFIGURE_DEPENDS RELATIVE ${cpp} ${cpp}/core/world/*.cpp)
flockwork_add_part(flockwork_core
  core/search/box_tree.cpp
  core/species/selection.cpp
  core/step/avoidance.cpp
  core/step/correlation.cpp
  core/step/forces.cpp
  core/step/hunt.cpp
  core/step/influences.cpp
  core/step/measure.cpp
  core/step/path.cpp
  core/step/predators.cpp
  core/step/rays.cpp
  core/step/senses.cpp
  core/step/species_avoidance.cpp
  core/step/warners.cpp
  core/step/warnings.cpp
  ${world_sources}
  parallel/thread_pool.cpp)

# No time goes on these in a step.
file(GLOB scene_sources CONFIGURE_DEPENDS RELATIVE ${cpp} ${cpp}/scene/*.cpp)
flockwork_add_part(flockwork_cold
  api/flock.cpp
  api/own_rule.cpp
  core/species/census.cpp
  core/species/overrides.cpp
  core/species/species_table.cpp
  core/step/placement.cpp
  core/step/simulation.cpp
  core/step/vectors.cpp
  core/step/survey.cpp
  core/step/timeline.cpp
  core/step/whole_flock.cpp
  core/step/whole_flock_moves.cpp
  core/step/whole_flock_queries.cpp
  core/usable.cpp
  formats/snapshot.cpp
  formats/snapshot_tail.cpp
  ${scene_sources})

# An object of its own, so that the lean engine can link another in its place.
flockwork_add_part(flockwork_full core/lean.cpp)

# The tables that the command and the playground read and write, and the clustering of their items.
if(FLOCKWORK_CSV_HEADERS)
  file(GLOB cluster_sources CONFIGURE_DEPENDS ${cpp}/cluster/*.cpp)
  add_library(flockwork_tables STATIC EXCLUDE_FROM_ALL ${cluster_sources}
    ${cpp}/formats/boid_table.cpp ${cpp}/formats/csv.cpp ${cpp}/formats/recording.cpp
    ${cpp}/formats/tables.cpp)
  target_include_directories(flockwork_tables SYSTEM PRIVATE ${FLOCKWORK_CSV_HEADERS})
  target_link_libraries(flockwork_tables PUBLIC flockwork_internal)
endif()

function(flockwork_add_kernel name highway_target)
  flockwork_add_part(flockwork_${name} ${kernel_sources})
  target_compile_definitions(flockwork_${name} PRIVATE FLOCKWORK_KERNEL=${name}
    HWY_BASELINE_TARGETS=${highway_target} HWY_COMPILE_ONLY_STATIC
    # Highway would otherwise ask for the cryptography instructions too.
    HWY_DISABLE_PCLMUL_AES)
endfunction()

if(FLOCKWORK_WIDE_VECTORS AND CMAKE_SYSTEM_NAME STREQUAL Linux
    AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  flockwork_add_kernel(avx2 HWY_AVX2)
  flockwork_add_kernel(avx512 HWY_AVX3_DL)
  target_compile_definitions(flockwork_cold PRIVATE FLOCKWORK_X86_KERNELS)
endif()
