pkg_check_modules(png REQUIRED IMPORTED_TARGET GLOBAL libpng>=1.6)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET GLOBAL libturbojpeg>=3)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebpdecoder>=1.3.2)
list(APPEND cook_libraries PkgConfig::png PkgConfig::turbojpeg PkgConfig::webp)
