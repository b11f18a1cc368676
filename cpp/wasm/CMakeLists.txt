add_library(bindings OBJECT bindings.cpp decimals.cpp engine.cpp poses.cpp)
target_link_libraries(bindings PUBLIC flockwork_internal embind)
# Every visitor downloads this code, and only the poses are hot.
target_compile_options(bindings PUBLIC -Oz -flto)
set_source_files_properties(poses.cpp PROPERTIES COMPILE_OPTIONS -O2)
target_compile_options(flockwork_cold PRIVATE -Oz -flto)
target_compile_options(flockwork_full PRIVATE -Oz -flto)

target_link_options(bindings INTERFACE
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=wasmMemory,instantiateWasm,mainScriptUrlOrBlob
  # No eval, so that it runs under a strict Content Security Policy.
  -sDYNAMIC_EXECUTION=0
  # Keeps the names of imports and exports, so that the full engine's script runs the lean one too.
  -lexports.js
  # See decimals.cpp.
  -Wl,--wrap=strtod
  # web/flock/memory.ts makes the memory, with a maximum that fits the flock's capacity.
  -sIMPORTED_MEMORY -sINITIAL_MEMORY=2MB -sMAXIMUM_MEMORY=4GB
  -sALLOW_MEMORY_GROWTH -sMEMORY_GROWTH_GEOMETRIC_STEP=0
  # A smaller download than the default, and a step seldom allocates.
  -sMALLOC=emmalloc
  # A task keeps its working arrays on the stack.
  -sSTACK_SIZE=512KB)

add_executable(engine $<TARGET_OBJECTS:flockwork_full>)
target_link_options(engine PRIVATE -sEMBIND_AOT)
# See core/lean.hpp.
add_executable(lean lean_engine.cpp)
foreach(target engine lean)
  target_link_libraries(${target} PRIVATE bindings)
endforeach()
# clang-tidy needs a command for each of these files.
set_target_properties(bindings lean PROPERTIES UNITY_BUILD OFF)

if(FLOCKWORK_WASM_THREADS)
  target_link_options(bindings INTERFACE -sPTHREAD_POOL_SIZE=Module.poolSize
    -sEXPORTED_RUNTIME_METHODS=PThread -Wno-pthreads-mem-growth)
  set_target_properties(engine PROPERTIES OUTPUT_NAME flockwork-threads)
else()
  set_target_properties(engine PROPERTIES OUTPUT_NAME flockwork-single)
  target_link_options(engine PRIVATE --emit-tsd=engine.d.ts)

  # A module of its own, which the playground loads when it is given a table.
  add_executable(tables tables.cpp $<TARGET_OBJECTS:flockwork_full>)
  set_target_properties(tables PROPERTIES OUTPUT_NAME flockwork-tables UNITY_BUILD OFF)
  target_link_libraries(tables PRIVATE flockwork_tables embind)
  target_compile_options(tables PRIVATE -Os)
  target_compile_options(flockwork_tables PRIVATE -Os)
  target_link_options(tables PRIVATE -O1 -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker
    -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
    -sSTACK_SIZE=512KB)

  add_executable(emit_schema emit_schema.cpp)
  set_target_properties(emit_schema PROPERTIES SUFFIX .cjs UNITY_BUILD OFF)
  target_link_libraries(emit_schema PRIVATE flockwork_internal)
  target_compile_options(emit_schema PRIVATE -O0)
  target_link_options(emit_schema PRIVATE -O0)
endif()
