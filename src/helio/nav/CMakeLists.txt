helio_module(nav USES scene)
