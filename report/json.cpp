#include "report/broken_values.hpp"
#include "report/formats.hpp"
#include "report/json_goals.hpp"
#include "report/json_list.hpp"
#include "report/json_values.hpp"
#include "report/sum_parts.hpp"

namespace tsat::report {
namespace {

class JsonWriter {
 public:
  JsonWriter(Output& out, const Program& program) : out_(out), program_(program) {}

  void operator()(const Solved& answer) {
    status("satisfiable");
    solved(answer);
  }

  void operator()(const Unsatisfiable& answer) {
    status("unsatisfiable");
    if (answer.conflict)
      reason("conflict", Explanation(program_, *answer.conflict, out_.control()));
  }

  void operator()(const Forced& answer) {
    status("forced");
    if (answer.reason)
      reason("reason", Explanation(program_, *answer.reason, out_.control(), answer.goal));
  }

  void operator()(const NotForced& answer) {
    status("not_forced");
    solution(answer.solution.values);
  }

  void operator()(const SharedValues& answer) {
    status("satisfiable");
    JsonValues(program_.names).write(key("forced"), answer.forced);
    if (program_.names.has_domains())
      JsonValues(program_.names).write(key("possible"), answer.possible);
  }

  void operator()(const Repaired& answer) {
    const auto& [all, is_complete, bound] = answer.repair;
    status(all.empty() ? "nothing_to_drop" : is_complete ? "repaired" : "unknown");
    if (bound) key("fewest") << R"({"value": )" << all.size() << R"(, "bound": )" << *bound << '}';
    if (!all.empty()) drops(all);
    const bool has_fewest = bound.value_or(all.size()) == all.size();
    if (bound && (!answer.rest || !has_goals(program_, *answer.rest)))
      key("optimal") << json_truth(has_fewest);
    if (answer.rest) solved(*answer.rest);
  }

  void operator()(const Unrepairable& answer) {
    status("unrepairable");
    if (answer.conflict)
      reason("conflict", Explanation(program_, *answer.conflict, out_.control()));
  }

  void operator()(const Checked& answer) {
    status(answer.broken.empty() ? "ok" : "broken");
    if (answer.values) {
      key("missing") << missing_from(program_, answer);
    } else {
      key("solved") << "false";
    }
    if (!answer.broken.empty()) {
      broken(answer);
      return;
    }
    const runtime::Formula& formula = program_.formula;
    key("variables") << program_.names.count();
    key("constraints") << formula.constraints();
    key("clauses") << formula.clauses();
    key("binary") << json_truth(formula.is_binary());
    if (!answer.values && !formula.is_binary())
      write_json_origins(key("wide"), program_, Role::constraint, wide_constraints(formula));
  }

  void operator()(const Linted& answer) {
    constexpr std::array<std::string_view, compiler::Finding::kinds> kinds{
        "dead", "false_optional", "never_applies", "redundant", "unused"};
    status(answer.findings.empty() ? "ok" : "findings");
    const KnownOrigins known = origins_cited(program_, answer.findings, out_.control());
    JsonList list(key("findings"), one_a_line);
    for (const Linted::Finding& finding : answer.findings) {
      list.next() << R"({"kind": ")" << kinds.at(index(finding.kind)) << '"';
      write_json_string(key("file"), finding.file);
      key("line") << std::size_t{finding.position.line};
      key("column") << std::size_t{finding.position.column};
      write_json_string(key("subject"), finding.subject);
      write_json_string(key("message"), finding.message);
      if (finding.reason)
        reason("reason",
               Explanation(program_, *finding.reason, out_.control(), finding.goal, &known));
      out_ << '}';
    }
    list.end();
  }

  void operator()(const Unknown& /*answer*/) { status("unknown"); }

 private:
  void status(std::string_view word) { out_ << R"({"status": ")" << word << '"'; }
  Output& key(std::string_view name) { return json_key(out_, name); }
  void solution(const Assignment& values) {
    JsonValues(program_.names).write(key("solution"), values);
    write_json_shown(out_, program_, values);
  }
  void solved(const Solved& answer) {
    write_json_scores(out_, program_, answer);
    solution(answer.solution.values);
    write_json_wishes(out_, program_, answer);
  }

  void broken(const Checked& checked) {
    JsonList list(key("broken"), one_a_line);
    for_each_broken(program_, checked, out_.control(),
                    [&](const Origin& origin, const std::vector<CheckedValue>& values) {
                      write_json_origin_fields(list.next(), origin);
                      JsonList items(key("values"), in_line);
                      for (const auto& [setting, line] : values) {
                        write_json_string(items.next() << R"({"variable": )",
                                          program_.names.spell(setting.variable));
                        key("value") << compiler::json_text(
                            compiler::value_at(setting.variable, setting.position));
                        key("line") << (line ? std::to_string(*line) : "null") << '}';
                      }
                      items.end();
                      out_ << '}';
                    });
    list.end();
  }

  void drops(std::span<const runtime::Drop> all) {
    const KnownOrigins known = origins_cited(program_, all, out_.control());
    JsonList list(key("drop"), one_a_line);
    for (const runtime::Drop& drop : all) {
      write_json_origin(list.next() << R"({"constraint": )", known.at(drop.constraint));
      if (drop.conflict)
        reason("conflict", Explanation(program_, *drop.conflict, out_.control(), known));
      out_ << '}';
    }
    list.end();
  }

  void reason(std::string_view name, const Explanation& explanation) {
    key(name) << R"({"minimal": )" << json_truth(explanation.reason().is_minimal);
    JsonList cited(key("constraints"), one_a_line);
    explanation.describe(explanation.constraints(), Detail::words,
                         [&](ConstraintId /*id*/, const Origin& origin) {
                           write_json_origin(cited.next(), origin);
                         });
    cited.end();

    if (explanation.reason().proof) {
      JsonList list(key("steps"), one_a_line);
      for (const Step& each : explanation.steps()) step(list.next(), explanation, each);
      list.end();
    } else {
      key("steps") << "null";
    }
    sum(explanation);
    if (name == "conflict") scc(explanation);
    out_ << '}';
  }

  void step(Output& out, const Explanation& explanation, const Step& step) {
    constexpr std::array<std::string_view, 3> kinds{"suppose", "derive", "clash"};
    out << R"({"kind": ")" << kinds.at(index(step.kind)) << '"';
    if (step.kind != Step::Kind::clash)
      write_json_string(key("literal"), explanation.spelling(step.literal));
    if (step.kind != Step::Kind::suppose) {
      by(explanation, step.by);
      JsonList list(key("from"), in_line);
      for (const Literal premise : explanation.premises(step))
        write_json_string(list.next(), explanation.spelling(premise));
      list.end();
    }
    out << '}';
  }

  void sum(const Explanation& explanation) {
    const auto& found = explanation.reason().sum;
    if (!found) {
      key("sum") << "null";
      return;
    }
    key("sum") << R"({"short_by": )" << std::to_string(found->short_by);
    JsonList list(key("parts"), one_a_line);
    for_each_part(explanation.program(), *found, Quoting::always, [&](const SpelledPart& part) {
      list.next() << R"({"times": )" << std::to_string(part.times);
      by(explanation, part.by);
      if (part.by == runtime::supposition) key("supposed") << "true";
      key("terms") << '{';
      for (const auto& term : part.terms) {
        write_json_string(out_ << (&term == part.terms.data() ? "" : ", "), term.first);
        out_ << ": " << std::to_string(term.second);
      }
      out_ << '}';
      key("at_least") << std::to_string(part.at_least) << '}';
    });
    list.end();
    out_ << '}';
  }

  void by(const Explanation& explanation, ConstraintId id) {
    if (id == runtime::background || id == runtime::supposition) {
      key("by") << "null";
    } else {
      key("by") << explanation.place_of(id);
    }
  }

  void scc(const Explanation& conflict) {
    JsonList list(key("scc"), in_line);
    for (const Variable variable : conflict.scc()) {
      for (const Literal literal : {Literal(variable), ~Literal(variable)})
        write_json_string(list.next(), conflict.spelling(literal));
    }
    list.end();
  }

  Output& out_;
  const Program& program_;
};

}  // namespace

void write_json_origin_fields(Output& out, const Origin& origin) {
  write_json_string(out << R"({"file": )", origin.file);
  out << R"(, "line": )" << std::size_t{origin.position.line} << R"(, "column": )"
      << std::size_t{origin.position.column};
  if (origin.clause) out << R"(, "clause": )" << *origin.clause;
  write_json_string(out << R"(, "text": )", origin.text);
  out << R"(, "label": )";
  if (origin.label) {
    write_json_string(out, *origin.label);
  } else {
    out << "null";
  }
  if (!origin.note.empty()) write_json_string(out << R"(, "note": )", origin.note);
  out << R"(, "bindings": {)";
  for (const auto& binding : origin.bindings) {
    write_json_string(out << (&binding == origin.bindings.data() ? "" : ", "), binding.name);
    out << ": " << compiler::json_text(binding.value);
  }
  out << '}';
}

void write_json_origins(Output& out, const Program& program, Role role,
                        std::span<const ConstraintId> ids) {
  JsonList list(out, one_a_line);
  program.describe(
      role, ids, Detail::words, out.control(),
      [&](ConstraintId /*id*/, const Origin& origin) { write_json_origin(list.next(), origin); });
  list.end();
}

void write_json_warnings(Output& out, const Program& program) {
  if (program.warnings.empty()) return;
  JsonList list(out << R"(, "warnings": )", in_line);
  for (const compiler::Diagnostic& warning : program.warnings) {
    write_json_string(list.next() << R"({"file": )", warning.file);
    write_json_string(out << R"(, "message": )", warning.message);
    write_json_string(out << R"(, "hint": )", warning.hint);
    out << '}';
  }
  list.end();
}

void write_json(Output& out, const Program& program, const Answer& answer) {
  std::visit(JsonWriter(out, program), answer);
  if (!std::holds_alternative<Unknown>(answer)) write_json_warnings(out, program);
  out << "}\n";
}

}  // namespace tsat::report
