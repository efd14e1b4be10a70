pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET GLOBAL sndfile>=1.1)
list(APPEND cook_libraries PkgConfig::sndfile)
