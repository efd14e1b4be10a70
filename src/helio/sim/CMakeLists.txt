helio_module(sim USES ecs LINKS zstd::libzstd_shared)
