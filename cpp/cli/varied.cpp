#include "cli/varied.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "flockwork/error.hpp"
#include "formats/csv.hpp"
#include "scene/scene.hpp"
#include "scene/values.hpp"

namespace flockwork {

namespace {

[[noreturn]] void rejectSize() {
  throw FlockError("the --vary lists make more runs than the limit of " + quote(Varied::kMaxRuns));
}

/// At the commas that are outside brackets.
std::vector<std::string> itemsOf(std::string_view list) {
  std::vector<std::string> items(1);
  int depth = 0;
  for (const char letter : list) {
    depth += (letter == '[' || letter == '{' ? 1 : 0) - (letter == ']' || letter == '}' ? 1 : 0);
    if (letter == ',' && depth == 0) {
      items.emplace_back();
    } else if (letter != ' ' || !items.back().empty()) {
      items.back() += letter;
    }
  }
  return items;
}

/// Or what Python and MATLAB would take for one.
bool isRange(std::string_view item) {
  return item.find_first_of("[{") == std::string::npos &&
         (item.find("..") != std::string::npos || item.find(':') != std::string::npos);
}

/// As "1,000" and "0,5..2,5" leave.
void requireNoSplitNumber(const std::string& key, std::vector<std::string> values) {
  const auto reject = [&](const std::string& fault) {
    throw FlockError("--vary " + key + " has the value " + fault +
                     "; commas come between values, so write a number with none");
  };
  for (const std::string& value : values) {
    if (value.size() == 3 && value[0] == '0' && value.find_first_not_of("0123456789") > 2)
      reject(quote(value));
  }
  std::ranges::sort(values);
  if (const auto twin = std::ranges::adjacent_find(values); twin != values.end())
    reject(quote(*twin) + " twice");
}

[[noreturn]] void rejectRange(const std::string& range) {
  throw FlockError("--vary takes ranges such as 1..20 or 0..1:0.25, but was given " + quote(range));
}

/// FIRST..LAST or FIRST..LAST:STEP
void addRange(const std::string& range, std::vector<std::string>& values) {
  const std::size_t dots = range.find("..");
  if (dots == std::string::npos) rejectRange(range);
  const std::size_t colon = std::min(range.find(':', dots), range.size());
  const std::optional first = parseDecimal(range.substr(0, dots));
  const std::optional last = parseDecimal(range.substr(dots + 2, colon - dots - 2));
  const std::optional step = colon < range.size() ? parseDecimal(range.substr(colon + 1)) : 1.0;
  if (!first || !last || !step || *step == 0 || range[dots + 2] == '.') rejectRange(range);
  const double steps = std::abs((*last - *first) / *step);
  if (colon == range.size() && steps != std::floor(steps))
    throw FlockError("the range " + quote(range) + " needs a step, as in " + range + ":0.1");
  if (!(steps < Varied::kMaxRuns)) rejectSize();
  const double stride = std::copysign(*step, *last - *first);
  for (int at = 0; at <= static_cast<int>(steps + 1e-9); ++at) {
    // Rounded, or three steps of 0.1 would give 0.30000000000000004.
    const double value = *first + at * stride;
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.12g",
                  std::abs(value) < 1e-9 * std::abs(stride) ? 0 : value);
    values.emplace_back(text.data());
  }
}

const Parameter* rowNamed(std::string_view key) {
  const auto found = std::ranges::find(parameters(), key, &Parameter::name);
  return found == parameters().end() ? nullptr : &*found;
}

}  // namespace

Varied::Varied(const std::vector<std::string>& arguments, const Json& fixed) {
  std::vector<std::string_view> names{"preset"};
  for (const Parameter& row : parameters()) names.push_back(row.name);
  for (const std::string& argument : arguments) {
    const std::size_t sign = argument.find('=');
    if (sign == std::string::npos)
      throw FlockError("--vary takes KEY=a,b,c or KEY=1..20, but was given " + quote(argument));
    List list{withKnownKeys({{argument.substr(0, sign), 0}}, names, "--vary").begin().key(), {}};
    if (std::ranges::find(lists_, list.key, &List::key) != lists_.end())
      throw FlockError("--vary gives " + list.key + " twice; put all of its values in one list");
    for (const auto& [key, value] : fixed.items()) {
      if (findName(names, key) == findName(names, list.key))
        throw FlockError(list.key + " is both varied and set; leave out one of them");
    }
    for (const std::string& item : itemsOf(std::string_view(argument).substr(sign + 1))) {
      if (item.empty()) throw FlockError("--vary " + list.key + " has an empty value");
      if (isRange(item)) {
        addRange(item, list.values);
      } else {
        list.values.push_back(item);
      }
      if (list.values.size() * runs_ > kMaxRuns) rejectSize();
    }
    requireNoSplitNumber(list.key, list.values);
    runs_ *= list.values.size();
    lists_.push_back(std::move(list));
  }
}

Json Varied::keysOf(std::uint32_t run) const {
  Json keys = Json::object();
  std::size_t stride = runs_;
  for (const auto& [key, values] : lists_) {
    stride /= values.size();
    keys[key] = values[run / stride % values.size()];
  }
  return keys;
}

std::string Varied::heading() const {
  std::string cells;
  for (const List& list : lists_) cells += list.key + ',';
  return cells;
}

std::string Varied::cellsOf(const Scene& scene) const {
  std::string cells;
  for (const List& list : lists_) {
    const Parameter* const row = rowNamed(list.key);
    const Json value = row != nullptr ? valueOf(*row, scene.params) : Json(scene.preset);
    if (value.is_number()) {
      appendCell(cells, value.get<double>());
    } else if (row != nullptr && std::holds_alternative<Vec3 Params::*>(row->field)) {
      // With spaces, as NumPy's readers know no quotes.
      for (const Json& part : value) {
        appendCell(cells, part.get<double>());
        cells.back() = ' ';
      }
      cells.back() = ',';
    } else {
      cells += textCell(value.is_string() ? value.get<std::string>() : value.dump()) + ',';
    }
  }
  return cells;
}

}  // namespace flockwork
