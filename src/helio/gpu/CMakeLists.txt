find_package(Vulkan 1.3 REQUIRED GLOBAL)
find_path(HELIO_VMA_INCLUDE vma/vk_mem_alloc.h REQUIRED)

helio_module(gpu USES jobs)
target_link_libraries(helio_gpu PUBLIC Vulkan::Vulkan)
target_include_directories(helio_gpu SYSTEM PRIVATE ${HELIO_VMA_INCLUDE})
# The allocator is large and is called about once an asset, so it is not worth optimising fully.
set_source_files_properties(detail/allocator.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS "-O1;-w")
