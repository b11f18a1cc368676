// Compiled once for each set of vector instructions, with FLOCKWORK_NEW_KERNEL as its one export.
#include "parallel/kernel.hpp"

#include "core/stepper.hpp"

namespace flockwork {

namespace {

class StepperKernel final : public Kernel {
 public:
  StepperKernel(std::uint32_t capacity, Executor& executor) : stepper_(capacity, executor) {}

  void steer(const Moment& moment, const Population& population) override {
    stepper_.steer(moment, population);
  }
  void avoid(const Moment& moment, const Population& population) override {
    stepper_.avoid(moment, population, stepper_.steering());
  }
  void travel(const Moment& moment, Population& population) override {
    stepper_.travel(moment, population);
  }
  NeighborhoodSums sumNeighborhoods(const Params& params, const Population& population) override {
    return flockwork::sumNeighborhoods(params, population, stepper_.search());
  }

 private:
  Stepper stepper_;
};

}  // namespace

extern "C" Kernel* FLOCKWORK_NEW_KERNEL(std::uint32_t capacity, Executor* executor) {
  return new StepperKernel(capacity, *executor);
}

}  // namespace flockwork
