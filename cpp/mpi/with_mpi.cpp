#include <mpi.h>

#include <array>
#include <cstddef>

#include "mpi/ranks.hpp"

namespace flockwork {

namespace {

MPI_Datatype commitTravellerType() {
  const std::array lengths{9, 1, 1, 8};
  const std::array<MPI_Aint, 4> offsets{offsetof(Traveller, boid), offsetof(Traveller, id),
                                        offsetof(Traveller, collisions),
                                        offsetof(Traveller, touching)};
  const std::array types{MPI_DOUBLE, MPI_UINT32_T, MPI_UINT32_T, MPI_UINT8_T};
  static_assert(sizeof(Traveller) == offsetof(Traveller, touching) + 8);
  MPI_Datatype type = MPI_DATATYPE_NULL;
  MPI_Type_create_struct(lengths.size(), lengths.data(), offsets.data(), types.data(), &type);
  MPI_Type_commit(&type);
  return type;
}

/// A call that fails ends every rank, which is MPI's default.
class MpiRanks final : public Ranks {
 public:
  MpiRanks() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &onThisMachine_);
    MPI_Comm_free(&machine);
    traveller_ = commitTravellerType();
  }

  ~MpiRanks() override {
    MPI_Type_free(&traveller_);
    MPI_Finalize();
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }
  [[nodiscard]] int onThisMachine() const override { return onThisMachine_; }

  void sum(std::span<double> values) override { reduce(values, MPI_SUM); }
  void max(std::span<double> values) override { reduce(values, MPI_MAX); }

  std::vector<Traveller> exchange(Post post) override {
    std::vector<int> counts(size_);
    MPI_Alltoall(post.counts.data(), 1, MPI_INT, counts.data(), 1, MPI_INT, MPI_COMM_WORLD);
    const std::vector from = startsOf(post.counts);
    const std::vector to = startsOf(counts);
    std::vector<Traveller> received(to.back());
    MPI_Alltoallv(post.travellers.data(), post.counts.data(), from.data(), traveller_,
                  received.data(), counts.data(), to.data(), traveller_, MPI_COMM_WORLD);
    return received;
  }

  std::string share(std::string text, int root) override {
    auto length = static_cast<int>(text.size());
    MPI_Bcast(&length, 1, MPI_INT, root, MPI_COMM_WORLD);
    text.resize(length);
    MPI_Bcast(text.data(), length, MPI_CHAR, root, MPI_COMM_WORLD);
    return text;
  }

  void abandon() override { MPI_Abort(MPI_COMM_WORLD, 1); }

 private:
  static void reduce(std::span<double> values, MPI_Op operation) {
    MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_DOUBLE,
                  operation, MPI_COMM_WORLD);
  }

  void gatherInPlace(void* all, int bytesEach) override {
    MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all, bytesEach, MPI_BYTE, MPI_COMM_WORLD);
  }

  int rank_ = 0;
  int size_ = 1;
  int onThisMachine_ = 1;
  MPI_Datatype traveller_ = MPI_DATATYPE_NULL;
};

}  // namespace

std::unique_ptr<Ranks> Ranks::join() {
  return isLaunched() ? std::make_unique<MpiRanks>() : std::make_unique<Ranks>();
}

}  // namespace flockwork
