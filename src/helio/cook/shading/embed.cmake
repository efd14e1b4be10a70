# Writes `output`, which defines `engine_shaders` with the text of each of `files`.
set(entries "")
foreach(path IN LISTS files)
  cmake_path(GET path FILENAME name)
  file(READ ${path} source)
  string(APPEND entries "    {\"${name}\", R\"glsl(${source})glsl\"},\n")
endforeach()
file(WRITE ${output} "#include \"helio/cook/shading/glsl_compiler.hpp\"

std::span<const helio::cooking::GlslFile> helio::cooking::engine_shaders() {
  static constexpr GlslFile files[] = {
${entries}  };
  return files;
}
")
