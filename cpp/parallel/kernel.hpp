#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "core/executor.hpp"
#include "core/measure.hpp"
#include "core/moment.hpp"
#include "core/population.hpp"

namespace flockwork {

/// A Stepper from one of several copies of the core, each compiled for other vector instructions.
class Kernel {
 public:
  Kernel() = default;
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  virtual ~Kernel() = default;

  virtual void steer(const Moment& moment, const Population& population) = 0;
  virtual void avoid(const Moment& moment, const Population& population) = 0;
  virtual void travel(const Moment& moment, Population& population) = 0;
  virtual NeighborhoodSums sumNeighborhoods(const Params& params, const Population& population) = 0;
};

struct Vectors {
  std::string_view name;
  /// The caller owns the result.
  Kernel* (*newKernel)(std::uint32_t capacity, Executor* executor);
};

/// Those that this CPU can run, the widest first. All give the same bits.
std::span<const Vectors> availableVectors();

}  // namespace flockwork
