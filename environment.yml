# What building, testing and playing need. `./dev` installs it into `.env/build`.
channels:
  - conda-forge
dependencies:
  # Toolchain. The sysroot keeps the programs running on glibc 2.28.
  - gxx=15.3
  - sysroot_linux-64=2.28
  - cmake=4.4
  - ninja=1.13
  - pkg-config
  - mold=2.40
  # Window, devices and graphics
  - sdl3=3.4
  - libvulkan-headers=1.4
  - libvulkan-loader=1.4
  - vulkan-memory-allocator=3.3
  - shaderc=2026.3
  - mesa-lavapipe=26.2
  - vulkan-validation-layers=1.4
  # Simulation
  - jolt-physics=5.5
  - lua=5.5
  - glm=1.0
  # Data and importers
  - nlohmann_json=3.12
  - xxhash=0.8
  - libpng=1.6
  - zlib=1.3
  - zstd=1.5
  - libjpeg-turbo=3.2
  - libwebp=1.6
  - libsndfile=1.2
  - meshoptimizer=1.0
  - draco=1.5
  - assimp=6.0
  - libcurl=8
  - freetype=2.14
  - harfbuzz=14.6
  - icu=78
  - font-ttf-roboto
  # Editor
  - imgui>=1.92.8,<1.93
  - font-ttf-noto-cjk
  # Command line and tests
  - cli11=2.7
  - gtest=1.18
  - xdotool
