#include "cli/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <optional>
#include <system_error>

#include "core/error.hpp"

namespace flockwork {

namespace fs = std::filesystem;

namespace {

int flagsOf(File::Mode mode) {
  if (mode == File::Mode::read) return O_RDONLY;
  return mode == File::Mode::write ? O_WRONLY : O_WRONLY | O_CREAT;
}

/// A device or a pipe is written to as it is, and must never be renamed over.
bool isSpecial(const std::string& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) && !fs::is_regular_file(path, ignored);
}

/// The file that a link leads to.
std::string targetOf(const std::string& path) {
  std::error_code failed;
  const fs::path target = fs::weakly_canonical(path, failed);
  return failed ? path : target.string();
}

/// A file beside its target, open on every rank. Unless it is committed, it is removed again.
class Draft {
 public:
  Draft(Ranks& ranks, const std::string& path)
      : ranks_(&ranks),
        isDirect_(isSpecial(path)),
        target_(targetOf(path)),
        draft_(isDirect_ ? path : target_ + ".partial") {
    remover_.path = ranks.isFirst() && !isDirect_ ? draft_ : "";
    ranks.first([&] { file_.emplace(draft_, File::Mode::create, path).truncate(0); });
    ranks.together([&] {
      if (!file_) file_.emplace(draft_, File::Mode::write, path);
    });
  }

  File& file() { return *file_; }  // NOLINT(bugprone-unchecked-optional-access): opened above

  void commit() {
    ranks_->together([&] { file().sync(); });
    ranks_->first([&] {
      if (!isDirect_) fs::rename(draft_, target_);
    });
  }

 private:
  struct Remover {
    std::string path;
    ~Remover() {
      if (!path.empty()) unlink(path.c_str());
    }
  };

  Ranks* ranks_;
  bool isDirect_;
  std::string target_;
  std::string draft_;
  Remover remover_;
  std::optional<File> file_;
};

}  // namespace

File::File(const std::string& path, Mode mode, const std::string& name)
    : name_(name.empty() ? path : name),
      mode_(mode),
      descriptor_(open(path.c_str(), flagsOf(mode) | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail();
}

File::~File() { close(descriptor_); }

void File::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw FlockError((mode_ == Mode::read ? "cannot read " : "cannot write ") + name_ + ": " + cause);
}

std::uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail();
  return status.st_size;
}

void File::read(std::uint64_t offset, std::span<std::byte> into) const {
  for (std::size_t done = 0; done < into.size();) {
    const ssize_t bytes =
        pread(descriptor_, &into[done], into.size() - done, static_cast<off_t>(offset + done));
    if (bytes < 0) fail();
    if (bytes == 0) throw FlockError("cannot read " + name_ + ": it ends too soon");
    done += bytes;
  }
}

std::string File::readUpTo(std::size_t most) {
  std::string text;
  std::array<char, 1 << 16> part{};
  while (text.size() < most) {
    const ssize_t bytes =
        ::read(descriptor_, part.data(), std::min(part.size(), most - text.size()));
    if (bytes < 0) fail();
    if (bytes == 0) break;
    text.append(part.data(), bytes);
  }
  return text;
}

void File::write(std::uint64_t offset, Bytes bytes) {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t written =
        pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (written < 0) fail();
    done += written;
  }
}

// A device has nothing to cut or to flush, and says so with EINVAL.

void File::truncate(std::uint64_t size) {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0 && errno != EINVAL) fail();
}

void File::sync() {
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail();
}

void requireWritable(Ranks& ranks, const std::string& path) {
  ranks.first([&] {
    std::error_code ignored;
    if (fs::is_fifo(path, ignored) || fs::is_socket(path, ignored))
      throw FlockError("cannot write " + path +
                       ": it is a pipe, and ranks write at offsets; name a file");
    if (fs::exists(path, ignored)) const File existing(path, File::Mode::write);
  });
  Draft draft(ranks, path);
  // A disk that is full already is found now too.
  ranks.first([&] { draft.file().write(0, "\n"); });
}

void replaceFile(Ranks& ranks, const std::string& path, const std::function<void(File&)>& write) {
  Draft draft(ranks, path);
  write(draft.file());
  draft.commit();
}

}  // namespace flockwork
