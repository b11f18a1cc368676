#include "scene/species.hpp"

#include <algorithm>
#include <optional>

#include "core/lean.hpp"
#include "core/models/models.hpp"
#include "core/species/overrides.hpp"
#include "flockwork/error.hpp"
#include "scene/look.hpp"
#include "scene/values.hpp"

namespace flockwork {

namespace {

template <class Holder, class Use>
void forEachRelation(Holder& species, const Use& use) {
  use("flocksWith", species.flocksWith);
  use("flees", species.flees);
  use("hunts", species.hunts);
}

template <class Holder, class Use>
void forEachHuntingKey(Holder& species, const Use& use) {
  use("chase", species.chase, kWeight);
  use("huntRadius", species.huntRadius, kLength);
  use("catchRadius", species.catchRadius, Limits{0, kMaxLength});
}

const Parameter* parameterNamed(std::string_view name) {
  const auto found = std::ranges::find(parameters(), name, &Parameter::name);
  return found == parameters().end() ? nullptr : &*found;
}

/// A key of the whole flock would otherwise be taken for a slip of the pen.
void refuseKeysOfFlock(const std::string& where, const Json& value, Names own) {
  if (!value.is_object()) return;
  for (const auto& [key, item] : value.items()) {
    if (!findName(own, key) && parameterNamed(key) != nullptr)
      throw FlockError(where + " cannot have its own " + key +
                       ", which belongs to the whole flock");
  }
}

Species readOneSpecies(const std::string& where, const Json& value) {
  Species species;
  std::vector<std::string_view> names{"name", "count", "share", "shelter", "look"};
  const auto addName = [&](std::string_view key, auto&&... /*rest*/) { names.push_back(key); };
  forEachRelation(species, addName);
  forEachHuntingKey(species, addName);
  std::ranges::for_each(overridableKeys(), addName);
  refuseKeysOfFlock(where, value, names);
  const Json keys = withKnownKeys(value, names, where);
  const auto has = [&](std::string_view key) { return keys.contains(key) && !keys[key].is_null(); };

  if (!has("name")) throw FlockError(where + " needs a name");
  species.name = readName(where + ".name", keys["name"]);
  if (has("count") && has("share"))
    throw FlockError(where + " has both a count and a share; give one of them");
  if (has("count")) species.count = readInteger(where + ".count", keys["count"], {0, kMaxCount});
  if (has("share")) species.share = readNumber(where + ".share", keys["share"], {0, kMaxCount});
  forEachRelation(species, [&](const std::string& key, std::vector<std::string>& others) {
    if (has(key)) others = readSpeciesNames(where + "." + key, keys[key]);
  });
  if (has("shelter")) species.shelter = readNumber(where + ".shelter", keys["shelter"], kWeight);
  forEachHuntingKey(species, [&](const std::string& key, double& number, Limits limits) {
    if (has(key)) number = readNumber(where + "." + key, keys[key], limits);
  });
  for (const Parameter& row : parameters()) {
    const std::string key(row.name);
    if (key == "count" || !has(key)) continue;
    const std::string place = std::string(where).append(".").append(key);
    species.overrides[key] = std::holds_alternative<double Params::*>(row.field)
                                 ? readNumber(place, keys[key], row.legal)
                                 : readInteger(place, keys[key], row.legal);
  }
  if (has("look")) species.look = readLook(where + ".look", keys["look"]).dump();
  return species;
}

Json speciesToJson(const Species& species) {
  Json item{{"name", species.name}};
  if (species.count) {
    item["count"] = *species.count;
  } else {
    item["share"] = species.share;
  }
  forEachRelation(species, [&](const char* key, const std::vector<std::string>& others) {
    if (!others.empty()) item[key] = others;
  });
  if (species.shelter != 0) item["shelter"] = species.shelter;
  const Species usual;
  const bool saysHowItHunts = !species.hunts.empty() || species.chase != usual.chase ||
                              species.huntRadius != usual.huntRadius ||
                              species.catchRadius != usual.catchRadius;
  forEachHuntingKey(species, [&](const char* key, double number, Limits /*limits*/) {
    if (saysHowItHunts) item[key] = number;
  });
  for (const auto& [key, number] : species.overrides) item[key] = number;
  if (species.look != usual.look) item["look"] = parseJson(species.look);
  return item;
}

std::uint64_t sumOfCounts(std::span<const Species> all) {
  std::uint64_t sum = 0;
  for (const Species& species : all) sum += species.count.value_or(0);
  return sum;
}

bool anyTakesTheRest(std::span<const Species> all) {
  return all.empty() || std::ranges::any_of(all, [](const Species& species) {
           return !species.count && species.share > 0;
         });
}

std::vector<std::string_view> namesOf(std::span<const Species> all) {
  std::vector<std::string_view> names;
  for (const Species& species : all) names.emplace_back(species.name);
  return names;
}

}  // namespace

std::vector<Species> readSpecies(const std::string& key, const Json& value, Limits length) {
  std::vector<Species> all;
  for (const Json& item : readEntries(key, value, length)) {
    requireFullEngine();
    const std::string where = key + "[" + std::to_string(all.size()) + "]";
    Species species = readOneSpecies(where, item);
    if (std::ranges::find(all, species.name, &Species::name) != all.end())
      throw FlockError(where + " has the name " + quote(species.name) + ", which is taken");
    all.push_back(std::move(species));
  }
  return all;
}

Json toJson(std::span<const Species> species) {
  Json list = Json::array();
  if (kIsLean) return list;
  for (const Species& each : species) list.push_back(speciesToJson(each));
  return list;
}

std::vector<std::string> readSpeciesNames(const std::string& key, const Json& value) {
  if (value.is_string()) return {readName(key, value)};
  std::vector<std::string> names;
  for (const Json& item : readEntries(key, value, {0, kMaxSpecies}))
    names.push_back(readName(key + "[" + std::to_string(names.size()) + "]", item));
  return names;
}

void resolveSpeciesNames(const std::string& key, std::vector<std::string>& names,
                         std::span<const Species> species) {
  const std::vector known = namesOf(species);
  for (std::string& name : names) {
    if (known.empty())
      throw FlockError(key + " names " + quote(name) + ", but the scene has no species");
    if (std::ranges::find(known, name) == known.end()) name = known[readChoice(key, name, known)];
  }
}

std::uint32_t countThatFits(const Params& params) {
  const std::uint64_t least = anyTakesTheRest(params.species) ? params.count : 0;
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>(kMaxCount, std::max(least, sumOfCounts(params.species))));
}

void checkSpecies(Params& params) {
  const std::uint64_t counted = sumOfCounts(params.species);
  if (counted > params.count || (counted < params.count && !anyTakesTheRest(params.species))) {
    throw FlockError("the counts of the species add up to " + quote(counted) + ", but count is " +
                     quote(params.count) +
                     (counted > params.count ? "" : "; give a species a share, to take the rest"));
  }
  for (std::size_t at = 0; Species& species : params.species) {
    const std::string where = "species[" + std::to_string(at++) + "]";
    forEachRelation(species, [&](const char* key, std::vector<std::string>& others) {
      resolveSpeciesNames(where + "." + key, others, params.species);
    });
    if (const Params own = paramsOf(species, params);
        own.minSpeed > own.maxSpeed && followsRules(own)) {
      throw FlockError(where + ".minSpeed (" + quote(own.minSpeed) +
                       ") must not be above its maxSpeed (" + quote(own.maxSpeed) + ")");
    }
  }
}

}  // namespace flockwork
