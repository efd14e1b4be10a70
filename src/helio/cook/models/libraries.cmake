find_package(assimp 6 REQUIRED GLOBAL)
find_package(draco 1.5 REQUIRED GLOBAL)
find_package(meshoptimizer 1.0 REQUIRED GLOBAL)
list(APPEND cook_libraries assimp::assimp draco::draco meshoptimizer::meshoptimizer)
