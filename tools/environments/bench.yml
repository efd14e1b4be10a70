# The peers that `./dev bench` measures helio beside. Installed into `.env/bench`.
channels:
  - conda-forge
dependencies:
  - entt=3.16
  - taskflow=4.0
  - tbb-devel=2023.1
