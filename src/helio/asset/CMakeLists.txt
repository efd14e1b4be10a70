find_package(zstd 1.5 CONFIG REQUIRED GLOBAL)
helio_module(asset USES jobs LINKS zstd::libzstd_shared)
