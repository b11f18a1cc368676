#include "parallel/thread_pool.hpp"

namespace flockwork {

namespace {
// Some tens of microseconds: enough to bridge the gap between two phases of a step without
// sleeping.
constexpr int kSpinsBeforeSleep = 50'000;
}  // namespace

ThreadPool::ThreadPool(std::uint32_t threads) {
  try {
    while (helpers_.size() + 1 < threads) helpers_.emplace_back([this] { help(); });
  } catch (...) {
    stop();
    throw;
  }
}

ThreadPool::~ThreadPool() { stop(); }

void ThreadPool::stop() {
  stopping_ = true;
  wake(workReady_);
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::wake(std::condition_variable& sleepers) {
  // Passing through the lock orders this after any thread that is about to sleep on a stale test.
  {
    const std::scoped_lock lock(mutex_);
  }
  sleepers.notify_all();
}

template <class Condition>
void ThreadPool::await(std::condition_variable& signal, Condition condition) {
  for (int spin = 0; spin < kSpinsBeforeSleep; ++spin) {
    if (condition()) return;
  }
  std::unique_lock lock(mutex_);
  signal.wait(lock, condition);
}

void ThreadPool::run(std::uint32_t count, Job job) {
  if (count < 2 || helpers_.empty()) {
    Executor::run(count, job);
    return;
  }
  job_ = job;
  taskCount_ = count;
  unfinished_ = count;
  unclaimed_ = count;
  wake(workReady_);
  drain();
  // Waits for tasks, not for threads: a helper that wakes late holds nobody up.
  await(workDone_, [this] { return unfinished_ == 0; });
}

void ThreadPool::help() {
  while (!stopping_) {
    await(workReady_, [this] { return unclaimed_ > 0 || stopping_; });
    drain();
  }
}

void ThreadPool::drain() {
  std::uint32_t left = unclaimed_;
  while (left > 0) {
    if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
    // The job is read only after a claim, which keeps it from being replaced.
    job_.call(job_.context, taskCount_ - left);
    if (--unfinished_ == 0) wake(workDone_);
    left = unclaimed_;
  }
}

}  // namespace flockwork
