find_package(OpenMP COMPONENTS CXX)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)

add_executable(flockwork_command
  export.cpp file.cpp hints.cpp inputs.cpp machine.cpp main.cpp output.cpp signals.cpp warnings.cpp
  gathered.cpp metrics_log.cpp plan.cpp recorder.cpp rescue.cpp run.cpp state_files.cpp
  clustering.cpp farm.cpp sweep.cpp sweep_table.cpp varied.cpp
  gltf.cpp gltf_accessors.cpp mesh_files.cpp mesh_libraries.cpp obj.cpp
  ../formats/usd.cpp
  ../mpi/halo.cpp ../mpi/launcher.cpp ../mpi/partition.cpp ../mpi/ranks.cpp ../mpi/subdomain.cpp)
set_target_properties(flockwork_command PROPERTIES
  OUTPUT_NAME flockwork RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(flockwork_command PRIVATE FLOCKWORK_VERSION="${PROJECT_VERSION}")
target_include_directories(flockwork_command SYSTEM PRIVATE ${FLOCKWORK_CLI11_HEADERS}
  ${FLOCKWORK_GLTF_HEADERS} ${FLOCKWORK_OBJ_HEADERS})
# Only a model's shape is read.
target_compile_definitions(flockwork_command PRIVATE
  TINYGLTF_NO_EXTERNAL_IMAGE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
target_link_libraries(flockwork_command PRIVATE flockwork_tables)
set_source_files_properties(main.cpp mesh_libraries.cpp PROPERTIES COMPILE_OPTIONS -O0)

# The sanitizers have an operator new of their own.
if(NOT FLOCKWORK_SANITIZE)
  target_sources(flockwork_command PRIVATE huge_pages.cpp)
  # Inlined into its callers, its operator new would draw false warnings of a mismatch.
  set_source_files_properties(huge_pages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

if(OpenMP_CXX_FOUND)
  target_link_libraries(flockwork_command PRIVATE OpenMP::OpenMP_CXX)
else()
  message(STATUS "No OpenMP: flockwork will use its own thread pool")
endif()

if(MPI_CXX_FOUND)
  target_sources(flockwork_command PRIVATE ../mpi/with_mpi.cpp)
  target_link_libraries(flockwork_command PRIVATE MPI::MPI_CXX)
else()
  message(STATUS "No MPI: flockwork will run as one process. Install Open MPI for more.")
  target_sources(flockwork_command PRIVATE ../mpi/no_mpi.cpp)
endif()
