#include "mpi/ranks.hpp"

namespace flockwork {

std::unique_ptr<Ranks> Ranks::join() {
  // Every process would step the whole flock, and write over the others' files.
  if (isLaunched()) throw FlockError("this build has no MPI; install Open MPI and build it again");
  return std::make_unique<Ranks>();
}

}  // namespace flockwork
