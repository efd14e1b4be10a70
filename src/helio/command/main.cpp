#include "helio/command/shipped.hpp"

int main(int count, char** arguments) {
  return helio::run_shipped_game({arguments, static_cast<std::size_t>(count)});
}
