#include "helio/cook/detail/budget.hpp"

#include <map>

namespace helio::cooking {
namespace {

class Admission {
 public:
  Admission(JobPool& jobs, std::span<const std::uint64_t> costs, std::uint64_t budget,
            const std::function<void(std::size_t)>& body)
      : jobs_(jobs), costs_(costs), budget_(budget), left_(budget), body_(body) {
    for (std::size_t index = 0; index < costs.size(); ++index) {
      waiting_.emplace(cost_of(index), index);
    }
  }

  void run() {
    {
      const std::scoped_lock lock(mutex_);
      admit();
    }
    jobs_.wait(group_);
  }

 private:
  /// At least 1, so that nothing starts beside one that has taken the whole budget.
  [[nodiscard]] std::uint64_t cost_of(std::size_t index) const {
    return std::min(std::max<std::uint64_t>(costs_[index], 1), budget_);
  }

  void admit() {
    while (running_ < jobs_.threads()) {
      const auto dearest = waiting_.lower_bound(left_);
      if (dearest == waiting_.end()) {
        return;
      }
      left_ -= dearest->first;
      ++running_;
      jobs_.submit({[](void* self, std::size_t index, std::size_t /*end*/) {
                      static_cast<Admission*>(self)->run_one(index);
                    },
                    this, dearest->second, dearest->second + 1, &group_, "import"});
      waiting_.erase(dearest);
    }
  }

  void run_one(std::size_t index) {
    body_(index);
    const std::scoped_lock lock(mutex_);
    left_ += cost_of(index);
    --running_;
    admit();
  }

  JobPool& jobs_;
  std::span<const std::uint64_t> costs_;
  std::uint64_t budget_;
  std::uint64_t left_;
  const std::function<void(std::size_t)>& body_;
  std::mutex mutex_;
  std::multimap<std::uint64_t, std::size_t, std::greater<>> waiting_;
  unsigned running_ = 0;
  JobGroup group_;
};

}  // namespace

void run_within_budget(JobPool& jobs, std::span<const std::uint64_t> costs, std::uint64_t budget,
                       const std::function<void(std::size_t)>& body) {
  Admission(jobs, costs, budget, body).run();
}

}  // namespace helio::cooking
