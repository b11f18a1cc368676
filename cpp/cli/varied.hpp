#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "flockwork/scene.hpp"
#include "scene/json_text.hpp"

namespace flockwork {

/// The product of the --vary lists. The last key changes fastest.
class Varied {
 public:
  static constexpr std::uint32_t kMaxRuns = 100'000;

  /// `fixed` has the keys of --preset and --set.
  Varied(const std::vector<std::string>& arguments, const Json& fixed);

  [[nodiscard]] std::uint32_t runs() const { return runs_; }
  [[nodiscard]] Json keysOf(std::uint32_t run) const;
  /// Each cell of these two is followed by a comma.
  [[nodiscard]] std::string heading() const;
  [[nodiscard]] std::string cellsOf(const Scene& scene) const;

 private:
  struct List {
    std::string key;
    std::vector<std::string> values;
  };

  std::vector<List> lists_;
  std::uint32_t runs_ = 1;
};

}  // namespace flockwork
