// An asset in one of its forms, and how a module makes its own form on the loader's threads.
#pragma once

#include <functional>
#include <memory>

#include "helio/asset/catalog.hpp"
#include "helio/asset/cooked_file.hpp"
#include "helio/asset/ledger.hpp"

namespace helio {

/// The store lets go of it on the main thread, at the end of a frame. Whoever needs it for longer,
/// as the GPU or the sound device does, keeps a share, and its bytes count until the last is gone.
struct Made {
  Made() = default;
  Made(const Made&) = delete;
  Made& operator=(const Made&) = delete;
  virtual ~Made() = default;

  Charge charge;  ///< To `Account::Assets`.
  int level = 0;  ///< Of quality. The store sets it.
};

/// `Form::Cooked`.
struct CookedBytes final : Made {
  /// It starts at a multiple of 16, to be used in place.
  [[nodiscard]] ByteSpan data() const { return std::span(file).subspan(cooked_header_size); }

  Bytes file;
  /// What the asset's one kind of reader has derived from it, which goes when the bytes do.
  mutable std::shared_ptr<const void> derived;
};

struct MakeRequest {
  const AssetRecord& record;
  ByteSpan cooked;  ///< Checked against its hash. It lasts only for the call.
  int level;        ///< An index of `AssetFacts::level_bytes`; 0 unless the form is `Drawn`.
  Ledger& ledger;
};

/// Runs on any thread, on several at once, and does not call the store. An error that names no file
/// is taken to be in the asset.
using Maker = std::function<Result<std::shared_ptr<Made>>(const MakeRequest&)>;

}  // namespace helio
