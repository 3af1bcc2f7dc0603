#include "report/json_values.hpp"

#include "report/exhibits.hpp"

namespace tsat::report {
namespace {

// Yields the text that leads from one variable's value to the next's.
class KeyTrail {
 public:
  explicit KeyTrail(const Names& names) : names_(names) {}

  std::string_view lead_to(const Names::Run& run, Variable variable) {
    text_.clear();
    if (run.kind != Names::Run::Kind::array) {
      start_field(names_.plain_name(run, variable));
      return text_;
    }
    const compiler::Array& array = names_.array(run);
    const std::size_t offset = run.offset_of(variable);
    std::size_t level = 0;
    if (&array != array_) {
      start_field(array.name);
      text_ += '{';
    } else {
      // Climb to the outermost dimension whose index has changed.
      while (offset / array.dimensions[level].stride == offset_ / array.dimensions[level].stride)
        ++level;
      text_.append(array.dimensions.size() - 1 - level, '}') += ", ";
    }
    for (; level < array.dimensions.size(); ++level) {
      const compiler::Dimension& dimension = array.dimensions[level];
      append_key(compiler::plain_text(dimension.keys->at(position_along(dimension, offset))));
      if (level + 1 < array.dimensions.size()) text_ += '{';
    }
    array_ = &array;
    offset_ = offset;
    return text_;
  }

  std::string_view empty_array(const Names::Run& run) {
    text_.clear();
    start_field(names_.array(run).name);
    return text_ += "{}";
  }

  std::string_view end() {
    text_ = is_first_ ? "{" : "";
    close_array();
    return text_ += '}';
  }

 private:
  void close_array() {
    if (array_ != nullptr) text_.append(std::exchange(array_, nullptr)->dimensions.size(), '}');
  }
  void start_field(std::string_view name) {
    close_array();
    text_ += std::exchange(is_first_, false) ? "{" : ", ";
    append_key(name);
  }
  void append_key(std::string_view key) {
    compiler::append_json_string(text_, key);
    text_ += ": ";
  }

  const Names& names_;
  std::string text_;
  bool is_first_ = true;
  const compiler::Array* array_ = nullptr;  // the one that is open
  std::size_t offset_ = 0;
};

void write_value(Output& out, Declared variable, std::size_t position) {
  if (variable.domain == nullptr) {
    out << (position != 0 ? std::string_view("true") : std::string_view("false"));
  } else {
    out << compiler::json_text(variable.domain->values()->at(position));
  }
}

void write_value(Output& out, Declared variable, const Assignment& solution) {
  write_value(out, variable, variable.position_in(solution));
}

void write_values_left(Output& out, const Narrowed& narrowed) {
  const bool are_bounds = narrowed.variable.is_integer();
  const char* lead = are_bounds ? R"({"min": )" : "[";
  for (const std::size_t position : narrowed.positions)
    write_value(out << std::exchange(lead, are_bounds ? R"(, "max": )" : ", "), narrowed.variable,
                position);
  out << (are_bounds ? '}' : ']');
}

// NOLINTNEXTLINE(misc-no-recursion): an array's dimensions have a limit
void write_part(Output& out, const Exhibit& exhibit, std::size_t depth, std::size_t first) {
  if (depth == exhibit.dimensions.size()) {
    out << compiler::json_text(exhibit.at(first));
    return;
  }
  const compiler::Dimension& dimension = exhibit.dimensions[depth];
  out << '{';
  for (std::size_t k = 0; k < dimension.keys->size(); ++k) {
    write_json_string(out << (k == 0 ? "" : ", "), compiler::plain_text(dimension.keys->at(k)));
    write_part(out << ": ", exhibit, depth + 1, first + k * dimension.stride);
  }
  out << '}';
}

}  // namespace

void write_json_shown(Output& out, const Program& program, const Assignment& solution) {
  bool is_open = false;
  for (const Exhibit& exhibit : shown_exhibits(program, solution)) {
    if (!exhibit.is_derived) continue;
    write_json_string(out << (std::exchange(is_open, true) ? ", " : R"(, "shown": {)"),
                      exhibit.name);
    write_part(out << ": ", exhibit, 0, 0);
  }
  if (is_open) out << '}';
}

void write_json_string(Output& out, std::string_view text) {
  if (std::ranges::all_of(text,
                          [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
    out << '"' << text << '"';
    return;
  }
  std::string escaped;
  compiler::append_json_string(escaped, text);
  out << escaped;
}

void JsonValues::write(Output& out, const Assignment& solution) {
  if (!pieces_.empty()) {
    auto piece = pieces_.begin();
    for (const Names::Run& run : names_.runs()) {
      for (std::size_t i = 0; i < run.count; ++i)
        write_value(out << *piece++, run.member(i), solution);
    }
    out << pieces_.back();
    return;
  }
  KeyTrail trail(names_);
  if (remember_) pieces_.emplace_back();
  const auto put = [&](std::string_view text) {
    out << text;
    if (remember_) pieces_.back() += text;
  };
  for (const Names::Run& run : names_.runs()) {
    if (run.count == 0) put(trail.empty_array(run));
    for (std::size_t i = 0; i < run.count; ++i) {
      put(trail.lead_to(run, run.member(i).first));
      write_value(out, run.member(i), solution);
      if (remember_) pieces_.emplace_back();
    }
  }
  put(trail.end());
}

void JsonValues::write(Output& out, std::span<const Setting> settings) const {
  KeyTrail trail(names_);
  for (const auto& [variable, position] : settings)
    write_value(out << trail.lead_to(names_.run_of(variable.first), variable.first), variable,
                position);
  out << trail.end();
}

void JsonValues::write(Output& out, std::span<const Narrowed> variables) const {
  KeyTrail trail(names_);
  for (const Narrowed& each : variables)
    write_values_left(out << trail.lead_to(names_.run_of(each.variable.first), each.variable.first),
                      each);
  out << trail.end();
}

}  // namespace tsat::report
