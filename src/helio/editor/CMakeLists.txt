# conda-forge's ImGui links SDL2, which shares hundreds of names with SDL3. The first to be loaded
# wins, so the program names SDL3 itself, and nothing here names SDL2.
find_library(HELIO_IMGUI imgui REQUIRED)
helio_module(editor USES cli LINKS ${HELIO_IMGUI} BATCH_BY_FOLDER)
target_link_libraries(helio_editor PRIVATE SDL3::SDL3)

add_executable(helio-editor main.cpp)
target_link_libraries(helio-editor PRIVATE helio::editor helio_warnings)
target_precompile_headers(helio-editor REUSE_FROM helio_precompiled)
