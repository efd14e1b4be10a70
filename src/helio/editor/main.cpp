#include "helio/editor/editor.hpp"

int main(int count, char** arguments) {
  return helio::run_command_line({arguments, static_cast<std::size_t>(count)}, {},
                                 helio::editor_entry());
}
