find_package(SDL3 3.4 CONFIG REQUIRED GLOBAL)
helio_module(platform USES core LINKS SDL3::SDL3 ${CMAKE_DL_LIBS})
# Compiled with other files, the replaced `new` and `delete` would be inlined into them.
set_source_files_properties(heap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
