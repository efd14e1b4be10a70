helio_module(anim USES scene)
