# Each kind of source file names the libraries that read it, in `cook_libraries`.
pkg_check_modules(curl REQUIRED IMPORTED_TARGET GLOBAL libcurl>=7.87)
set(cook_libraries PkgConfig::curl)
foreach(kind IN ITEMS models sounds textures)
  include(${kind}/libraries.cmake)
endforeach()
helio_module(cook USES audio input physics script LINKS ${cook_libraries} BATCH_BY_FOLDER)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS database/graph_page.html)
file(READ database/graph_page.html page)
configure_file(database/graph_page.cpp.in graph_page.cpp @ONLY)
target_sources(helio_cook PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/graph_page.cpp)
