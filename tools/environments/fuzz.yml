# What `./dev fuzz` needs: Clang, with libFuzzer. Installed into `.env/fuzz`.
channels:
  - conda-forge
dependencies:
  - clangxx=22.1
  - compiler-rt=22.1
