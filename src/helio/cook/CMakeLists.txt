# Each kind of source file names the libraries that read it, in `cook_libraries`.
set(cook_libraries "")
foreach(kind IN ITEMS models sounds textures)
  include(${kind}/libraries.cmake)
endforeach()
helio_module(cook USES audio input physics script LINKS ${cook_libraries} BATCH_BY_FOLDER)
