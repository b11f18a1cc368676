#pragma once

#include <string>
#include <vector>

#include "cli/inputs.hpp"

namespace flockwork {

/// Says what was asked for and has no effect in this scene, or not the one that people expect.
/// `varied` has the keys of a sweep's run.
std::vector<std::string> warningsOf(const Inputs& inputs, const Params& params,
                                    const Json& varied = Json::object());

void warn(const std::string& warning);

}  // namespace flockwork
