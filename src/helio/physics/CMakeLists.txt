find_package(Jolt CONFIG REQUIRED GLOBAL)
# The library is built in one configuration, whatever ours is. Its target adds definitions by our
# configuration, which would change the layout of its types.
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>;" "" definitions "${definitions}")
set_target_properties(Jolt::Jolt PROPERTIES
                      INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG")

helio_module(physics USES scene LINKS Jolt::Jolt PRECOMPILE detail/jolt.hpp)
# Jolt has no RTTI, which classes that derive from its own would need.
target_compile_options(helio_physics PRIVATE -fno-rtti)
# The module's own class keeps it, as the renderer asks each module whether it draws.
set_source_files_properties(physics.cpp PROPERTIES COMPILE_OPTIONS -frtti SKIP_PRECOMPILE_HEADERS ON)
