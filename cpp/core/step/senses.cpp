#include "core/step/senses.hpp"

#include <algorithm>

#include "core/step/rule_list.hpp"

namespace flockwork {

Sight sightOf(const Params& params) {
  if (!followsRules(params)) return sightOfModel(params);
  Sight sight{0, params.fieldOfView, params.maxNeighbors, false};
  forEachRule(SimdRules() + NeighborRules(), [&]<class Rule>() {
    if (params.*Rule::kWeight == 0) return;
    sight.reach = std::max(sight.reach, params.*Rule::kRadius);
    sight.looksAhead = sight.looksAhead || requires { Rule::kLooksAhead; };
  });
  return sight;
}

double widestReachOf(const StepContext& context) {
  if (context.species == nullptr) return reachOf(context.params);
  double reach = 0;
  for (const SpeciesRules& rules : context.species->all())
    reach = std::max(reach, reachOf(rules.params));
  return reach;
}

Params onlyRulesThatHeed(Heeded heeded, Params params) {
  forEachRule(SimdRules() + NeighborRules(), [&]<class Rule>() {
    if (HeedsAll<Rule>::value != (heeded == Heeded::all)) params.*Rule::kWeight = 0;
  });
  return params;
}

bool heedsOnlyMates(std::string_view rule) {
  bool isFound = false;
  forEachRule(Where<decltype(SimdRules() + NeighborRules()), HeedsMates>(),
              [&]<class Rule>() { isFound = isFound || rule == Rule::kName; });
  return isFound;
}

}  // namespace flockwork
