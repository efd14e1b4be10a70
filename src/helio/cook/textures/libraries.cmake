pkg_check_modules(png REQUIRED IMPORTED_TARGET GLOBAL libpng>=1.6)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET GLOBAL libturbojpeg>=3)
list(APPEND cook_libraries PkgConfig::png PkgConfig::turbojpeg)
