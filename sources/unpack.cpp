#include "sources/unpack.hpp"

#include <bzlib.h>
#include <fmt/format.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "sources/diagnostic.hpp"

namespace tsat::sources {
namespace {

using namespace std::string_view_literals;

enum class Progress : std::uint8_t { more, stream_ended, damaged };

/// Unpacks one stream. A file may hold several, one after another.
class Decoder {
 public:
  Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  virtual ~Decoder() = default;

  /// Takes from the front of `input`, fills the front of `room`, and leaves the rest in each.
  virtual Progress step(std::string_view& input, std::span<char>& room) = 0;
};

// The streams of zlib, liblzma and libbz2 have the same fields, in different types.
template <typename Stream, typename Call>
auto pump(Stream& stream, std::string_view& input, std::span<char>& room, Call call) {
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(const_cast<char*>(input.data()));
  stream.avail_in = static_cast<std::uint32_t>(input.size());
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(room.data());
  stream.avail_out = static_cast<std::uint32_t>(room.size());
  const auto code = call();
  input.remove_prefix(input.size() - stream.avail_in);
  room = room.last(stream.avail_out);
  return code;
}

class Gzip final : public Decoder {
 public:
  Gzip() {
    constexpr int gzip_wrapper = 16;
    if (inflateInit2(&stream_, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() override { inflateEnd(&stream_); }

  Progress step(std::string_view& input, std::span<char>& room) override {
    switch (pump(stream_, input, room, [&] { return inflate(&stream_, Z_NO_FLUSH); })) {
      case Z_OK:
      case Z_BUF_ERROR: return Progress::more;
      case Z_STREAM_END:  // tapes and `dd` fill the last block with zeros
        if (input.find_first_not_of('\0') == std::string_view::npos) input = {};
        return Progress::stream_ended;
      case Z_MEM_ERROR: throw std::bad_alloc();
      default: return Progress::damaged;
    }
  }

 private:
  z_stream stream_{};
};

class Lzma final : public Decoder {
 public:
  enum class Container : std::uint8_t { xz, none };

  explicit Lzma(Container container) {
    const lzma_ret code = container == Container::xz
                              ? lzma_stream_decoder(&stream_, UINT64_MAX, LZMA_CONCATENATED)
                              : lzma_alone_decoder(&stream_, UINT64_MAX);
    if (code != LZMA_OK) throw std::bad_alloc();
  }
  ~Lzma() override { lzma_end(&stream_); }

  Progress step(std::string_view& input, std::span<char>& room) override {
    switch (pump(stream_, input, room, [&] { return lzma_code(&stream_, LZMA_FINISH); })) {
      case LZMA_OK:
      case LZMA_BUF_ERROR: return Progress::more;
      case LZMA_STREAM_END: return Progress::stream_ended;
      case LZMA_MEM_ERROR: throw std::bad_alloc();
      default: return Progress::damaged;
    }
  }

 private:
  lzma_stream stream_ = LZMA_STREAM_INIT;
};

class Bzip2 final : public Decoder {
 public:
  Bzip2() {
    if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }
  ~Bzip2() override { BZ2_bzDecompressEnd(&stream_); }

  Progress step(std::string_view& input, std::span<char>& room) override {
    switch (pump(stream_, input, room, [&] { return BZ2_bzDecompress(&stream_); })) {
      case BZ_OK: return Progress::more;
      case BZ_STREAM_END: return Progress::stream_ended;
      case BZ_MEM_ERROR: throw std::bad_alloc();
      default: return Progress::damaged;
    }
  }

 private:
  bz_stream stream_{};
};

class Zstd final : public Decoder {
 public:
  Zstd() {
    if (context_ == nullptr) throw std::bad_alloc();
    // By default it refuses the wide windows of `zstd --long`.
    ZSTD_DCtx_setParameter(context_, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }
  ~Zstd() override { ZSTD_freeDCtx(context_); }

  Progress step(std::string_view& input, std::span<char>& room) override {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{room.data(), room.size(), 0};
    const std::size_t code = ZSTD_decompressStream(context_, &to, &from);
    if (ZSTD_getErrorCode(code) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (ZSTD_isError(code) != 0) return Progress::damaged;
    input.remove_prefix(from.pos);
    room = room.subspan(to.pos);
    return code == 0 ? Progress::stream_ended : Progress::more;
  }

 private:
  ZSTD_DCtx* context_ = ZSTD_createDCtx();
};

template <typename Kind, auto... arguments>
std::unique_ptr<Decoder> make_decoder() {
  return std::make_unique<Kind>(arguments...);
}

}  // namespace

struct Packing {
  std::string_view name;
  std::string_view extension;
  std::array<std::string_view, 2> signatures;  // `?` is any byte
  std::unique_ptr<Decoder> (*start)();
};

namespace {

// bzip2's `BZh` could start a model, so its signatures take in the first block's, or the end's.
// zstd's second is that of a skippable frame, with which `pzstd` starts.
constexpr std::array<Packing, 5> packings{{
    {"gzip", ".gz", {"\x1F\x8B"}, make_decoder<Gzip>},
    {"xz", ".xz", {"\3757zXZ"}, make_decoder<Lzma, Lzma::Container::xz>},
    {"lzma", ".lzma", {"]\0\0"sv}, make_decoder<Lzma, Lzma::Container::none>},
    {"bzip2", ".bz2", {"BZh?1AY&SY", "BZh?\x17rE8P\x90"}, make_decoder<Bzip2>},
    {"zstd", ".zst", {"\x28\xB5\x2F\xFD", "?*M\x18"}, make_decoder<Zstd>},
}};

}  // namespace

const Packing* packing_by_signature(std::string_view bytes) {
  const auto matches = [&](std::string_view signature) {
    return !signature.empty() &&
           std::ranges::equal(signature, bytes.substr(0, signature.size()),
                              [](char wanted, char c) { return wanted == '?' || wanted == c; });
  };
  for (const Packing& packing : packings) {
    if (std::ranges::any_of(packing.signatures, matches)) return &packing;
  }
  return nullptr;
}

const Packing* packing_by_extension(std::string_view extension) {
  for (const Packing& packing : packings) {
    if (packing.extension == extension) return &packing;
  }
  return nullptr;
}

std::string unpack(const Packing& packing, const std::string& name, std::string_view packed,
                   const Pulse& pulse) {
  if (packed.size() > Source::most_bytes) throw InputError(too_much_text(name));
  std::vector<char> piece(std::size_t{1} << 18U);
  std::string text;
  for (auto decoder = packing.start();;) {
    pulse();
    std::span<char> room(piece);
    const std::size_t unread = packed.size();
    const Progress progress = decoder->step(packed, room);
    const std::size_t made = piece.size() - room.size();
    if (progress == Progress::damaged)
      throw InputError(file_error(name, fmt::format("this is not a sound {} file", packing.name)));
    if (progress == Progress::more && made == 0 && packed.size() == unread)
      throw InputError(file_error(name, fmt::format("this {} file is cut short", packing.name)));
    if (text.size() + made > Source::most_bytes) throw InputError(too_much_text(name));
    text.append(piece.data(), made);
    if (progress != Progress::stream_ended) continue;
    if (packed.empty()) return text;
    decoder = packing.start();
  }
}

}  // namespace tsat::sources
