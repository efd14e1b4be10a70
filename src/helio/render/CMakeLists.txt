helio_module(render USES scene gpu)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag shaders/*.comp)
list(FILTER shaders EXCLUDE REGEX "/post\\.frag$")  # Only the cook compiles it, with a user's shader.
helio_shaders(helio_render ${shaders})
helio_shaders(helio_render shaders/pyramid_base.comp shaders/scene_depth.frag VARIANT multisampled)
# In a batch, GCC takes its private types for those of a header.
set_source_files_properties(renderer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
