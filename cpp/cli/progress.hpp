#pragma once

#include <cstdint>
#include <cstdio>
#include <string>

#include "mpi/timers.hpp"

namespace flockwork {

/// A bar with the time left, on standard error.
class Progress {
 public:
  Progress(std::uint64_t total, bool isShown) : total_(total), isShown_(isShown) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  ~Progress() {
    if (isShown_) std::fputs("\r\x1b[K", stderr);
  }

  void show(std::uint64_t done) {
    constexpr int kWidth = 30;
    const double now = secondsNow();
    if (!isShown_ || now - shownAt_ < 0.1) return;
    shownAt_ = now;
    const double share = static_cast<double>(done) / static_cast<double>(total_);
    const auto left = static_cast<unsigned long long>((now - start_) * (1 / share - 1));
    const std::string bar(static_cast<std::size_t>(share * kWidth), '#');
    std::fprintf(stderr, "\r[%-*s] %3.0f%%  %llu:%02llu:%02llu left\x1b[K", kWidth, bar.c_str(),
                 100 * share, left / 3600, left / 60 % 60, left % 60);
  }

 private:
  std::uint64_t total_;
  bool isShown_;
  double start_ = secondsNow();
  double shownAt_ = 0;
};

}  // namespace flockwork
