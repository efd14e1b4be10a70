find_package(zstd 1.5 CONFIG REQUIRED GLOBAL)
helio_module(asset USES jobs LINKS zstd::libzstd_shared)
# For the name of one parameter, which is only a saving.
target_compile_definitions(helio_asset PRIVATE ZSTD_STATIC_LINKING_ONLY)
