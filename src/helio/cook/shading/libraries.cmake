pkg_check_modules(shaderc REQUIRED IMPORTED_TARGET GLOBAL shaderc)
list(APPEND cook_libraries PkgConfig::shaderc)
set_source_files_properties(shading/shader_importer.cpp PROPERTIES COMPILE_DEFINITIONS
  "HELIO_SHADERC_VERSION=\"${shaderc_VERSION}\"")
