import array
import gc
import itertools
import pickle
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
import tsat

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"


def test_the_examples_in_the_docs_run(tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    output = subprocess.run([sys.executable, "-c", "".join(blocks)], cwd=tmp_path, check=True, capture_output=True, text=True).stdout
    assert output == "".join(line.partition("  # prints ")[2] + "\n" for block in blocks for line in block.splitlines() if "  # prints " in line)


def test_values_have_the_shape_of_json_with_integer_indices():
    model = tsat.loads('var x[["1", "b"], [7, -2]], none[[]]; var n in 1..3; x["1", -2]; n > 1; show twice[i in 1..2] = n * i')
    answer = model.solve()
    assert answer.solution == {"x": {"1": {7: False, -2: True}, "b": {7: False, -2: False}}, "none": {}, "n": 2}
    assert answer.shown == {"twice": {1: 2, 2: 4}}
    assert (model.forced().forced, model.forced().possible) == ({"x": {"1": {-2: True}}}, {"n": {"min": 2, "max": 3}})
    assert model.check(answer) and model.check(answer.solution).status == "ok"
    assert [each.text for each in model.check({"n": 3}).broken] == ['x["1", -2]']
    assert model.check({"x": {"1": {-2: True}}, "n": 1}).broken[0].values == [tsat.Setting("n", 1, 1)]


def test_data_may_be_any_plain_collection_a_table_or_a_path(tmp_path):
    class Table:
        def to_dict(self, orient):
            return {"records": [{"name": "é", "hours": 8.0}, {"name": "b", "hours": float("nan")}]}[orient]

    (tmp_path / "t.csv").write_text("name,hours\né,8\nb,\n", encoding="utf-8")
    text = "param t; param more; var on[[p.name for p in t]]; for p in t if p.hours != null { on[p.name] == (p.hours in more) }"
    for table, more in [(Table(), range(9)), (tmp_path / "t.csv", {8}), (Table().to_dict("records"), array.array("i", [8]))]:
        assert tsat.loads(text, data={"t": table, "more": more}).solve().solution == {"on": {"é": True, "b": False}}
    with pytest.warns(UserWarning, match="no parameter uses the key `extra`"):
        tsat.loads("var a", data={"extra": 1})


def test_each_question_takes_assumptions_and_forgets_them():
    model = tsat.load(EXAMPLES / "phone.uvl")
    assert [each.line for each in model.why("!Basic", assume="GPS").conflict.constraints if each.file != "--assume"] == [23]
    assert model.forced(assume=["Camera"]).forced["Retina"] is True
    assert [drop.constraint.text for drop in model.repair(assume=["GPS", "Basic"]).drops] == ["GPS => !Basic"]
    assert [each.text for each in model.check({"Phone": True, "Screen": True, "Basic": True}, assume=["GPS"]).broken] == ["GPS"]
    findings = model.lint(assume=["GPS"], ignore=["redundant", "false_optional"]).findings
    assert [(each.kind, each.subject) for each in findings] == [("dead", "Basic"), ("dead", "Projector")]
    assert len(list(model.solutions(assume=["Camera"]))) == 6
    assert model.why("!Basic").status == "not_forced"


def test_goals_and_their_reports():
    model = tsat.loads('var a, b; var n in 0..5; a -> !b; prefer a; "Wish": prefer b; "Few": minimize n')
    answer = model.solve(assume=["n >= 2"])
    assert answer.optimal and [(each.label, each.value, each.bound) for each in answer.objectives] == [("Few", 2, 2)]
    assert [(each.label, [other.text for other in each.against]) for each in answer.refused] == [("Wish", ["a -> !b", "a"])]
    assert model.solve(near=answer, assume="n != 2").changes == [tsat.Change("n", 2, 0)]


def test_clauses_in_any_form_have_the_solutions_of_brute_force():
    chance = random.Random(1)
    for _ in range(20):
        clauses = [[chance.choice([-1, 1]) * chance.randint(1, 6) for _ in range(chance.randint(2, 3))] for _ in range(8)]
        rows = [row for row in itertools.product([False, True], repeat=6) if all(any(row[abs(x) - 1] == (x > 0) for x in clause) for clause in clauses)]
        padded = array.array("q", [x for clause in clauses for x in (clause + [0])[:3]])
        flat = array.array("i", [x for clause in clauses for x in [*clause, 0]])
        for form in (clauses, iter(map(tuple, clauses)), flat, memoryview(padded).cast("B").cast("q", [8, 3])):
            builder = tsat.Builder()
            assert builder.add_variables(6) == 1
            builder.add_clauses(form)
            model = builder.build()
            assert sorted(tuple(each.solution.values()) for each in model.solutions()) == rows
            assert bool(model.solve(assume=[1, -2])) == any(row[0] and not row[1] for row in rows)


def test_an_answer_and_a_listing_outlive_their_model():
    model = tsat.load(EXAMPLES / "party.tsat")
    answer, listing = model.solve(assume=["bob"]), model.solutions()
    del model
    gc.collect()
    assert answer.conflict.steps[-1].kind == "clash" and "Ann's birthday" in str(answer)
    assert next(listing).solution["ann"]


def test_a_notebook_gets_the_page_and_names_stay_text():
    model = tsat.loads('var `<b>"`; `<b>"`')
    assert model.solve()._repr_html_().count("<") == 2 and "&lt;b&gt;" in model.forced()._repr_html_()


def test_bad_input_raises_with_its_place_in_pythons_words():
    with pytest.raises(tsat.Error, match='data={"n": …}') as raised:
        tsat.loads("var a\nparam n", name="a.tsat")
    [error] = pickle.loads(pickle.dumps(raised.value)).diagnostics
    assert (error.file, error.line, error.column, error.kind) == ("a.tsat", 2, 7, "usage")
    with pytest.raises(tsat.Error, match="may_open_files=True"):
        tsat.loads('include "other.tsat"')


@pytest.mark.parametrize("error, misuse", [
    (tsat.Error, lambda model: model.solve(assume=["nobody"])),
    (tsat.Error, lambda model: model.solve(assume=[0])),
    (tsat.Error, lambda model: model.solve(assume=[-2**31])),
    (tsat.Error, lambda model: model.why(99)),
    (tsat.Error, lambda model: model.solve(assume=["a", "!a"]).solution),
    (tsat.Error, lambda model: model.solve().conflict),
    (tsat.Error, lambda model: model.forced().to_string("csv")),
    (tsat.Error, lambda model: model.repair(keep="nothing")),
    (tsat.Error, lambda model: tsat.load("no such file")),
    (tsat.Error, lambda model: tsat.Builder().add_clauses([[1]])),
    (tsat.Error, lambda model: tsat.Builder().add_clauses(array.array("i", [1]))),
    (tsat.Error, lambda model: tsat.Builder().add_variables(2**40)),
    (tsat.Error, lambda model: [builder := tsat.Builder(), builder.build(), builder.build()]),
    (TypeError, lambda model: model.solve(assume={"a": False})),
    (TypeError, lambda model: model.solve(assume=[True])),
    (TypeError, lambda model: model.solve(assume=[2**40])),
    (TypeError, lambda model: model.why(None)),
    (TypeError, lambda model: tsat.loads(None)),
    (TypeError, lambda model: tsat.loads("param n", data={"n": object()})),
    (TypeError, lambda model: tsat.Builder().add_clauses([1, 2])),
    (TypeError, lambda model: tsat.Builder().add_clauses(array.array("d", [1, 0]))),
    (ValueError, lambda model: tsat.Builder().add_clauses([[1, 0, 2]])),
    (ValueError, lambda model: model.solve(time_limit=float("nan"))),
    (ValueError, lambda model: model.forced(time_limit=-1)),
    (ValueError, lambda model: model.lint(ignore=["ugly"])),
])
def test_misuse_raises_and_leaves_the_model_usable(error, misuse):
    model = tsat.loads("var a")
    with pytest.raises(error):
        misuse(model)
    assert model.solve(assume="a").solution == {"a": True}
