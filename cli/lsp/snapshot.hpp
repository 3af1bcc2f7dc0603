#pragma once

#include <map>
#include <memory>

#include "cli/lsp/text.hpp"

namespace tsat::cli::lsp {

/// The path of a `file:` URI. Any other URI is its own name.
std::string name_of(const std::string& uri);

/// The files at one moment: the editor's buffers, and what has been read from the disk since.
/// Copies are cheap.
class Snapshot {
 public:
  void set(const std::string& name, std::string uri, std::string content);
  void erase(const std::string& name) { files_.erase(name); }

  /// For as long as this lasts. It reads only regular files, of up to 64 MiB.
  Reader reader();
  bool has(const std::string& name) const { return files_.contains(name); }
  /// Empty if it has not been read.
  const Text& text(const std::string& name) const;
  std::string uri(const std::string& name) const;
  json location(const Location& place) const {
    return {{"uri", uri(place.file)}, {"range", text(place.file).range_of(place.range)}};
  }

 private:
  struct File {
    std::string uri;
    Text text;
  };

  std::map<std::string, std::shared_ptr<const File>> files_;
};

}  // namespace tsat::cli::lsp
