// The bytes that count against the memory budget. Each is charged for exactly as long as it exists,
// by a `Charge` that lives beside it, on any thread.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <utility>

namespace helio {

struct MemoryUse {
  std::int64_t cpu = 0;
  std::int64_t gpu = 0;

  [[nodiscard]] std::int64_t total() const { return cpu + gpu; }
  MemoryUse& operator+=(MemoryUse other) {
    cpu += other.cpu;
    gpu += other.gpu;
    return *this;
  }
  MemoryUse operator-() const { return {-cpu, -gpu}; }
  bool operator==(const MemoryUse&) const = default;
};

enum class Account : std::uint8_t {
  Assets,
  InTransit,  ///< Buffers of loads and uploads that are under way.
  Spare,      ///< Room in pools that no asset has.
};

class Ledger {
 public:
  void add(Account account, MemoryUse bytes) {
    Sums& sums = accounts_[std::to_underlying(account)];
    if (bytes.cpu != 0) {
      sums.cpu += bytes.cpu;
    }
    if (bytes.gpu != 0) {
      sums.gpu += bytes.gpu;
    }
    const std::int64_t now = total_ += bytes.total();
    for (std::int64_t peak = peak_; peak < now && !peak_.compare_exchange_weak(peak, now);) {
    }
  }

  [[nodiscard]] MemoryUse of(Account account) const {
    const Sums& sums = accounts_[std::to_underlying(account)];
    return {sums.cpu, sums.gpu};
  }
  [[nodiscard]] MemoryUse of_all() const {
    return (of(Account::Assets) += of(Account::InTransit)) += of(Account::Spare);
  }
  [[nodiscard]] std::int64_t total() const { return total_; }
  /// The highest that `total` has been at any moment.
  [[nodiscard]] std::int64_t peak() const { return peak_; }

 private:
  struct Sums {
    std::atomic<std::int64_t> cpu = 0;
    std::atomic<std::int64_t> gpu = 0;
  };

  std::array<Sums, 3> accounts_;
  std::atomic<std::int64_t> total_ = 0;
  std::atomic<std::int64_t> peak_ = 0;
};

/// It must not outlive its ledger.
class Charge {
 public:
  Charge() = default;
  Charge(Ledger& ledger, Account account, MemoryUse bytes)
      : ledger_(&ledger), account_(account), bytes_(bytes) {
    ledger.add(account, bytes);
  }
  Charge(Charge&& other) noexcept { *this = std::move(other); }
  Charge& operator=(Charge&& other) noexcept {
    std::swap(ledger_, other.ledger_);
    std::swap(account_, other.account_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Charge() {
    if (ledger_ != nullptr) {
      ledger_->add(account_, -bytes_);
    }
  }

  [[nodiscard]] MemoryUse bytes() const { return bytes_; }

 private:
  Ledger* ledger_ = nullptr;
  Account account_ = Account::Assets;
  MemoryUse bytes_;
};

}  // namespace helio
