set(HELIO_PEERS_PREFIX ${PROJECT_SOURCE_DIR}/.env/bench CACHE PATH "Where the peers are installed")

# Peers get their best flags, whatever helio itself is built with.
file(GLOB peer_sources CONFIGURE_DEPENDS peers/*.cpp)
add_library(helio_bench_peers OBJECT ${peer_sources})
target_link_libraries(helio_bench_peers PRIVATE helio_options helio_warnings)
target_include_directories(helio_bench_peers PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(helio_bench_peers SYSTEM PRIVATE ${HELIO_PEERS_PREFIX}/include)
set_source_files_properties(${peer_sources} PROPERTIES COMPILE_OPTIONS
  "-O3;-ffp-contract=fast;-DNDEBUG;-finline-limit=10000;--param=inline-unit-growth=1000;--param=large-function-growth=1000")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(helio_bench ${sources})
target_include_directories(helio_bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(helio_bench PRIVATE helio::scene helio_bench_peers helio_warnings)
# By its path, since the peers may be installed only after this folder is configured.
target_link_libraries(helio_bench PRIVATE ${HELIO_PEERS_PREFIX}/lib/libtbb.so)
# A query's loop is compiled into its caller, as it is in a game's own module.
target_compile_options(helio_bench PRIVATE -O3)
