#include "sources/load.hpp"

#include <filesystem>

#include "sources/diagnostic.hpp"
#include "sources/open_file.hpp"
#include "sources/unicode.hpp"
#include "sources/unpack.hpp"

namespace tsat::sources {
namespace {

std::string extension_of(const std::filesystem::path& path) {
  return lower_case(path.extension().string());
}

// The extension counts too, so that a packed file that was cut before its signature is an error.
const Packing* packing_of(const std::string& name, std::string_view bytes) {
  const Packing* const packing = packing_by_signature(bytes);
  return packing != nullptr ? packing : packing_by_extension(extension_of(name));
}

SourcePtr unpacked(const std::string& name, std::string_view bytes, const Pulse& pulse) {
  const Packing* const packing = packing_of(name, bytes);
  if (packing == nullptr) return nullptr;
  return std::make_shared<Source>(name, unpack(*packing, name, bytes, pulse));
}

}  // namespace

SourcePtr load_bytes(std::string name, std::string bytes, const Pulse& pulse) {
  if (auto source = unpacked(name, bytes, pulse)) return source;
  return std::make_shared<Source>(std::move(name), std::move(bytes));
}

SourcePtr load_file(const std::string& path, const Reader& reader, const Pulse& pulse,
                    const std::function<bool(const Source&)>& may_stay_mapped) {
  if (reader) {
    std::optional<std::string> bytes = reader(path);
    if (!bytes) throw InputError(file_error(path, "there is no such file"));
    return load_bytes(path, std::move(*bytes), pulse);
  }
  const auto file = std::make_shared<const OpenFile>(path);
  const std::string& name = file->name();
  constexpr std::size_t large = std::size_t{4} << 20U;
  if (file->known_size() < large) return load_bytes(name, file->read_all(pulse), pulse);

  if (may_stay_mapped) {
    if (Memory mapping = file->map(); packing_of(name, mapping.bytes()) == nullptr) {
      auto source = std::make_shared<Source>(name, std::move(mapping), file);
      if (may_stay_mapped(*source)) return source;
    }
  }
  Memory copy = file->copy(pulse);
  if (auto source = unpacked(name, copy.bytes(), pulse)) return source;
  return std::make_shared<Source>(name, std::move(copy), nullptr);
}

std::string content_extension(const std::string& name) {
  const std::filesystem::path path(name);
  const std::string extension = extension_of(path);
  return packing_by_extension(extension) != nullptr ? extension_of(path.stem()) : extension;
}

}  // namespace tsat::sources
