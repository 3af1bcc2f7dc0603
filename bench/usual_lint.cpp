// The usual way to lint a feature model: one incremental CaDiCaL call for each candidate.
// Usage: usual_lint MODEL.xml. It prints the dead, false-optional and redundant counts.

#include <cadical.hpp>
#include <cstdio>
#include <map>
#include <pugixml.hpp>
#include <string>
#include <vector>

namespace {

// NOLINTBEGIN(misc-no-recursion): the benchmark's own models are shallow
struct Encoding {
  std::vector<std::vector<int>> clauses;
  std::map<std::string, int> features;
  std::vector<std::pair<int, int>> optional;  // parent and child
  std::vector<int> rules;                     // each holds just when its rule does
  int variables = 0;

  int add_feature(pugi::xml_node node) {
    const std::string tag = node.name();
    const int self = features[node.attribute("name").value()] = ++variables;
    std::vector<int> children;
    for (const pugi::xml_node below : node.children()) {
      if (below.attribute("name").empty() || below.name() == std::string("attribute")) continue;
      const int child = children.emplace_back(add_feature(below));
      clauses.push_back({-child, self});
      if (tag != "and") continue;
      if (below.attribute("mandatory").as_bool()) {
        clauses.push_back({-self, child});
      } else {
        optional.emplace_back(self, child);
      }
    }
    for (std::size_t i = 0; tag == "alt" && i < children.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) clauses.push_back({-children[i], -children[j]});
    }
    children.push_back(-self);
    if (tag == "alt" || tag == "or") clauses.push_back(children);
    return self;
  }

  int any(std::vector<int> literals) {
    const int gate = ++variables;
    for (const int literal : literals) clauses.push_back({-literal, gate});
    literals.push_back(-gate);
    clauses.push_back(literals);
    return gate;
  }

  int add_formula(pugi::xml_node node) {
    const std::string tag = node.name();
    if (tag == "var") return features.at(node.child_value());
    std::vector<int> in;
    for (const pugi::xml_node operand : node.children())
      in.push_back((tag == "conj" ? -1 : 1) * add_formula(operand));
    if (tag == "not") return -in[0];
    if (tag == "imp") return any({-in[0], in[1]});
    if (tag == "eq") return -any({-any({-in[0], in[1]}), -any({in[0], -in[1]})});
    return tag == "conj" ? -any(in) : any(in);
  }

  void load(CaDiCaL::Solver& solver) const {
    solver.set("quiet", 1);
    for (const auto& clause : clauses) {
      for (const int literal : clause) solver.add(literal);
      solver.add(0);
    }
  }
};
// NOLINTEND(misc-no-recursion)

int is_impossible(CaDiCaL::Solver& solver, const std::vector<int>& assumed) {
  for (const int literal : assumed) solver.assume(literal);
  return solver.solve() == 20 ? 1 : 0;
}

}  // namespace

int main(int argc, char** argv) {
  pugi::xml_document document;
  if (argc != 2 || !document.load_file(argv[1])) return 2;
  Encoding model;
  model.clauses.push_back(
      {model.add_feature(document.document_element().child("struct").first_child())});
  for (const pugi::xml_node rule : document.document_element().child("constraints"))
    model.rules.push_back(model.add_formula(rule.last_child()));

  CaDiCaL::Solver loose;
  model.load(loose);
  int redundant = 0;
  for (int& rule : model.rules) {
    rule = -rule;
    redundant += is_impossible(loose, model.rules);
    rule = -rule;
  }

  CaDiCaL::Solver whole;
  for (const int rule : model.rules) model.clauses.push_back({rule});
  model.load(whole);
  std::map<int, int> is_dead;
  int dead = 0;
  int false_optional = 0;
  for (const auto& [name, feature] : model.features)
    dead += is_dead[feature] = is_impossible(whole, {feature});
  for (const auto& [parent, child] : model.optional)
    false_optional += is_dead[child] == 1 ? 0 : is_impossible(whole, {parent, -child});
  std::printf("%d %d %d\n", dead, false_optional, redundant);
}
