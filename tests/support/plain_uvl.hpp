// A naive reading of small, well-formed UVL, which tries every configuration.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <tsat/tsat.hpp>
#include <vector>

namespace tsat::test {

using Selection = std::set<std::string>;

class PlainUvl {
 public:
  using Mask = std::uint64_t;
  struct Feature {
    std::string name;
    std::size_t parent = 0;
    bool is_optional = false;
    std::map<std::string, double> numbers{};
  };
  struct Rule {
    std::uint32_t line = 0;
    std::function<double(Mask)> value;
  };

  explicit PlainUvl(const std::string& text, const std::filesystem::path& folder = {});

  bool fits_tree(Mask mask) const;
  /// Those that fit the tree and all the constraints, but for the one that is skipped.
  std::vector<Mask> configurations(const Rule* skipped = nullptr) const;
  std::set<Selection> selections() const;

  std::vector<Feature> features;
  std::vector<Rule> constraints;

 private:
  struct Group {
    std::size_t parent = 0;
    std::string head;
    Mask members = 0;
  };
  struct Text {
    std::uint32_t line = 0;
    std::string prefix;
    std::string formula;
  };

  void read(const std::string& text, const std::filesystem::path& folder,
            const std::string& prefix);
  void read_attributes(const std::string& text, const Text& place);

  std::vector<Group> groups_;
  std::vector<Text> texts_;
};

/// What tsat lists, each of which must come once.
std::set<Selection> selections_of(Model& model);

}  // namespace tsat::test
