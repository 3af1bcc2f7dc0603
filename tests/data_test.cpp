// JSON data, CSV in and out, `read`, `include` and `show`.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/random.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

using nlohmann::json;

Answer solve_with(const std::string& csv, const std::string& model) {
  return Builder()
      .add_data_text("rows.csv", csv)
      .add_text("in.tsat", "param rows\n" + model)
      .build()
      .solve();
}

json cells_of(const std::string& csv) {
  const Answer answer =
      solve_with(csv, "show cell[r in 0..len(rows) - 1, k in rows[0]] = rows[r][k]");
  return json_of(answer)["shown"]["cell"];
}

std::string complaint_about(const std::string& csv, const std::string& model = "true") {
  try {
    solve_with(csv, model);
  } catch (const Error& error) {
    return error.diagnostics().front().text;
  }
  return "";
}

std::string csv_from(const std::string& model) {
  return model_from("in.tsat", model).solve().to_string({.format = Format::csv});
}

// Lists and strings come in both the lengths that are stored differently, and objects share keys.
json random_datum(Random& random, int depth) {  // NOLINT(misc-no-recursion): `depth` bounds it
  const int size = random.pick(std::array{0, 1, 2, 3, 12});
  json made;
  switch (random.between(0, depth == 0 ? 3 : 6)) {
    case 0: return made;
    case 1: return random.chance(50);
    case 2: return random.between(-9, 9) * 1'000'000'000'000;
    case 3:
      return repeated(random.pick(std::array{"a", "é", "twenty-four characters. "}),
                      static_cast<std::size_t>(size));
    case 4:
      made = json::array();
      for (int i = 0; i < size; ++i) made.push_back(random_datum(random, depth - 1));
      return made;
    default:
      made = json::object();
      for (int i = 0; i < size; ++i)
        made[random.pick(std::array{"", "a", "b", "ab", "é"})] = random_datum(random, depth - 1);
      return made;
  }
}

}  // namespace

TEST_CASE("JSON data comes back as it went in") {
  for (int seed = 0; seed < seeds(200); ++seed) {
    Random random(seed);
    const json datum = random_datum(random, 3);
    CAPTURE(datum);
    Builder builder;
    builder.add_data_text("d.json", json{{"data", json::array({datum})}}.dump());
    builder.add_text("in.tsat", "param data; for datum in data { false }");
    const json answer = json_of(builder.build().solve());
    CHECK(answer["conflict"]["constraints"][0]["bindings"]["datum"] == datum);
  }
}

TEST_CASE("an error in JSON data has the path to its place") {
  const auto error_with = [](const std::string& item) -> std::string {
    try {
      Builder()
          .add_data_text("d.json", R"({"n": [1], "d": [{"a": {"z": 0}}, [], {"a": 1, "b c": [0, )" +
                                       item + "]}]}")
          .add_text("in.tsat", R"(param n; param d; d[2]["b c"][1].x == 1)")
          .build();
    } catch (const Error& error) {
      return error.diagnostics().front().message;
    }
    return "";
  };
  CHECK(has(error_with(R"({"w": [2], "x": 0.5})"), "$.d[2].`b c`[1].x in d.json is 0.5"));
  CHECK(error_with(R"({"x": 1, "x": 1})") == R"(the key "x" is repeated in $.d[2].`b c`[1])");
}

TEST_CASE("a column's cells decide its type") {
  CHECK(cells_of("n,code,ok,note\n-3,007,TRUE,\"a, \"\"b\"\"\nc\"\n,12,false,\n") ==
        json::parse(R"({
    "0": {"n": -3, "code": "007", "ok": true, "note": "a, \"b\"\nc"},
    "1": {"n": null, "code": "12", "ok": false, "note": null}})"));
}

TEST_CASE("the ward's files read the same however a spreadsheet saves them") {
  for (const char* const name : {"staff", "leave", "wishes"}) {
    const std::string clean =
        read_file(fmt::format("{}/examples/ward/{}.csv", TSAT_SOURCE_DIR, name));
    const std::string semicolons = replaced(clean, ",", ";");
    const std::string quoted = '"' + replaced(replaced(clean, ",", "\",\""), "\n", "\"\n\"") + '"';
    for (const std::string& variant :
         {semicolons, replaced(clean, ",", "\t"), "\xEF\xBB\xBF" + clean, "sep=;\r\n" + semicolons,
          "\xEF\xBB\xBFsep=,\n" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
          replaced(clean, "\n", "\n\n"), replaced(clean, "\n", "\n,,\n"),
          replaced(clean, ",", " , "), replaced(clean, "\n", ",,\n"), "Ward 4\n" + clean,
          "Ward 4,,\n,,\n" + clean, "Ward 4, February;;\n" + semicolons, quoted,
          clean.substr(0, clean.size() - 1), replaced(clean, "é", "e\xCC\x81")}) {
      CAPTURE(variant);
      CHECK(cells_of(variant) == cells_of(clean));
    }
  }
}

TEST_CASE("a table that is broken or ambiguous gets its cause") {
  const std::pair<const char*, const char*> cases[] = {
      {"a,b,a\n1,2,3\n", "rows.csv:1:5: error: two columns are called `a`"},
      {"a,b\n1,2\na,b\n", "rows.csv:3:1: error: this row repeats the header"},
      {"a,b,c\n1,2,3\n1,2\n", "rows.csv:3:1: error: this row has 2 cells"},
      {"a,b\n1,2\n1,2,3\n", "rows.csv:3:5: error: this is column 3"},
      {"a,b\nChlo\xE9,2\n", "rows.csv:2:5: error: this text is not UTF-8"},
      {"a,b\n\"1,2\n", "rows.csv:2:1: error: this quote is never closed"},
      {"a,b;c\n1,2;3\n", "by commas or by semicolons"},
      {"name,\nAnn,\nCat,left in May\n",
       "rows.csv:3:1: error: this could be a header with no rows"},
      {",Mon,Tue\nAnn,1,0\n", "give the column a name"},
      {"\n", "no header"}};
  for (const auto& [csv, cause] : cases)
    CHECK_MESSAGE(has(complaint_about(csv), cause), complaint_about(csv));
  CHECK(has(complaint_about("name,hours\na,8\nb,7.5\nc,8\n", "for r in rows { r.hours < 9 }"),
            "the column `hours` is text, since `7.5` at rows.csv:3"));
  CHECK(
      has(complaint_about("name,hours\na,8\nb,\n", "for r in rows { r.hours < 9 }"), "rows.csv:3"));
  CHECK(has(complaint_about("name,hours\na,8\n,7\nb,6\n",
                            "let names = [r.name for r in rows]\nvar x[names]"),
            "rows.csv:3, in the column `name`"));
  for (const char* const rule :
       {"sum(r.n * x[r.name] for r in rows) <= 5", "for r in rows { x[r.name] != r.n }"}) {
    CHECK(has(
        complaint_about("name,n\na,1\nb,\n", fmt::format(R"(var x[["a", "b"]] in 0..3; {})", rule)),
        "`r.n` is the cell at rows.csv:3"));
  }
  CHECK(has(complaint_about("Hours,HOURS\n1,2\n", "rows[0].hours == 1"), "has no column"));
  CHECK(
      solve_with("Name,HOURS\na,8\n", R"(rows[0].hours == 8 & "name" in rows[0])").has_solution());
  const Sandbox box;
  box.write("m.tsat", "param a\n");
  CHECK(has(box.run("touch a.xlsx; tsat solve m.tsat --data a.xlsx").output,
            "save the sheet as \"CSV UTF-8\""));
  CHECK(has(box.run("touch a.yaml; tsat solve m.tsat --data a=a.yaml").output, "this is YAML"));
}

TEST_CASE("a table of ten million rows is read, unless that is past the limit") {
  const Sandbox box;
  box.write("rows.csv", "n\n" + repeated("1\n", 9'999'999) + "7\n");
  box.write("m.tsat", "param rows\nshow size = len(rows)\nshow last = rows[len(rows) - 1].n\n");
  CHECK(box.run("tsat solve m.tsat --data rows.csv --format csv").output ==
        "variable,value\nsize,10000000\nlast,7\n");
  CHECK(has(box.run("tsat solve m.tsat --data rows.csv --max-size 1000").output, "--max-size"));
}

TEST_CASE("read and include go by the file that says so") {
  const Sandbox box;
  REQUIRE(box.run("mkdir -p rules/more; ln -s rules link").code == 0);
  box.write("rules/n.json", "3");
  box.write("rules/more/inner.tsat", "include \"../base.tsat\"\n\"Inner\": x > n\n");
  box.write("rules/base.tsat",
            "param n = read(\"n.json\")\nvar x in 0..5\ninclude \"more/inner.tsat\"\n");
  box.write("m.tsat", "include \"rules/base.tsat\"\ninclude \"link/./base.tsat\"\nshow x\n");
  CHECK(box.run("tsat solve m.tsat --format csv").output == "variable,value\nx,4\n");
  CHECK(box.run("tsat solve m.tsat rules/base.tsat --format csv").output ==
        "variable,value\nx,4\n");
  CHECK(has(box.run("tsat solve m.tsat -D n=5").output, "rules/more/inner.tsat:2"));
  CHECK(has(box.run("tsat solve m.tsat -o rules/n.json").output, "would overwrite"));
  CHECK(box.read("rules/n.json") == "3");

  const Outcome missing = box.run("rm rules/n.json; tsat solve m.tsat");
  CHECK(missing.code == 2);
  CHECK(has(missing.output, "rules/base.tsat:1:16: error: rules/n.json"));
  CHECK(box.run("tsat solve m.tsat -D n=1 --format csv").output == "variable,value\nx,2\n");
  CHECK(has(box.run("echo 'include \"no.tsat\"' | tsat solve -").output,
            "<stdin>:1:9: error: no.tsat"));
}

TEST_CASE("a model that is given as text opens no file unless it may") {
  const Sandbox box;
  box.write("n.json", "3");
  const std::string name = box / "m.tsat";
  CHECK(has(error_from(name, "show n = read(\"n.json\")"), "may not open files"));
  CHECK(has(error_from(name, "include \"m.tsat\""), "may not open files"));
  Model model =
      Builder().add_text(name, "show n = read(\"n.json\")", {.may_open_files = true}).build();
  CHECK(model.solve().shown() == std::vector<std::pair<std::string, Value>>{{"n", 3}});
}

TEST_CASE("show chooses what is printed, and JSON stays whole") {
  Model model =
      model_from("in.tsat", R"(var hidden; var x[1..2] in 0..9; x[1] == 3; x[2] == 4; hidden
    show total = sum(x); show big[i in 1..2] = x[i] > 3; show top = max(x); show word = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"][x[1]])");
  const Answer answer = model.solve();
  const json whole = json_of(answer);
  CHECK(whole["solution"] == json::parse(R"({"hidden": true, "x": {"1": 3, "2": 4}})"));
  CHECK(whole["shown"] ==
        json::parse(R"({"total": 7, "big": {"1": false, "2": true}, "top": 4, "word": "d"})"));
  for (const Format format : {Format::text, Format::csv})
    CHECK_FALSE(has(answer.to_string({.format = format}), "hidden"));
  CHECK(answer.to_string({.format = Format::csv}) ==
        "variable,value\ntotal,7\nbig[1],false\nbig[2],true\ntop,4\nword,d\n");
}

TEST_CASE("CSV output is a grid or rows, and its text is never a formula") {
  CHECK(csv_from(R"(var x[["=1+1", "a,b"], -1..0] in ["@x", "say \"hi\""]; x["a,b", 0] != "@x")") ==
        "x,-1,0\n'=1+1,'@x,'@x\n\"a,b\",'@x,\"say \"\"hi\"\"\"\n");
  CHECK(csv_from("var n in -2..2; var é; é") == "\xEF\xBB\xBFvariable,value\nn,-2\né,true\n");
  CHECK(csv_from("var a\n\"+on\": a\n!a") ==
        "UNSATISFIABLE,rule,place\n'+on,a,in.tsat:2\n,!a,in.tsat:3\n");
}

TEST_CASE("with --format json, errors are JSON on standard output") {
  const Sandbox box;
  for (const char* const arguments : {"m.tsat", "missing.tsat", "m.tsat --no-such-flag"}) {
    box.write("m.tsat", "var apple\napples\n");
    const Outcome outcome =
        box.run(fmt::format("tsat solve {} --format json 2>/dev/null", arguments));
    CHECK(outcome.code == 2);
    CHECK(json::parse(outcome.output)["status"] == "error");
  }
  const json error = json::parse(box.run("tsat solve m.tsat --format json").output)["errors"][0];
  CHECK(error["line"] == 2);
  CHECK(error["kind"] == "name");
}

TEST_CASE("the ward's rota keeps its rules, and one edit makes it short of staff") {
  const Sandbox box;
  REQUIRE(
      box.run("cp -r examples/ward . && tsat solve ward/ward.tsat --format csv -o rota.csv").code ==
      0);
  const json rota = cells_of(box.read("rota.csv"));
  REQUIRE(rota.size() == 16);
  for (int day = 1; day <= 28; ++day) {
    std::map<std::string, int> present;
    for (const json& row : rota) ++present[row[std::to_string(day)]];
    CHECK((present["early"] >= 4 && present["late"] >= 3 && present["night"] >= 2));
  }
  box.write("ward/staff.csv", replaced(box.read("ward/staff.csv"), "Amara,18", "Amara,8"));
  CHECK(has(box.run("tsat solve ward/ward.tsat").output,
            "252 are needed, but at most 250 are possible"));
}

}  // namespace tsat::test
