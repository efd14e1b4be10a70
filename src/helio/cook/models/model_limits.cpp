#include "helio/cook/models/model_limits.hpp"

#include <algorithm>

namespace helio::cooking {

Status Allowance::spend(Counted what, std::size_t count, std::size_t times) {
  struct Limit {
    std::string_view name;
    std::size_t most;
  };
  static constexpr std::array<Limit, 7> limits = {{{"corners of triangles", 30'000'000},
                                                   {"vertices", 30'000'000},
                                                   {"joint influences", 120'000'000},
                                                   {"morph target vertices", 60'000'000},
                                                   {"numbers in animation keys", 200'000'000},
                                                   {"placed primitives", 1'000'000},
                                                   {"unpacked bytes", 2'000'000'000}}};
  constexpr std::size_t free_of_charge = 100'000;
  constexpr std::size_t for_each_byte = 256;
  const auto [name, most] = limits.at(std::to_underlying(what));
  const std::size_t bytes_in_each = what == Counted::Unpacked ? 16 : 1;
  const std::size_t limit =
      std::min(most, (free_of_charge + for_each_byte * bytes_) * bytes_in_each);
  std::size_t& spent = spent_.at(std::to_underlying(what));
  if (times != 0 && count > (limit - spent) / times) {
    return fail("the model is over the limit of {} {}{}", limit, name,
                limit < most ? text(" for files of {} bytes", bytes_) : "");
  }
  spent += count * times;
  return {};
}

}  // namespace helio::cooking
