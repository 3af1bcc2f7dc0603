#include "compiler/dimacs/plain_lines.hpp"

#include <algorithm>

#include "grammar/dimacs_lines.hpp"
#include "runtime/parallel.hpp"
#include "sources/count_places.hpp"

namespace tsat::compiler {
namespace {

constexpr std::size_t block_bytes = std::size_t{32} << 10U;

/// Whole lines of text, and where their clauses go if every line turns out to be plain.
struct Block {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t first_pair = 0;
  std::size_t pairs = 0;  // hoped for, and then read
  std::size_t stop = 0;
};

Literal literal_of(grammar::PlainLiteral number) {
  return Literal(Variable{number.variable - 1}, number.negative);
}

std::size_t count_line_feeds(std::string_view text) {
  return sources::count_places(text.size(),
                               [text](std::size_t place) { return text[place] == '\n'; });
}

std::vector<Block> split_into_blocks(std::string_view text, std::size_t begin, std::size_t bytes) {
  std::vector<Block> blocks;
  for (const std::size_t end = std::min(text.size(), begin + bytes); begin < end;
       begin = blocks.back().end) {
    blocks.push_back({.begin = begin,
                      .end = std::min(text.find('\n', begin + block_bytes), text.size() - 1) + 1});
  }
  return blocks;
}

class Run {
 public:
  Run(ProgramBuilder& builder, const Source& source, std::size_t variables,
      Checkpoints& checkpoints)
      : builder_(builder),
        formula_(builder.formula()),
        source_(source),
        variables_(static_cast<std::uint32_t>(variables)),
        checkpoints_(checkpoints) {}

  // Each window is a few times what has been read, so a run that stops soon wastes little.
  std::size_t read(std::size_t begin) {
    constexpr std::size_t largest_window = std::size_t{16} << 20U;
    std::size_t offset = read_line_by_line(begin);
    for (bool goes_on = offset >= begin + block_bytes; goes_on;) {
      builder_.control().check();
      const auto [stop, all_plain] =
          read_window(offset, std::min(8 * (offset - begin), largest_window));
      source_.release({static_cast<Offset>(offset), static_cast<Offset>(stop)});
      offset = stop;
      goes_on = all_plain;
    }
    return offset;
  }

 private:
  std::size_t read_line_by_line(std::size_t begin) {
    const std::size_t stop = grammar::read_plain_lines(
        source_.text(), begin, begin + block_bytes, variables_, [&](auto a, auto b) {
          formula_.add_pair(literal_of(a), literal_of(b));
          formula_.end_constraint();
        });
    builder_.check_room();
    return stop;
  }

  std::pair<std::size_t, bool> read_window(std::size_t begin, std::size_t bytes) {
    const std::string_view text = source_.text();
    std::vector<Block> blocks = split_into_blocks(text, begin, bytes);
    const std::size_t threads = runtime::threads_for(bytes / 8, builder_.control());
    runtime::run_in_parallel(blocks.size(), threads, [&](std::size_t b) {
      blocks[b].pairs =
          count_line_feeds(text.substr(blocks[b].begin, blocks[b].end - blocks[b].begin));
    });
    std::size_t lines = 0;
    for (Block& block : blocks) block.first_pair = std::exchange(lines, lines + block.pairs);

    const std::span<Pair> room = formula_.room_for_pairs(lines);
    runtime::run_in_parallel(blocks.size(), threads, [&](std::size_t b) {
      Block& block = blocks[b];
      Pair* const first = room.data() + block.first_pair;
      Pair* next = first;
      const Pair* const last = first + block.pairs;  // a mapped file may have gained lines since
      block.stop =
          grammar::read_plain_lines(text, block.begin, block.end, variables_, [&](auto x, auto y) {
            if (next != last) *next++ = {literal_of(x), literal_of(y)};
          });
      block.pairs = static_cast<std::size_t>(next - first);
    });

    std::size_t kept = 0;
    std::size_t stop = begin;
    for (const Block& block : blocks) {
      if (block.begin != stop) break;
      checkpoints_.add(formula_.constraints() + kept, static_cast<Offset>(block.begin));
      kept += block.pairs;
      stop = block.stop;
    }
    formula_.keep_pairs(kept);
    builder_.check_room();
    return {stop, !blocks.empty() && stop == blocks.back().end};
  }

  ProgramBuilder& builder_;
  Formula& formula_;
  const Source& source_;
  std::uint32_t variables_;
  Checkpoints& checkpoints_;
};

}  // namespace

Offset add_plain_lines(ProgramBuilder& builder, const Source& source, Offset offset,
                       std::size_t variables, Checkpoints& checkpoints) {
  const std::size_t line = source.text().find_first_not_of(" \r\n", offset);
  if (line == std::string_view::npos) return offset;
  return static_cast<Offset>(Run(builder, source, variables, checkpoints).read(line));
}

}  // namespace tsat::compiler
