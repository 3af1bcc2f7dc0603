// What a feature model's file says, whether it is UVL or FeatureIDE's XML.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grammar/core_types.hpp"

namespace tsat::grammar {

struct FeatureGroup {
  enum class Kind : std::uint8_t { optional, mandatory, counted };
  static constexpr std::uint64_t unbounded = UINT64_MAX;

  Kind kind = Kind::counted;
  Span span{};
  std::uint64_t least = 0;  ///< of a counted group: `or` is 1 or more, and `alternative` just 1
  std::uint64_t most = unbounded;
};

struct FeatureFile {
  struct Attribute {
    std::string name;
    std::string_view number{};  ///< as it is written, if its value is one
  };

  struct Feature {
    std::string name;
    Span span;
    std::size_t depth = 0;
    std::optional<FeatureGroup> group{};  ///< if it is the first member of one
    bool is_imported = false;             ///< its name is an alias and the root of that model
    std::vector<Attribute> attributes{};
  };

  /// A formula is a run of these in postfix order.
  struct Node {
    enum class Kind : std::uint8_t {
      reference,  ///< to a feature or an attribute
      number,
      argument,  ///< a name that is left to its function
      sum,
      negation,
      conjunction,
      disjunction,
      implication,
      equivalence,
      at_most_one,
      plus,
      minus,
      times,
      divide,
      equal,
      unequal,
      less,
      at_most,
      greater,
      at_least,
    };

    Kind kind;
    Span span;
    std::size_t operands = 0;
    std::string text{};  ///< of one that has no operands
  };

  struct Constraint {
    Span span;
    std::string text;  ///< as UVL, on one line
    std::vector<Node> formula;
    std::optional<std::string> label{};
  };

  struct Import {
    std::string path;
    std::string alias;
    Span span;
  };

  std::vector<Import> imports;
  std::vector<Feature> features;  ///< each before those below it; there is just one root
  std::vector<Constraint> constraints;
};

// These throw `InputError`, also at what tsat cannot solve.
FeatureFile read_uvl(const Source& source, const Pulse& pulse);
FeatureFile read_featureide(const Source& source, const Pulse& pulse);

/// Whether a line is just `features`, as in all UVL.
bool has_uvl_features(const Source& source);
bool starts_with_tag(const Source& source);

}  // namespace tsat::grammar
