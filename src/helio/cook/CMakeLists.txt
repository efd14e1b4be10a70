# Each kind of source file names the libraries that read it, in `cook_libraries`.
pkg_check_modules(curl REQUIRED IMPORTED_TARGET GLOBAL libcurl>=7.87)
set(cook_libraries PkgConfig::curl)
foreach(kind IN ITEMS models shading sounds textures)
  include(${kind}/libraries.cmake)
endforeach()
helio_module(cook USES anim audio input nav physics script ui LINKS ${cook_libraries} BATCH_BY_FOLDER)
set_source_files_properties(game_importers.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS database/graph_page.html)
file(READ database/graph_page.html page)
configure_file(database/graph_page.cpp.in graph_page.cpp @ONLY)
target_sources(helio_cook PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/graph_page.cpp)

# Users' shaders are compiled into the renderer's own, so the cook carries the text of those.
file(GLOB engine_shaders CONFIGURE_DEPENDS ../render/shaders/*)
add_custom_command(OUTPUT engine_shaders.cpp
  COMMAND ${CMAKE_COMMAND} "-Dfiles=${engine_shaders}" -Doutput=engine_shaders.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/shading/embed.cmake
  DEPENDS ${engine_shaders} shading/embed.cmake COMMENT "Embedding the engine's shaders" VERBATIM)
target_sources(helio_cook PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/engine_shaders.cpp)
