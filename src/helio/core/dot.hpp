// Graphviz's language.
#pragma once

#include "helio/core/text.hpp"

namespace helio {

/// For a label in DOT's HTML form, where only these characters mean anything.
inline std::string dot_escaped(std::string_view plain) {
  std::string escaped;
  for (const char letter : plain) {
    if (std::string_view("&<>\"'[]").contains(letter)) {
      escaped += text("&#{};", static_cast<int>(letter));
    } else if (letter == '\\') {
      escaped += "\\\\";
    } else {
      escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
  }
  return escaped;
}

}  // namespace helio
