#include "cli/gathered.hpp"

#include <utility>

#include "core/step/whole_flock.hpp"

namespace flockwork {

Gathered::Gathered(const Subdomain& flock, std::optional<double> groupRadius) {
  Ranks& ranks = flock.ranks();
  std::vector<Boid> boids;
  flock.forEachPiece([&](const Piece& piece) {
    SendBuffer outgoing{{}, std::vector<int>(ranks.size())};
    for (std::uint32_t at = 0; at < piece.boids.owned; ++at)
      outgoing.rows.push_back(piece.boids.row(at));
    outgoing.counts[0] = static_cast<int>(outgoing.rows.size());
    for (const BoidRow& row : ranks.exchange(std::move(outgoing))) {
      ids.push_back(row.id);
      boids.push_back(row.boid);
    }
  });
  ranks.first([&] {
    const Params& params = flock.params();
    // With no rule on, a flock that is given no radius has none.
    const Params bare{.count = 0,
                      .separation = 0,
                      .alignment = 0,
                      .cohesion = 0,
                      .dimensions = params.dimensions,
                      .size = params.size,
                      .boundary = params.boundary};
    WholeFlock whole(bare, params.count, flock.executor());
    whole.setBoids(boids);
    if (!groupRadius && flock.reach() > 0) groupRadius = flock.reach();
    groups = whole.groups(groupRadius);
    correlation = whole.correlation({});
  });
}

}  // namespace flockwork
