# Compiler settings shared by every helio target.

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A dependency sets this later. Were it not set here, a second configure would rebuild everything.
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

# What anything that includes helio's headers must be built with. Jolt needs AVX2, so helio takes
# x86-64-v3 as its floor. Fused multiply-adds would make results depend on the compiler's choices.
add_library(helio_options INTERFACE)
target_compile_features(helio_options INTERFACE cxx_std_23)
target_include_directories(helio_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(helio_options INTERFACE -march=x86-64-v3 -ffp-contract=off -fno-math-errno)
target_compile_definitions(helio_options INTERFACE GLM_FORCE_DEPTH_ZERO_TO_ONE GLM_FORCE_CTOR_INIT)
target_link_libraries(helio_options INTERFACE Threads::Threads)

if(HELIO_SANITIZE)
  # Jolt is built without RTTI, which the vptr check needs.
  target_compile_options(helio_options INTERFACE -fsanitize=${HELIO_SANITIZE} -fno-sanitize=vptr
                         -fno-sanitize-recover=all -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  target_link_options(helio_options INTERFACE -fsanitize=${HELIO_SANITIZE})
  # SDL unloads Xlib with the last window, and the tables that Xlib keeps would then look leaked.
  target_link_options(helio_options INTERFACE
                      LINKER:--push-state,--no-as-needed,-l:libX11.so.6,--pop-state)
endif()

# A game that builds helio within its own build is spared them.
add_library(helio_warnings INTERFACE)
target_compile_options(helio_warnings INTERFACE -Wall -Wextra -Wpedantic -Wshadow=local -Wconversion
                       -Wno-sign-conversion -Wnon-virtual-dtor -Wno-missing-field-initializers
                       $<IF:$<BOOL:${PROJECT_IS_TOP_LEVEL}>,-Werror,-w>)
