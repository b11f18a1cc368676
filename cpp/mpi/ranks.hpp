#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "core/error.hpp"
#include "core/population.hpp"

namespace flockwork {

/// A boid on its way to another rank, or to a file.
struct Traveller {
  Boid boid;
  std::uint32_t id;
  std::uint32_t collisions;
  std::uint8_t touching;
  /// Sent too: MPI copies a datatype with no gaps much faster.
  std::array<std::uint8_t, 7> padding{};
};

template <class Field>
std::vector<Field> fieldOf(std::span<const Traveller> travellers, Field Traveller::* field) {
  std::vector<Field> values;
  values.reserve(travellers.size());
  for (const Traveller& traveller : travellers) values.push_back(traveller.*field);
  return values;
}

/// Travellers, grouped by the rank that they are for.
struct Post {
  std::vector<Traveller> travellers;
  std::vector<int> counts;
};

/// Where each group starts, and then the total.
inline std::vector<int> startsOf(const std::vector<int>& counts) {
  std::vector<int> starts(counts.size() + 1);
  std::partial_sum(counts.begin(), counts.end(), starts.begin() + 1);
  return starts;
}

/// An error that every rank is throwing, so that they can all end in good order.
struct SharedError : FlockError {
  using FlockError::FlockError;
};

/// The processes that share a flock. Every rank must make the same calls in the same order.
/// This base class is a process on its own.
class Ranks {
 public:
  Ranks() = default;
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  virtual ~Ranks() = default;

  /// Joins the others if an MPI launcher started this process.
  static std::unique_ptr<Ranks> join();

  [[nodiscard]] virtual int rank() const { return 0; }
  [[nodiscard]] virtual int size() const { return 1; }
  [[nodiscard]] virtual int onThisMachine() const { return 1; }
  [[nodiscard]] bool isFirst() const { return rank() == 0; }

  virtual void sum(std::span<double> /*values*/) {}
  virtual void max(std::span<double> /*values*/) {}

  /// Returns those sent to this rank, in the order of their senders.
  virtual std::vector<Traveller> exchange(Post post) { return std::move(post.travellers); }

  /// Each rank's value.
  template <class T>
  std::vector<T> gather(const T& own) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::vector<T> all(size(), own);
    gatherInPlace(all.data(), sizeof(T));
    return all;
  }

  /// Runs `work`, which must not call other ranks. If it throws on any, all throw SharedError.
  void together(const std::function<void()>& work);

  /// The same, for work that only the first rank does.
  void first(const std::function<void()>& work) {
    together([&] {
      if (isFirst()) work();
    });
  }

  /// `root`'s text.
  virtual std::string share(std::string text, int /*root*/) { return text; }

  /// Ends the others, which may be waiting for this one, after an error that they do not know of.
  virtual void abandon() {}

 private:
  virtual void gatherInPlace(void* /*all*/, int /*bytesEach*/) {}
};

/// In words that a user can act on.
std::string messageOf(const std::exception& error);

/// Whether an MPI launcher started this process.
bool isLaunched();

}  // namespace flockwork
