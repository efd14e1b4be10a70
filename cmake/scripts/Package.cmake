# Fills the folder OUT with an installation of what BUILD has built, which runs wherever it is put.
cmake_minimum_required(VERSION 3.28)
include(${CMAKE_CURRENT_LIST_DIR}/Bundling.cmake)
file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR}/../.. source)

file(REMOVE_RECURSE ${OUT})
set(programs helio helio-editor helio-player)
foreach(program IN LISTS programs)
  copy_program(${BUILD}/bin/${program} ${OUT}/bin/${program} ../lib)
endforeach()
list(TRANSFORM programs PREPEND ${BUILD}/bin/)
copy_program(${PREFIX}/bin/glslc ${OUT}/libexec/glslc ../lib)
list(APPEND programs ${PREFIX}/bin/glslc)
file(COPY ${BUILD}/share/helio/players/helio DESTINATION ${OUT}/share/helio/players)
file(GLOB ICU_DATA ${OUT}/share/helio/players/helio/lib/libicudata*)

# Vulkan's loader opens these two, which it finds by their manifests.
set(driver libvulkan_lvp.so)
set(layer libVkLayer_khronos_validation.so)
copy_libraries(${OUT}/lib EXECUTABLES ${programs} MODULES ${PREFIX}/lib/${driver} ${PREFIX}/lib/${layer})
function(copy_vulkan_module library manifest key)
  copy_stripped(${prefix}/lib/${library} ${OUT}/lib/${library})
  file(READ ${prefix}/share/vulkan/${manifest} facts)
  string(JSON facts SET "${facts}" ${key} library_path "\"../../../lib/${library}\"")
  file(WRITE ${OUT}/share/vulkan/${manifest} "${facts}\n")
endfunction()
copy_vulkan_module(${driver} icd.d/lvp_icd.x86_64.json ICD)
copy_vulkan_module(${layer} explicit_layer.d/VkLayer_khronos_validation.json layer)

# What the programs find by `installed_file`.
file(COPY ${prefix}/fonts/NotoSansCJKsc-VF.ttf DESTINATION ${OUT}/fonts)
file(COPY ${prefix}/ssl/cacert.pem DESTINATION ${OUT}/ssl)
file(COPY ${prefix}/share/X11/locale DESTINATION ${OUT}/share/X11)
file(GLOB tables ${OUT}/share/X11/locale/*/Compose)
foreach(table IN LISTS tables)  # One includes another by its whole path, which %S stands for.
  file(READ ${table} content)
  string(REPLACE ${prefix}/share/X11/locale %S content "${content}")
  file(WRITE ${table} "${content}")
endforeach()
copy_notices(${OUT}/share/helio/licenses mesa-lavapipe vulkan-validation-layers font-ttf-noto-cjk
             ca-certificates)

# For games in C++.
file(COPY ${source}/src/helio DESTINATION ${OUT}/include FILES_MATCHING PATTERN *.hpp PATTERN *.glsl
     PATTERN templates EXCLUDE)
file(GLOB headers ${prefix}/include/imconfig.h ${prefix}/include/imgui.h
     ${prefix}/include/imgui_stdlib.h)
file(COPY ${headers} ${prefix}/include/glm ${prefix}/include/vk_video DESTINATION ${OUT}/include)
file(COPY ${prefix}/include/vulkan DESTINATION ${OUT}/include FILES_MATCHING PATTERN *.h)
file(GLOB archives ${BUILD}/src/helio/*/libhelio_*.a)
file(COPY ${archives} DESTINATION ${OUT}/lib/helio)
execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${BUILD}/bin/helio-editor OUTPUT_VARIABLE needed
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "NEEDED +[^\n]+" needed "${needed}")
list(TRANSFORM needed REPLACE "NEEDED +" "")
set(config ${OUT}/lib/cmake/helio)
configure_file(${BUILD}/helioConfig.cmake.in ${config}/helioConfig.cmake @ONLY)
file(COPY ${BUILD}/helioConfigVersion.cmake ${source}/cmake/Games.cmake ${source}/cmake/Shaders.cmake
     DESTINATION ${config})
file(COPY ${source}/cmake/scripts DESTINATION ${config} PATTERN Package.cmake EXCLUDE)

# The manual, and all that it links to.
file(COPY ${source}/README.md ${source}/docs ${source}/examples ${source}/games
     DESTINATION ${OUT}/share/helio PATTERN .helio EXCLUDE PATTERN __pycache__ EXCLUDE)
file(GLOB_RECURSE pages ${OUT}/share/helio/*.md)
foreach(page IN LISTS pages)
  file(READ ${page} content)
  string(REGEX REPLACE "\\]\\(([./]*)src/helio/" "](\\1../../include/helio/" content "${content}")
  file(WRITE ${page} "${content}")
endforeach()
foreach(shell IN ITEMS bash zsh)
  execute_process(COMMAND ${OUT}/bin/helio completion ${shell} COMMAND_ERROR_IS_FATAL ANY
                  OUTPUT_FILE ${OUT}/share/helio/completion.${shell})
endforeach()
