// `tsat._core`: the library's calls, much as they are. The package gives them their Python manners.

#include <pybind11/stl.h>

#include <array>

#include "python/clauses.hpp"
#include "python/session.hpp"

namespace tsat::python {
namespace {

using Seconds = std::optional<double>;
using Texts = std::vector<std::string>;
using Literals = std::vector<Literal>;
/// A path or, with its text, a name.
using Json = std::pair<std::string, std::optional<std::string>>;

std::optional<SolutionFile> to_file(const std::optional<Json>& json) {
  return json ? std::optional(SolutionFile{json->first, json->second}) : std::nullopt;
}

// Messages name the options of the C++ header.
std::string spell_for_python(std::string_view name, std::span<const std::string_view> arguments) {
  using Spelling = std::pair<std::string_view, std::string_view>;
  constexpr auto spellings =
      std::to_array<Spelling>({{"Builder::add_data_file", "data="},
                               {"Builder::add_given", "given="},
                               {"Builder::assume", "assume"},
                               {"Format", "format"},
                               {"InputKind::katu", "kind=\"katu\""},
                               {"InputKind::laser", "kind=\"laser\""},
                               {"InputKind::uvl", "kind=\"uvl\""},
                               {"InputOptions::may_open_files", "may_open_files=True"},
                               {"InputOptions::puzzle_case", "case"},
                               {"InputOptions::relaxed", "relaxed=True"},
                               {"Model::check_file", "check(…)"},
                               {"Model::repair", "keep"},
                               {"Model::solve", "solve()"}});
  if (name == "Builder::define" && !arguments.empty())
    return "data={\"" + std::string(arguments.front()) + "\": …}";
  const auto* const found = std::ranges::find(spellings, name, &Spelling::first);
  std::string text(found == spellings.end() ? name : found->second);
  return text.ends_with('=') ? text + "…" : text;
}

py::object to_python(std::vector<Diagnostic> diagnostics) {
  Texts texts;
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic = diagnostic.reworded(spell_for_python);
    texts.push_back(diagnostic.text);
  }
  return py::module_::import("tsat.errors").attr("read_diagnostics")(to_json(diagnostics), texts);
}

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const Error& error) {
    const py::object type = py::module_::import("tsat.errors").attr("Error");
    PyErr_SetObject(type.ptr(), type(to_python(error.diagnostics())).ptr());
  } catch (const Stopped&) {
    PyErr_SetString(PyExc_TimeoutError, "the time limit passed before the work was finished");
  }
}

template <typename Enum>
void bind_enum(py::module_& module, const char* name, std::span<const char* const> members) {
  py::enum_<Enum> type(module, name);
  for (std::uint8_t number = 0; const char* const member : members)
    type.value(member, Enum{number++});
}

void bind_answers(py::module_& module) {
  using Self = InSession<Answer>;
  py::class_<Self>(module, "Answer")
      .def("status",
           [](Self& self) {
             return self.session->run_briefly(
                 [&] { return static_cast<int>(self.object.status()); });
           })
      .def("write", [](Self& self, Format format, bool full, Seconds time_limit) {
        const Control bounded = self.session->control(time_limit);
        return self.session->run([&] {
          std::string text;
          self.object.finish(bounded);
          self.object.write([&](std::string_view piece) { text += piece; },
                            {.format = format, .full = full}, self.session->control());
          return text;
        });
      });

  // Each comes with its JSON, since a trip to another thread costs more than a solution.
  using Listing = InSession<Solutions>;
  py::class_<Listing>(module, "Solutions")
      .def("take", [](Listing& self, std::size_t most, Seconds time_limit) {
        const Control control = self.session->control(time_limit);
        return self.session->run([&] {
          constexpr std::chrono::milliseconds worth_a_trip{2};
          const auto enough = std::chrono::steady_clock::now() + worth_a_trip;
          std::vector<std::pair<Self, std::string>> taken;
          while (const auto answer = self.object.next(control)) {
            taken.emplace_back(Self{self.session, *answer},
                               answer->to_string({.format = Format::json}));
            if (taken.size() >= most || std::chrono::steady_clock::now() > enough) break;
          }
          return taken;
        });
      });
}

using BoundModel = InSession<Model>;

template <typename Question>
auto ask(BoundModel& self, Seconds time_limit, Question question) {
  const Control control = self.session->control(time_limit);
  return self.session->run([&] {
    self.object.set_control(control);
    return InSession<decltype(question())>{self.session, question()};
  });
}

// Most solves under assumptions take less time than a trip to another thread.
InSession<Answer> solve(BoundModel& self, const SolveOptions& options, Seconds time_limit) {
  if (!options.near && !self.object.has_goals() &&
      options.assumptions.size() + options.formulas.size() > 0) {
    const Answer answer =
        self.session->try_briefly(self.session->control(time_limit), [&](const Control& control) {
          self.object.set_control(control);
          return self.object.solve(options);
        });
    if (answer.status() != Status::unknown) return {self.session, answer};
  }
  return ask(self, time_limit, [&] { return self.object.solve(options); });
}

void bind_model(py::module_& module) {
  using Self = BoundModel;
  py::class_<Self>(module, "Model")
      .def("size",
           [](const Self& self) {
             const Size size = self.object.size();
             return std::tuple(size.variables, size.constraints, size.clauses, size.binary);
           })
      .def("warnings", [](const Self& self) { return to_python(self.object.warnings()); })
      .def("arrays",
           [](Self& self) {
             py::dict shapes;
             for (const ArrayShape& shape :
                  self.session->run_briefly([&] { return self.object.arrays(); }))
               shapes[py::str(shape.name)] = shape.has_integer_indices;
             return shapes;
           })
      .def("assuming",
           [](Self& self, const Literals& literals, const Texts& formulas, Seconds limit) {
             return ask(self, limit, [&] { return self.object.assuming(literals, formulas); });
           })
      .def("solve",
           [](Self& self, const Literals& literals, const Texts& formulas,
              const std::optional<Json>& near, bool explain, Seconds limit) {
             return solve(self,
                          {.assumptions = literals,
                           .explain = explain,
                           .near = to_file(near),
                           .formulas = formulas},
                          limit);
           })
      .def("why",
           [](Self& self, const std::variant<Literal, std::string>& goal, bool explain,
              Seconds limit) {
             return ask(self, limit, [&] {
               return std::visit([&](const auto& each) { return self.object.why(each, explain); },
                                 goal);
             });
           })
      .def("forced",
           [](Self& self, bool explain, Seconds limit) {
             return ask(self, limit, [&] { return self.object.forced(explain); });
           })
      .def("repair",
           [](Self& self, const Texts& keep, bool fewest, const std::optional<Json>& near,
              bool explain, Seconds limit) {
             return ask(self, limit,
                        [&] { return self.object.repair(keep, {fewest, explain, to_file(near)}); });
           })
      .def("lint",
           [](Self& self, const std::vector<FindingKind>& ignored, bool explain, Seconds limit) {
             using Reasons = LintOptions::Reasons;
             return ask(self, limit, [&] {
               return self.object.lint({explain ? Reasons::all : Reasons::none, ignored});
             });
           })
      .def("check",
           [](Self& self, const std::optional<Json>& solution, Seconds limit) {
             return ask(self, limit, [&] {
               return solution ? self.object.check_solution(*to_file(solution))
                               : self.object.check();
             });
           })
      .def("solutions",
           [](Self& self) { return ask(self, {}, [&] { return self.object.solutions(); }); });
}

void bind_builder(py::module_& module) {
  using Self = InSession<Builder>;
  const auto add_clauses = [](Self& self, const Literals& literals) {
    self.session->run([&] { self.object.add_clauses(literals); });
  };
  py::class_<Self>(module, "Builder")
      .def(py::init([](Seconds time_limit, std::size_t max_size, unsigned threads) {
        auto session = std::make_shared<Session>(threads);
        return Self{session, Builder(session->control(time_limit), max_size)};
      }))
      .def("add",
           [](Self& self, const Json& input, InputKind kind, std::optional<std::size_t> puzzle_case,
              bool relaxed, bool may_open_files) {
             const InputOptions options{.kind = kind,
                                        .puzzle_case = puzzle_case,
                                        .relaxed = relaxed,
                                        .may_open_files = may_open_files};
             self.session->run([&] {
               input.second ? self.object.add_text(input.first, *input.second, options)
                            : self.object.add_file(input.first, options);
             });
           })
      .def("add_data",
           [](Self& self, const Json& data, const std::string& parameter) {
             self.session->run([&] {
               data.second ? self.object.add_data_text(data.first, *data.second, parameter)
                           : self.object.add_data_file(data.first, parameter);
             });
           })
      .def("add_given",
           [](Self& self, const Json& given) {
             self.session->run([&] { self.object.add_given(*to_file(given)); });
           })
      .def("add_variable",
           [](Self& self, const std::string& name) {
             return self.session->run_briefly([&] { return self.object.add_variable(name); });
           })
      .def("add_variables",
           [](Self& self, std::size_t count) {
             return self.session->run([&] { return self.object.add_variables(count); });
           })
      .def("add_clause",
           [](Self& self, const Literals& literals, const std::string& label) {
             self.session->run_briefly([&] { self.object.add_clause(literals, label); });
           })
      .def("add_clauses",
           [=](Self& self, const py::buffer& clauses) { add_clauses(self, literals_in(clauses)); })
      .def(
          "add_clauses",
          [=](Self& self, const py::iterable& clauses) { add_clauses(self, literals_in(clauses)); })
      .def("build", [](Self& self) {
        return BoundModel{self.session, self.session->run([&] { return self.object.build(); })};
      });
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  module.attr("version") = version();
  module.attr("default_max_size") = default_max_size;
  py::register_local_exception_translator(translate);
  bind_enum<InputKind>(module, "InputKind", input_kind_names);
  bind_enum<Format>(module, "Format", format_names);
  bind_enum<FindingKind>(module, "FindingKind", finding_kind_names);
  bind_enum<Status>(module, "Status", status_names);
  bind_answers(module);
  bind_model(module);
  bind_builder(module);
}

}  // namespace tsat::python
