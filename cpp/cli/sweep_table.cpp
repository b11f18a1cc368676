#include "cli/sweep_table.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

#include "flockwork/error.hpp"

namespace flockwork {

SweepTable::SweepTable(const std::string& path, const std::string& identity,
                       const std::string& heading, std::uint32_t runs)
    : journalPath_(std::filesystem::is_character_file(path) ? "/dev/null" : path + ".unfinished"),
      rows_(runs) {
  const std::string firstLine = "flockwork sweep " + identity;
  journalEnd_ = readJournal(path, firstLine);
  journal_ = std::make_unique<File>(journalPath_, File::Mode::create);
  journal_->write(0, firstLine + '\n');
  journal_->truncate(journalEnd_);
  table_ = std::make_unique<File>(path, File::Mode::create);
  table_->truncate(0);
  table_->write(0, heading);
  tableEnd_ = heading.size();
  writeRows();
}

std::uint64_t SweepTable::readJournal(const std::string& path, const std::string& firstLine) {
  std::uint64_t end = firstLine.size() + 1;
  std::ifstream journal(journalPath_);
  std::string line;
  if (!std::getline(journal, line)) return end;
  if (line != firstLine) {
    const bool isEmpty = line.starts_with("flockwork sweep ") && journal.peek() == EOF;
    if (isEmpty) return end;
    throw FlockError(path +
                     " belongs to a sweep with other settings, which is unfinished; name "
                     "another file, or delete " +
                     journalPath_);
  }
  // A last line with no end was cut short.
  while (std::getline(journal, line) && !journal.eof()) {
    std::istringstream cells(line);
    std::size_t run = 0;
    if (!(cells >> run) || run >= rows_.size()) break;
    std::getline(cells.ignore(), rows_[run]);
    end += line.size() + 1;
  }
  return end;
}

std::vector<std::uint32_t> SweepTable::missing() const {
  std::vector<std::uint32_t> runs;
  for (std::uint32_t run = 0; run < rows_.size(); ++run) {
    if (rows_[run].empty()) runs.push_back(run);
  }
  return runs;
}

void SweepTable::add(std::uint32_t run, const std::string& row) {
  const std::string line = std::to_string(run) + ' ' + row + '\n';
  journal_->write(journalEnd_, line);
  journalEnd_ += line.size();
  rows_[run] = row;
  writeRows();
}

void SweepTable::writeRows() {
  for (; written_ < rows_.size() && !rows_[written_].empty(); ++written_) {
    table_->write(tableEnd_, rows_[written_] + '\n');
    tableEnd_ += rows_[written_].size() + 1;
  }
}

void SweepTable::close() {
  table_->sync();
  journal_->sync();
  if (written_ == rows_.size() && std::filesystem::is_regular_file(journalPath_))
    std::filesystem::remove(journalPath_);
}

}  // namespace flockwork
