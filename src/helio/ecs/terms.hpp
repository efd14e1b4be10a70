// The words that a query is written in, and the loop that they come to.
//
//   Position          has it; the visitor gets a `Position&`, and it counts as written
//   const Position    has it; the visitor gets a `const Position&`
//   Position*         may have it; the visitor gets null where it has not. Also `const Position*`
//   With<Frozen>      has it; the visitor does not get it
//   Without<Frozen>   lacks it
//   Changed<Health>   has it, and it changed since this `Query` last ran
#pragma once

#include <tuple>
#include <type_traits>

#include "helio/ecs/archetype.hpp"

namespace helio {

template <class T>
struct With {};
template <class T>
struct Without {};
template <class T>
struct Changed {};

/// Which archetypes a query takes.
struct Filter {
  ComponentSet required;
  ComponentSet excluded;

  [[nodiscard]] bool takes(const Archetype& archetype) const {
    return (archetype.components() & (required | excluded)) == required &&
           (required & excluded).none();
  }
};

namespace detail {

enum class Presence : std::uint8_t { Required, Optional, Excluded };

template <class T, Presence Wanted, bool Passed, bool Watched = false>
struct TermIs {
  using Component = std::remove_const_t<T>;
  using Value = T;
  static constexpr Presence presence = Wanted;
  static constexpr bool passed = Passed;
  static constexpr bool written = Passed && !std::is_const_v<T>;
  static constexpr bool watched = Watched;
};

template <class T>
struct Term : TermIs<T, Presence::Required, true> {};
template <class T>
struct Term<T*> : TermIs<T, Presence::Optional, true> {};
template <class T>
struct Term<With<T>> : TermIs<T, Presence::Required, false> {};
template <class T>
struct Term<Without<T>> : TermIs<T, Presence::Excluded, false> {};
template <class T>
struct Term<Changed<T>> : TermIs<T, Presence::Required, false, true> {};

/// Visits rows for the terms that the visitor gets.
template <class... Passed>
struct RowLoop {
  /// Drops the next term, or takes it in.
  template <class Next>
  friend auto operator+(RowLoop /*so_far*/, Term<Next> /*next*/) {
    return std::conditional_t<Term<Next>::passed, RowLoop<Passed..., Next>, RowLoop>();
  }

  /// `column_of(Term<T>())` gives a term's column, or null. `first` come before the entity.
  static void run(const Entity* entities, std::size_t begin, std::size_t end, auto&& column_of,
                  auto& visit, auto&... first) {
    const auto with_first = [&](auto&&... rest) -> decltype(visit(first..., rest...)) {
      return visit(first..., rest...);
    };
    loop(entities, begin, end, with_first, values<Passed>(column_of(Term<Passed>()))...);
  }

 private:
  template <class T>
  static Term<T>::Value* values(const Column* column) {
    return column != nullptr ? static_cast<Term<T>::Value*>(column->data()) : nullptr;
  }

  template <class T>
  static decltype(auto) argument(Term<T>::Value* column, std::size_t row) {
    if constexpr (Term<T>::presence == Presence::Optional) {
      return column != nullptr ? column + row : nullptr;
    } else {
      return column[row];
    }
  }

  static void loop(const Entity* entities, std::size_t begin, std::size_t end, auto& visit,
                   Term<Passed>::Value* __restrict... columns) {
    for (std::size_t row = begin; row < end; ++row) {
      if constexpr (requires { visit(entities[row], argument<Passed>(columns, row)...); }) {
        visit(entities[row], argument<Passed>(columns, row)...);
      } else {
        visit(argument<Passed>(columns, row)...);
      }
    }
  }
};

template <class... Terms>
using RowLoopOf = decltype((RowLoop<>() + ... + Term<Terms>()));

}  // namespace detail
}  // namespace helio
