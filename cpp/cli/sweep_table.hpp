#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "cli/file.hpp"

namespace flockwork {

/// The output of a sweep, which grows as its rows come, in order. Until it is whole, a journal
/// beside it has every finished run, so that the same sweep can go on after any kind of stop.
class SweepTable {
 public:
  /// `identity` tells this sweep from any other. It throws, and changes no file, if another sweep
  /// is unfinished there.
  SweepTable(const std::string& path, const std::string& identity, const std::string& heading,
             std::uint32_t runs);

  /// The runs that have no row yet.
  [[nodiscard]] std::vector<std::uint32_t> missing() const;
  void add(std::uint32_t run, const std::string& row);
  /// Removes the journal, if every run has its row.
  void close();

 private:
  /// Returns how much of it is whole lines.
  std::uint64_t readJournal(const std::string& path, const std::string& firstLine);
  void writeRows();

  std::string journalPath_;
  std::vector<std::string> rows_;
  std::size_t written_ = 0;
  std::unique_ptr<File> table_, journal_;
  std::uint64_t tableEnd_ = 0, journalEnd_ = 0;
};

}  // namespace flockwork
