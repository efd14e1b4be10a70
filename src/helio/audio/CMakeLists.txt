pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET GLOBAL sndfile>=1.2)
helio_module(audio USES scene LINKS PkgConfig::sndfile)
