#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "cluster/distances.hpp"
#include "flockwork/error.hpp"
#include "scene/json_text.hpp"

namespace flockwork {

inline constexpr const char* kDistanceForms =
    "give lines of `AvB` and a distance, lines of two names and a distance, or a square matrix";

/// Gathers the distances, in whatever order they come.
class Pairs {
 public:
  /// What rounding may leave of an item's distance from itself.
  static constexpr double kAlmostZero = 1e-6;

  explicit Pairs(const Csv& csv) : csv_(&csv) {}

  [[nodiscard]] bool knows(std::string_view name) const {
    return items_.contains(std::string(textIn(name)));
  }
  [[nodiscard]] std::uint32_t size() const { return found_.size(); }

  /// A new name becomes a new item.
  std::uint32_t itemAt(const Csv::Row& row, std::size_t column, std::string_view name) {
    if (name.empty()) row.reject(column, "the name is empty");
    const auto [entry, isNew] = items_.try_emplace(std::string(textIn(name)), size());
    if (!isNew) return entry->second;
    if (size() == Distances::kMaxItems)
      row.reject(column, quote(name) + " is one item more than the limit of 5000");
    found_.values.resize(found_.values.size() + size(), std::numeric_limits<double>::quiet_NaN());
    found_.names.push_back(entry->first);
    return entry->second;
  }

  /// The name must be new.
  void addItem(const Csv::Row& row, std::size_t column, std::string_view name) {
    if (knows(name))
      row.reject(column, "the name " + quote(name) + " is given twice; " + kDistanceForms);
    itemAt(row, column, name);
  }

  void add(std::uint32_t a, std::uint32_t b, const Csv::Row& row, std::size_t column) {
    const auto reject = [&](const std::string& fault) {
      row.reject(column,
                 "the distance between " + pairName(a, b) + " is " + quote(row[column]) + fault);
    };
    if (a == b && !Csv::isNumber(row[column])) return;
    const double distance = csv_->numberAt(row, column, "the distance");
    if (distance < 0) reject(", which is negative");
    if (distance > 1e100) reject(", which is too large");
    if (a == b && distance > kAlmostZero)
      reject(", but must be 0; give distances, not similarities");
    if (a == b) return;
    double& value = found_.values[Distances::placeOf(a, b)];
    if (std::abs(value - distance) > 1e-4 * distance + 1e-12)
      reject(", but was " + quote(value) + " before");
    if (std::isnan(value)) value = distance;
  }

  Distances finish() {
    if (size() == 0)
      throw FlockError(std::string("none of its rows ends in a distance; ") + kDistanceForms);
    const auto missing =
        std::ranges::count_if(found_.values, [](double v) { return std::isnan(v); });
    for (std::uint32_t a = 0; missing > 0 && a < size(); ++a) {
      for (std::uint32_t b = a + 1; b < size(); ++b) {
        if (!std::isnan(found_.between(a, b))) continue;
        throw FlockError("the distance between " + pairName(a, b) + " is missing" +
                         (missing > 1 ? "; " + quote(missing) + " pairs have none" : ""));
      }
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] std::string pairName(std::uint32_t a, std::uint32_t b) const {
    return quote(found_.names[a]) + " and " + quote(found_.names[b]);
  }

  const Csv* csv_;
  Distances found_;
  std::unordered_map<std::string, std::uint32_t> items_;
};

}  // namespace flockwork
