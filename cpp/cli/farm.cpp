#include "cli/farm.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <sstream>
#include <thread>
#include <utility>
#include <vector>

#include "cli/progress.hpp"
#include "cli/signals.hpp"
#include "core/math/random.hpp"

namespace flockwork {

namespace {

/// Each round of the deal starts at a random rank, or one could get every slow run of a pattern.
std::vector<std::uint32_t> shareOf(std::span<const std::uint32_t> runs, const Ranks& ranks) {
  std::vector<std::uint32_t> own;
  const auto size = static_cast<std::uint64_t>(ranks.size());
  for (std::uint64_t at = 0; at < runs.size(); ++at) {
    if ((at + Random::mix(at / size) % size) % size == static_cast<std::uint64_t>(ranks.rank()))
      own.push_back(runs[at]);
  }
  return own;
}

/// One rank's threads. The thread that made them is left free to talk to the other ranks.
class Workers {
 public:
  Workers(const Farm& farm, std::vector<std::uint32_t> runs)
      : farm_(&farm), runs_(std::move(runs)) {}
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers() { stop(); }

  void start() {
    const auto count =
        static_cast<std::uint32_t>(std::min<std::size_t>(farm_->threads, runs_.size()));
    while (threads_.size() < count)
      threads_.emplace_back(&Workers::work, this, farm_->threads / count);
  }

  void stop() {
    isStopping_ = true;
    for (std::thread& thread : std::exchange(threads_, {})) thread.join();
  }

  /// For a moment, or until the last result comes.
  void wait() {
    std::unique_lock lock(mutex_);
    allDone_.wait_for(lock, std::chrono::milliseconds(100),
                      [&] { return done_ == runs_.size() && !results_.empty(); });
  }

  /// Those since the last call, a line each: the run, a space and its result.
  std::string takeResults() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(results_, {});
  }

  void passOnFailure() {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
  }

  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }

 private:
  void work(std::uint32_t threads) {
    const Deadline isOver = [this] { return isStopping_.load(); };
    const Farm::Worker worker{threads, isOver, [this] { ++ticks_; }};
    try {
      for (std::size_t at = next_++; at < runs_.size() && !isOver(); at = next_++) {
        const std::string result = farm_->work(runs_[at], worker);
        if (isOver()) return;
        const std::scoped_lock lock(mutex_);
        results_ += std::to_string(runs_[at]) + ' ' + result + '\n';
        if (++done_ == runs_.size()) allDone_.notify_one();
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
    }
  }

  const Farm* farm_;
  std::vector<std::uint32_t> runs_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::uint64_t> ticks_ = 0;
  std::atomic<bool> isStopping_ = false;
  std::mutex mutex_;
  std::condition_variable allDone_;
  std::string results_;
  std::size_t done_ = 0;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

}  // namespace

int Farm::carryOut(std::span<const std::uint32_t> runs, Ranks& ranks) const {
  Progress progress(runs.size() * ticksPerRun, showsProgress);
  Workers workers(*this, shareOf(runs, ranks));
  ranks.together([&] { workers.start(); });
  for (std::size_t left = runs.size(); left > 0;) {
    workers.wait();
    const int signal = stopSignalOf(ranks);
    if (signal != 0) workers.stop();
    const std::vector lines = ranks.gatherLists<char>(workers.takeResults());
    left -= std::ranges::count(lines, '\n');
    ranks.first([&] {
      std::istringstream text(std::string(lines.begin(), lines.end()));
      std::uint32_t run = 0;
      for (std::string result; text >> run && std::getline(text.ignore(), result);)
        take(run, result);
    });
    ranks.together([&] { workers.passOnFailure(); });
    if (signal != 0 && left > 0) return signal;
    std::array ticks{static_cast<double>(workers.ticks())};
    ranks.sum(ticks);
    if (ticks[0] > 0) progress.show(static_cast<std::uint64_t>(ticks[0]));
  }
  return 0;
}

}  // namespace flockwork
