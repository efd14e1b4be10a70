helio_module(scene USES sim asset)
