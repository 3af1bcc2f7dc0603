#include "grammar/unpack.hpp"

#include <lzma.h>
#define ZLIB_CONST
#include <zlib.h>

#include <vector>

#include "grammar/diagnostic.hpp"

namespace tsat::grammar {
namespace {

enum class Progress : std::uint8_t { more, done, cut_short, damaged };

// zlib's and liblzma's streams have the same fields, so one loop drives both.
template <typename Stream, typename Step>
std::string drain(const std::string& name, std::string_view packed, const std::string& format,
                  const Pulse& pulse, Stream& stream, Step step) {
  if (packed.size() > Source::most_bytes) throw InputError(too_much_text(name));
  stream.next_in = reinterpret_cast<const unsigned char*>(packed.data());
  stream.avail_in = static_cast<std::uint32_t>(packed.size());
  constexpr std::uint32_t piece_size = 1U << 18U;
  std::vector<char> piece(piece_size);
  std::string text;
  for (Progress progress = Progress::more; progress != Progress::done;) {
    stream.next_out = reinterpret_cast<unsigned char*>(piece.data());
    stream.avail_out = piece_size;
    pulse();
    progress = step();
    if (progress == Progress::cut_short)
      throw InputError(file_error(name, "this " + format + " file is cut short"));
    if (progress == Progress::damaged)
      throw InputError(file_error(name, "this is not a sound " + format + " file"));
    if (text.size() + piece_size > Source::most_bytes) throw InputError(too_much_text(name));
    text.append(piece.data(), piece_size - stream.avail_out);
  }
  return text;
}

}  // namespace

std::string unpack_gzip(const std::string& name, std::string_view packed, const Pulse& pulse) {
  z_stream stream{};
  constexpr int gzip_wrapper = 16;
  if (inflateInit2(&stream, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> cleanup(&stream, inflateEnd);
  return drain(name, packed, "gzip", pulse, stream, [&] {
    switch (inflate(&stream, Z_NO_FLUSH)) {
      case Z_OK: return Progress::more;
      case Z_BUF_ERROR: return Progress::cut_short;
      case Z_STREAM_END:  // a gzip file may hold several members
        if (stream.avail_in == 0) return Progress::done;
        return inflateReset(&stream) == Z_OK ? Progress::more : Progress::damaged;
      default: return Progress::damaged;
    }
  });
}

std::string unpack_xz(const std::string& name, std::string_view packed, const Pulse& pulse) {
  lzma_stream stream = LZMA_STREAM_INIT;
  if (lzma_stream_decoder(&stream, UINT64_MAX, LZMA_CONCATENATED) != LZMA_OK)
    throw std::bad_alloc();
  const std::unique_ptr<lzma_stream, decltype(&lzma_end)> cleanup(&stream, lzma_end);
  return drain(name, packed, "xz", pulse, stream, [&] {
    switch (lzma_code(&stream, LZMA_FINISH)) {
      case LZMA_OK: return Progress::more;
      case LZMA_STREAM_END: return Progress::done;
      case LZMA_BUF_ERROR: return Progress::cut_short;
      case LZMA_MEM_ERROR: throw std::bad_alloc();
      default: return Progress::damaged;
    }
  });
}

}  // namespace tsat::grammar
