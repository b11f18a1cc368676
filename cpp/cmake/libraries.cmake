# Finds the headers of the C++ libraries, none of which needs linking. What the system lacks is
# fetched into a per-user cache: from conda-forge if there is a conda, and otherwise from GitHub.
# One that conda-forge lacks comes through apt instead, where there is one.
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

if(DEFINED ENV{FLOCKWORK_CACHE})
  set(cache $ENV{FLOCKWORK_CACHE})
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(cache $ENV{XDG_CACHE_HOME}/flockwork)
else()
  set(cache $ENV{HOME}/.cache/flockwork)
endif()

# Unpacks a Debian package into the folder. With lists of its own, apt needs no rights and changes
# nothing on the system.
function(flockwork_unpack folder package result)
  find_program(FLOCKWORK_APT apt-get)
  set(scratch ${folder}/apt)
  file(MAKE_DIRECTORY ${scratch}/partial)
  set(apt ${FLOCKWORK_APT} -qq -o Dir::State::Lists=${scratch} -o Dir::Cache=${scratch})
  set(quietly WORKING_DIRECTORY ${scratch} OUTPUT_QUIET ERROR_QUIET)
  execute_process(COMMAND ${apt} update ${quietly})
  execute_process(COMMAND ${apt} download ${package} ${quietly})
  file(GLOB archive ${scratch}/*.deb)
  execute_process(COMMAND dpkg-deb --extract ${archive} ${folder} RESULT_VARIABLE status ${quietly})
  file(REMOVE_RECURSE ${scratch})
  string(COMPARE EQUAL "${status}" 0 is_unpacked)
  set(${result} ${is_unpacked} PARENT_SCOPE)
endfunction()

# A last argument names the Debian package of a library that conda-forge lacks.
function(flockwork_fetch folder package version repository tag)
  message(STATUS "Fetching ${package} ${version} into ${cache} (once)")
  if(ARGN)
    flockwork_unpack(${folder} ${ARGN} is_unpacked)
    if(is_unpacked)
      file(TOUCH ${folder}/.finished)
      return()
    endif()
  endif()
  find_program(FLOCKWORK_CONDA NAMES micromamba mamba conda)
  if(FLOCKWORK_CONDA AND NOT ARGN)
    set(source DOWNLOAD_COMMAND ${FLOCKWORK_CONDA} create --quiet --yes --no-deps
      --prefix ${folder}/conda --override-channels --channel conda-forge ${package}=${version})
  else()
    set(source URL https://github.com/${repository}/archive/${tag}.tar.gz)
  endif()
  set(name flockwork_${package})
  file(REMOVE_RECURSE ${folder} ${FETCHCONTENT_BASE_DIR}/${name}-subbuild)
  # With no project in SOURCE_SUBDIR, it is downloaded and not built.
  FetchContent_Declare(${name} ${source} SOURCE_DIR ${folder} SOURCE_SUBDIR headers-only)
  FetchContent_MakeAvailable(${name})
  file(TOUCH ${folder}/.finished)
endfunction()

function(flockwork_fetch_headers variable header package version repository tag)
  if(${variable})
    return()
  endif()
  set(folder ${cache}/${package}-${version})
  # Two builds may be configured at once.
  file(LOCK ${cache} DIRECTORY GUARD FUNCTION RESULT_VARIABLE ignored)
  if(NOT EXISTS ${folder}/.finished)
    flockwork_fetch(${folder} ${package} ${version} ${repository} ${tag} ${ARGN})
  endif()
  find_path(${variable} ${header} PATHS ${folder}
    PATH_SUFFIXES conda/include usr/include usr/include/${package} include
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
endfunction()

# `header` is one that too old a version does not have.
function(flockwork_find_headers variable header package version)
  # The host's own include folder would bring its C library into a build for another system.
  if(NOT CMAKE_CROSSCOMPILING AND NOT EXISTS ${cache}/${package}-${version}/.finished)
    find_path(${variable} ${header})
  endif()
  flockwork_fetch_headers(${ARGV})
endfunction()

flockwork_find_headers(FLOCKWORK_HIGHWAY_HEADERS hwy/x86_cpuid.h libhwy 1.4.0 google/highway 1.4.0)
flockwork_find_headers(FLOCKWORK_JSON_HEADERS nlohmann/detail/abi_macros.hpp
  nlohmann_json 3.12.0 nlohmann/json v3.12.0)
flockwork_find_headers(FLOCKWORK_RAPIDJSON_HEADERS rapidjson/uri.h
  rapidjson 1.1.0.post20250205 Tencent/rapidjson 24b5e7a8b27f42fa16b96fc70aade9106cf7102f)
flockwork_find_headers(FLOCKWORK_CRC_HEADERS boost/crc.hpp
  libboost-headers 1.91.0 boostorg/crc boost-1.91.0)
if(FLOCKWORK_TESTS)
  flockwork_find_headers(FLOCKWORK_DOCTEST_HEADERS doctest/doctest.h
    doctest 2.5.2 doctest/doctest v2.5.2)
endif()
if(FLOCKWORK_COMMAND)
  # A csv.h on the system would be another library's.
  flockwork_fetch_headers(FLOCKWORK_CSV_HEADERS csv.h
    libfccp 20160525 ben-strasser/fast-cpp-csv-parser 9bf299c libfccp-dev)
endif()
if(FLOCKWORK_COMMAND AND NOT EMSCRIPTEN)
  flockwork_find_headers(FLOCKWORK_CLI11_HEADERS CLI/ExtraValidators.hpp
    cli11 2.7.2 CLIUtils/CLI11 v2.7.2)
  flockwork_find_headers(FLOCKWORK_GLTF_HEADERS tiny_gltf.h
    tinygltf 2.7.0 syoyo/tinygltf v2.7.0 libtinygltf-dev)
  flockwork_find_headers(FLOCKWORK_OBJ_HEADERS tiny_obj_loader.h
    libtinyobjloader 2.0.0rc13 tinyobjloader/tinyobjloader v2.0.0rc13)
endif()
