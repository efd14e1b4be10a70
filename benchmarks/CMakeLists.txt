set(HELIO_PEERS_PREFIX ${PROJECT_SOURCE_DIR}/.env/bench CACHE PATH "Where the peers are installed")

# Peers get their best flags, whatever helio itself is built with.
function(helio_peers name kind)
  add_library(${name} ${kind} ${ARGN})
  target_link_libraries(${name} PRIVATE helio_options helio_warnings)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(${name} SYSTEM PRIVATE ${HELIO_PEERS_PREFIX}/include)
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS
    "-O3;-ffp-contract=fast;-DNDEBUG;-finline-limit=10000;--param=inline-unit-growth=1000;--param=large-function-growth=1000")
endfunction()

file(GLOB peer_sources CONFIGURE_DEPENDS peers/*.cpp)
list(FILTER peer_sources EXCLUDE REGEX "/taskflow_jobs\\.cpp$")
helio_peers(helio_bench_peers OBJECT ${peer_sources})
target_link_libraries(helio_bench_peers PRIVATE Jolt::Jolt PkgConfig::lua)
# The system's, if it has one. Only its own folder is searched, so no other header comes with it.
find_path(HELIO_STB_FOLDER stb_dxt.h PATHS /usr/include/stb NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(HELIO_STB_FOLDER)
  target_include_directories(helio_bench_peers SYSTEM PRIVATE ${HELIO_STB_FOLDER})
endif()
find_path(HELIO_RECAST_FOLDER Recast.h PATHS /usr/include/recastnavigation NO_DEFAULT_PATH
          NO_CMAKE_FIND_ROOT_PATH)
if(HELIO_RECAST_FOLDER)
  target_include_directories(helio_bench_peers SYSTEM PRIVATE ${HELIO_RECAST_FOLDER})
  target_link_libraries(helio_bench_peers PUBLIC /usr/lib/x86_64-linux-gnu/libRecast.so
                        /usr/lib/x86_64-linux-gnu/libDetour.so)
endif()

# Taskflow allocates a node for each job. In a library with a C++ runtime of its own, it does so with
# the standard `new`, and does not pay for the counting that helio adds.
helio_peers(helio_bench_taskflow SHARED peers/taskflow_jobs.cpp)
target_compile_options(helio_bench_taskflow PRIVATE -fno-semantic-interposition
                       -fvisibility-inlines-hidden -ftls-model=initial-exec)
target_link_options(helio_bench_taskflow PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL
                    LINKER:-Bsymbolic)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(helio_bench ${sources}
               ${PROJECT_SOURCE_DIR}/tests/cook/textures/driver/driver_decoder.cpp
               ${PROJECT_SOURCE_DIR}/tests/player/crossing.cpp)
target_include_directories(helio_bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(helio_bench PRIVATE helio::editor PkgConfig::png helio_bench_peers
                      helio_bench_taskflow PkgConfig::lua zstd::libzstd_shared helio_warnings)
# By its path, since the peers may be installed only after this folder is configured.
target_link_libraries(helio_bench PRIVATE ${HELIO_PEERS_PREFIX}/lib/libtbb.so)
# A query's loop is compiled into its caller, as it is in a game's own module.
target_compile_options(helio_bench PRIVATE -O3)
target_compile_definitions(helio_bench PRIVATE HELIO_PROGRAM="$<TARGET_FILE:helio>"
                           HELIO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(helio_bench helio helio-kit)
