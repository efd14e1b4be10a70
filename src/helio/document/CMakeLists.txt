helio_module(document USES cook)
