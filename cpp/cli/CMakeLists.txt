find_package(OpenMP COMPONENTS CXX)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)

add_executable(flockwork
  csv.cpp file.cpp huge_pages.cpp main.cpp recording.cpp request.cpp run.cpp snapshot_file.cpp
  ../mpi/halo.cpp ../mpi/partition.cpp ../mpi/ranks.cpp ../mpi/shard.cpp
  ../parallel/kernel.cpp ../parallel/vectors.cpp)
set_target_properties(flockwork PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(flockwork PRIVATE
  FLOCKWORK_VERSION="${PROJECT_VERSION}" FLOCKWORK_NEW_KERNEL=newKernelPortable)
target_include_directories(flockwork SYSTEM PRIVATE ${CLI11_HEADERS})
target_link_libraries(flockwork PRIVATE flockwork_scene)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
# Inlined into its callers, its operator new would draw false warnings of a mismatch.
set_source_files_properties(huge_pages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
install(TARGETS flockwork)

if(OpenMP_CXX_FOUND)
  target_link_libraries(flockwork PRIVATE OpenMP::OpenMP_CXX)
else()
  message(STATUS "No OpenMP: flockwork will use its own thread pool")
endif()

if(MPI_CXX_FOUND)
  target_sources(flockwork PRIVATE ../mpi/with_mpi.cpp)
  target_link_libraries(flockwork PRIVATE MPI::MPI_CXX)
else()
  message(STATUS "No MPI: flockwork will run as one process. Install Open MPI for more.")
  target_sources(flockwork PRIVATE ../mpi/no_mpi.cpp)
endif()

# Another copy of the core, for wider vectors. All its symbols but one are made private: the linker
# would otherwise be free to use its inline functions on CPUs that cannot run them.
function(add_kernel name)
  add_library(kernel${name} OBJECT ${CORE_SOURCES} ../parallel/kernel.cpp)
  target_link_libraries(kernel${name} PRIVATE flockwork_core)
  target_compile_definitions(kernel${name} PRIVATE FLOCKWORK_NEW_KERNEL=newKernel${name}
    # Highway would otherwise ask for the cryptography instructions too.
    HWY_DISABLE_PCLMUL_AES)
  target_compile_options(kernel${name} PRIVATE ${ARGN} $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
  add_custom_command(OUTPUT kernel${name}.o
    COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o kernel${name}.o $<TARGET_OBJECTS:kernel${name}>
    COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol=newKernel${name} kernel${name}.o
    DEPENDS kernel${name} $<TARGET_OBJECTS:kernel${name}>
    COMMAND_EXPAND_LISTS)
  target_sources(flockwork PRIVATE kernel${name}.o)
endfunction()

if(FLOCKWORK_WIDE_VECTORS AND CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_kernel(Avx2 -march=x86-64-v3)
  add_kernel(Avx512 -march=x86-64-v4 -mavx512vbmi2)
  target_compile_definitions(flockwork PRIVATE FLOCKWORK_X86_KERNELS)
endif()
