#include "cli/lsp/snapshot.hpp"

#include <fmt/format.h>

#include <cctype>
#include <charconv>
#include <filesystem>
#include <fstream>

namespace tsat::cli::lsp {
namespace {

constexpr std::string_view scheme = "file://";

std::string uri_of(const std::string& path) {
  std::string uri(scheme);
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain =
        byte < 0x80U &&
        (std::isalnum(byte) != 0 || std::string_view("/-._~").find(c) != std::string_view::npos);
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

// A pipe or a device could block, or be the editor's own stream.
std::optional<std::string> read_from_disk(const std::string& path) {
  constexpr std::uintmax_t largest = std::uintmax_t{64} << 20U;
  std::error_code is_no_file;
  const std::uintmax_t size = std::filesystem::file_size(path, is_no_file);
  if (is_no_file) return std::nullopt;
  if (size > largest) {
    Diagnostic error = Error(path, "this file is too large for the editor").diagnostics().front();
    error.kind = Diagnostic::Kind::limit;
    throw Error({error});
  }
  std::string content(size, '\0');
  if (!std::ifstream(path, std::ios::binary)
           .read(content.data(), static_cast<std::streamsize>(size)))
    return std::nullopt;
  return content.starts_with(byte_order_mark) ? content.substr(byte_order_mark.size())
                                              : content;  // as editors hide it
}

}  // namespace

std::string name_of(const std::string& uri) {
  if (!uri.starts_with("file:///")) return uri;
  std::string path;
  for (std::size_t i = scheme.size(); i < uri.size(); ++i) {
    unsigned char byte = 0;
    const char* const digits = uri.data() + i + 1;
    const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += 2;
  }
  return std::filesystem::path(path).lexically_normal();
}

void Snapshot::set(const std::string& name, std::string uri, std::string content) {
  files_[name] = std::make_shared<File>(File{std::move(uri), Text(std::move(content))});
}

Reader Snapshot::reader() {
  return [this](const std::string& path) -> std::optional<std::string> {
    if (!files_.contains(path)) {
      auto content = read_from_disk(path);
      if (!content) return std::nullopt;
      set(path, uri_of(path), std::move(*content));
    }
    return std::string(text(path).content());
  };
}

const Text& Snapshot::text(const std::string& name) const {
  static const Text empty("");
  const auto file = files_.find(name);
  return file == files_.end() ? empty : file->second->text;
}

std::string Snapshot::uri(const std::string& name) const {
  const auto file = files_.find(name);
  return file == files_.end() ? uri_of(name) : file->second->uri;
}

}  // namespace tsat::cli::lsp
