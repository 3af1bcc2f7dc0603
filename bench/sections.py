"""The benchmark's sections. Each prints a Markdown table. Arguments choose sections by name."""

import json
import os
import statistics
import sys
from pathlib import Path

import workloads
from answers import check_dimacs_answer, check_solution
from interfaces import editor, python
from measure import ROOT, WORK, Command, cap, heading, output_of, peer, race, row, seconds, times, tsat
from workloads import FAMILIES, MODELS, PUBLIC, SHAPES, formula


def verdict(path: Path, *more: object) -> Command:
    return tsat("solve", path, "--format", "dimacs", "--no-explain", *more)


def install(*packages: str) -> Command:
    return tsat("solve", PUBLIC.parent / "bench" / "packages.tsat", "--data", workloads.debian_index(), "-D", f"wanted={json.dumps(packages)}")


def beside_baseline(inputs: dict[str, Path]) -> None:
    heading(["input", "baseline", "tsat", "faster by", "on one thread"])
    ratios = []
    for name, path in inputs.items():
        # A run that follows the baseline finds memory cold, so both of tsat's do.
        base, ours, _, alone = race(peer("baseline", path), verdict(path), peer("baseline", path), verdict(path, "--threads", 1))
        assert base.code == ours.code == alone.code, name
        check_dimacs_answer(path, output_of(*verdict(path)))
        ratios.append((base.seconds / ours.seconds, base.seconds / alone.seconds))
        row(name, base, ours, *map(times, ratios[-1]))
    row("geometric mean", "", "", *(times(statistics.geometric_mean(column)) for column in zip(*ratios)))


def families() -> None:
    beside_baseline({family: formula(family) for family in FAMILIES})


def shapes() -> None:
    public = {path.name.split(".")[0]: workloads.unpacked(path) for path in sorted(PUBLIC.glob("library-checker/*.gz"))}
    beside_baseline({shape: formula(shape) for shape in SHAPES} | public)


def solvers() -> None:
    heading(["input", "tsat", "CaDiCaL", "faster by", "CryptoMiniSat", "faster by"])
    for family in FAMILIES:
        path = formula(family)
        ours, *others = race(verdict(path), ["cadical", "-q", path], ["cryptominisat5", "--verb", 0, path], rounds=3)
        assert all(other.code == ours.code for other in others), family
        row(family, ours, *(cell for other in others for cell in (other, times(other.seconds / ours.seconds))))


def explanations() -> None:
    heading(["input", "baseline's verdict", "tsat's explanation", "faster by", "over tsat's verdict"])
    for family in ("unsat", "bicycle"):
        baseline = peer("baseline", formula(family))
        base, bare, _, ours = race(baseline, verdict(formula(family)), baseline, tsat("solve", formula(family)))
        row(family, base, ours, times(base.seconds / ours.seconds), times(ours.seconds / bare.seconds))

    ours_total = theirs_total = 0
    for seed in range(300):
        variables = 10 + seed * 97 % 291
        count = variables * (2 + seed % 3)
        path = workloads.from_lines(f"small-{seed}.cnf", workloads.dimacs_lines(variables, count, workloads.random_clauses(variables, count, seed)))
        answer = json.loads(output_of(*tsat("solve", path, "--format", "json")))
        if "conflict" in answer:
            ours_total += len(answer["conflict"]["constraints"])
            theirs_total += sum(line.startswith("v ") and line != "v 0" for line in output_of("picomus", path).splitlines())
    heading(["clauses cited in all", "picomus", "tsat", "ratio"])
    row("300 random formulas", theirs_total, ours_total, times(ours_total / theirs_total))


def language() -> None:
    heading(["model", "peer", "its cost", "tsat", "faster by"])
    for name, size in {"board": 1000, "labels": 700, "slots": 100_000}.items():
        other, ours = race(["clingo", MODELS / f"{name}.lp", "-c", f"n={size}"], tsat("solve", MODELS / f"{name}.tsat", "-D", f"n={size}"))
        assert (other.code, ours.code) == (10, 0), name
        check_solution(MODELS / f"{name}.tsat", "-D", f"n={size}")
        row(f"{name}, n = {size:,}", "clingo", other, ours, times(other.seconds / ours.seconds))
    source, clauses = workloads.flat_pair(1_000_000)
    other, ours = race(peer("baseline", clauses), tsat("solve", source))
    check_dimacs_answer(clauses, output_of(*tsat("solve", source, "--format", "dimacs")))
    row("1,000,000 names, 2,000,000 rules", "baseline, on DIMACS", other, ours, times(other.seconds / ours.seconds))
    for form in ("text", "json"):
        other, ours = race(["clingo", MODELS / "path.lp", "-c", "n=29", 0], tsat("solve", MODELS / "path.tsat", "--all", "--format", form))
        row(f"all 1,346,269 solutions, as {form}", "clingo", other, ours, times(other.seconds / ours.seconds))
    tiny = workloads.from_lines("tiny.tsat", ["var a, b", "a -> b", "a"]), workloads.from_lines("tiny.cnf", ["p cnf 2 2", "-1 2 0", "1 0"])
    other, ours = race(["cadical", "-q", tiny[1]], tsat("solve", tiny[0]), rounds=500, weigh=False)
    row("three lines", "CaDiCaL", seconds(other.seconds), seconds(ours.seconds), times(other.seconds / ours.seconds))


def puzzles() -> None:
    heading(["Katu input", "reading it with scanf", "tsat katu", "faster by"])
    for name, path in {"1,000 variables, 1,000,000 lines": workloads.katu(1, 1000, 1_000_000),
                       "10,000 cases of 4 lines": workloads.katu(10_000, 4, 4),
                       "100,000 cases of 4 lines": workloads.katu(100_000, 4, 4)}.items():
        other, ours = race(peer("scanf_katu"), tsat("katu"), stdin=path)
        row(name, other, ours, times(other.seconds / ours.seconds))
    heading(["laser grid", "500 × 500", "5,000 × 5,000", "time for each cell"])
    for kind in ("random", "rooms", "maze"):
        small, large = race(*(tsat("laser", workloads.laser(kind, side)) for side in (500, 5000)))
        row(kind, small, large, times(large.seconds / small.seconds / 100))


def dead_features(path: Path) -> list[str]:
    forced = json.loads(output_of(*tsat("forced", path, "--format", "json")))["forced"]
    return [f"`{name}`" for name, value in forced.items() if not value]


def wide() -> None:
    if not PUBLIC.exists():
        print("\nSkipped: there are no public files in ../shared/data.")
        return
    heading(["input", "peer", "its time", "tsat", "faster by"])

    def compare(name: str, other_name: str, other: float, ours: float) -> None:
        row(name, other_name, seconds(other), seconds(ours), times(other / ours))

    rows = [line.split("\t") for line in (PUBLIC / "expected.tsv").read_text().splitlines()]
    minimising = []
    for file, answer, *_ in (fields for fields in rows if fields[2] == "no"):
        path = workloads.unpacked(PUBLIC / file)
        other, ours = race(["cadical", "-q", "-f", path], verdict(path))
        assert ours.code == (20 if answer == "UNSAT" else 10), file
        check_dimacs_answer(path, output_of(*verdict(path)))
        if other.seconds > 0.02:
            compare(f"{path.stem}: verdict", "CaDiCaL", other.seconds, ours.seconds)
        if answer == "UNSAT":
            minimising.append([cost.seconds for cost in race(["picomus", path], tsat("solve", path))])
    compare("unsatisfiable SATLIB files: conflicts", "picomus", *map(sum, zip(*minimising)))

    for name in ("automotive01", "automotive2", "linux"):
        path = PUBLIC / "feature-models" / f"{name}.dimacs"
        plain, *dead = race(tsat("solve", path), *(tsat("solve", path, "--assume", feature) for feature in dead_features(path)), rounds=3)
        compare(f"{name}: the slowest of {len(dead)} dead features", "tsat's plain solve", plain.seconds, max(cost.seconds for cost in dead))
        other, ours = race(peer("usual_forced", path), tsat("forced", path))
        compare(f"{name}: `forced`", "a CaDiCaL call for each", other.seconds, ours.seconds)


def features() -> None:
    trees = PUBLIC / "feature-trees"
    if not trees.exists():
        print("\nSkipped: there are no public files in ../shared/data.")
        return
    heading(["model", "a CaDiCaL call for each", "`lint --no-explain`", "faster by", "with every reason", "added time"])
    for path in sorted(trees.glob("*.xml")):
        bare, whole = tsat("lint", path, "--no-explain", "--format", "json"), tsat("lint", path, "--format", "json")
        kinds = [finding["kind"] for finding in json.loads(output_of(*bare))["findings"]]
        assert output_of(*peer("usual_lint", path)).split() == [str(kinds.count(kind)) for kind in ("dead", "false_optional", "redundant")]
        other, ours, explained = (cost.seconds for cost in race(peer("usual_lint", path), bare, whole, weigh=False))
        row(path.stem, seconds(other), seconds(ours), times(other / ours), seconds(explained), times(max(0, explained - ours) / ours))
    heading(["`solve`", "as DIMACS", "as UVL", "faster by"])
    export, tree = race(tsat("solve", PUBLIC / "feature-models" / "automotive2.dimacs"), tsat("solve", trees / "automotive2.uvl"))
    row("automotive2", export, tree, times(export.seconds / tree.seconds))


def plans() -> None:
    heading(["model", "verdict", "whole answer"])
    different = workloads.from_lines("different.tsat", ["var x[1..101] in 1..100", "all_different(x)"])
    cycle = workloads.from_lines("cycle.tsat", ["var a, b in 1..100000", "a + 3 <= b", "b + 3 <= a"])
    models: dict[str, Command] = {"201 talks for 200 slots": [MODELS / "talks.tsat"],
                                  "`all_different` of 101 over 100 values": [different],
                                  "64 large lectures of 150 for 60 periods": [MODELS / "lectures.tsat"],
                                  "a cycle of differences over 1..100,000": [cycle],
                                  "a plan of 1,000 tasks": [MODELS / "plan.tsat"],
                                  "the same, late": [MODELS / "plan.tsat", "-D", "deadline=900"]}
    for name, arguments in models.items():
        row(name, *race(tsat("solve", *arguments, "--no-explain"), tsat("solve", *arguments), rounds=3))


def wards() -> None:
    with_ortools = os.environ.get("ORTOOLS_PYTHON")
    if not with_ortools or not PUBLIC.exists():
        print("\nSkipped: it needs ../shared, and ORTOOLS_PYTHON set to a Python that has OR-Tools.")
        return
    heading(["ward", "CP-SAT's verdict", "tsat's verdict", "faster by", "tsat's conflict", "faster by"])
    ratios = []
    for ward in (5, 6, 7, 8, 11, 16, 19):
        data = PUBLIC / "wards" / f"ward{ward}.json"
        solve = tsat("solve", PUBLIC.parent / "bench" / "ward.tsat", "--data", data, "-D", "must_cover=true")
        other, *ours = race([with_ortools, PUBLIC.parent / "bench" / "ward_cpsat.py", data, "cover", 15], [*solve, "--no-explain"], solve, rounds=3)
        ratios.append([other.seconds / cost.seconds for cost in ours])
        row(ward, seconds(other.seconds), *(cell for cost in ours for cell in (seconds(cost.seconds), times(other.seconds / cost.seconds))))
    row("geometric mean", "", *(cell for column in zip(*ratios) for cell in ("", times(statistics.geometric_mean(column)))))


def score(answer: str) -> tuple[int, bool]:
    parsed = json.loads(answer)
    return parsed["objectives"][0]["value"], parsed["optimal"]


def optima() -> None:
    with_ortools = os.environ.get("ORTOOLS_PYTHON")
    if not with_ortools or not PUBLIC.exists():
        print("\nSkipped: it needs ../shared, and ORTOOLS_PYTHON set to a Python that has OR-Tools.")
        return
    models = PUBLIC.parent / "bench"
    heading(["problem", "peer", "its time", "tsat", "slower by"])
    knapsack = PUBLIC / "knapsack" / "mknap1-6.json"
    solve = tsat("solve", models / "budget.tsat", "--data", knapsack, "--format", "json")
    assert score(output_of(*solve)) == (16_537, True)
    other, ours = race(["cbc", workloads.knapsack_lp(knapsack), "solve"], solve, rounds=21, weigh=False)
    row("mknap1-6", "`cbc`", seconds(other.seconds), seconds(ours.seconds), times(ours.seconds / other.seconds))
    ratios = []
    for path in sorted(PUBLIC.glob("job-shops/*.json")):
        runs = [output_of(with_ortools, ROOT / "bench" / "job_shop_cpsat.py", path).split() for _ in range(3)]
        theirs = statistics.median(float(run[1]) for run in runs)
        solve = tsat("solve", models / "job_shop.tsat", "--data", path, "--format", "json")
        assert score(output_of(*solve)) == (int(runs[0][2]), True), path
        ours = race(solve, rounds=3)[0]
        ratios.append(ours.seconds / theirs)
        row(path.stem, "CP-SAT", seconds(theirs), ours, times(ratios[-1]))
    row("job shops, geometric mean", "", "", "", times(statistics.geometric_mean(ratios)))

    plain = install("gnome")
    other, ours = race(plain, [*plain, workloads.from_lines("fewest.tsat", ["minimize count(install)"])], rounds=3)
    row("the fewest packages for `gnome`", "a plain solve", seconds(other.seconds), seconds(ours.seconds), times(ours.seconds / other.seconds))

    heading(["ward, in 20 s", "published best", "CP-SAT", "tsat"])
    costs = []
    for ward, best in enumerate((607, 828, 1001, 1716, 1143, 1950, 1056, 1308), start=1):
        data = PUBLIC / "wards" / f"ward{ward}.json"
        status, _, their_cost = output_of(with_ortools, models / "ward_cpsat.py", data, "cost", 20).split()
        answer = output_of(*tsat("solve", models / "ward.tsat", "--data", data, "--time-limit", 20, "--format", "json"))
        (WORK / data.name).write_text(answer)
        cost, is_proved = score(answer)
        their_words = "no solution"
        if their_cost != "-":
            costs.append((int(their_cost) / best, cost / best))
            their_words = f"{int(their_cost):,}" + (", proved" if status == "OPTIMAL" else "")
        row(ward, f"{best:,}", their_words, f"{cost:,}" + (", proved" if is_proved else ""))
    row("geometric mean, where both have one", "1×", *(times(statistics.geometric_mean(column)) for column in zip(*costs)))

    heading(["replanning", "tsat"])
    plan = json.loads((WORK / "ward5.json").read_text())["solution"]["shift"]
    sick = [f'shift["{name}", {day}] == "off"' for name, days in plan.items() for day in days if days[day] != "off"][40:220:60]
    replan = tsat("solve", models / "ward.tsat", "--data", PUBLIC / "wards" / "ward5.json", "--near", WORK / "ward5.json", "--assume", " & ".join(sick))
    row("ward 5 after three sick days: the fewest changes, and then the least cost", seconds(race(replan)[0].seconds))


def questions() -> None:
    heading(["input", "baseline's verdict", "`forced`", "faster by", "`why`", "faster by"])
    for family in FAMILIES:
        path = formula(family)
        forced = json.loads(output_of(*tsat("forced", path, "--no-explain", "--format", "json"))).get("forced") or {"x1": False}
        name, value = next(iter(forced.items()))
        base, *ours = race(peer("baseline", path), tsat("forced", path), tsat("why", ("" if value else "!") + name, path), rounds=3)
        row(family, seconds(base.seconds), *(cell for cost in ours for cell in (seconds(cost.seconds), times(base.seconds / cost.seconds))))

    heading(["question", "plain solve", "the question", "slower by"])
    for family in ("sparse", "planted", "chain", "grid"):
        path = formula(family, 1_000_000)
        plain, ours_too = race(tsat("solve", path), tsat("solve", path, workloads.wishes(1_000_000, 100_000)))
        row(f"100,000 wishes on {family}", plain, ours_too, times(ours_too.seconds / plain.seconds))
    plain, ours_too = race(tsat("solve", formula("faults")), tsat("repair", formula("faults")))
    row("repair of 1,000 conflicts among 1,000,000 clauses", plain, ours_too, times(ours_too.seconds / plain.seconds))


def library() -> None:
    runs = [dict(line.split() for line in output_of(*peer("library", formula("sparse", 1_000_000))).splitlines()) for _ in range(3)]
    spent = {name: statistics.median(float(run[name]) for run in runs) for name in runs[0]}
    heading(["on sparse, 1,000,000 variables", "peer", "its time", "tsat", "faster by"])
    for name, other_name, other, ours in [("50 solves under 10 assumptions each", "CaDiCaL's interface", spent["cadical"], spent["tsat"]),
                                          ("`add_clause` for each clause", "`add_file`", spent["read"], spent["add"])]:
        row(name, other_name, seconds(other), seconds(ours), times(other / ours))


GROWTH_COLUMNS = ["work", "usual size", "ten times that", "time for each clause", "memory for each clause"]


def grow(name: str, usual: Command, large: Command) -> None:
    small, big = race(usual, large, rounds=3)
    row(name, small, big, times(big.seconds / small.seconds / 10), times(big.mebibytes / small.mebibytes / 10))


def cliffs() -> None:
    heading(GROWTH_COLUMNS)
    for command, model, size in [("forced", "failing", 10_000), ("solve", "failing_wishes", 10_000), ("forced", "count", 2000),
                                 ("forced", "stock", 300), ("repair", "clashes", 1000), ("solve", "wide_chain", 20_000)]:
        grow(f"`{command}` on {model}, n = {size:,}", *(tsat(command, MODELS / f"{model}.tsat", "-D", f"n={n}") for n in (size, 10 * size)))
    if PUBLIC.exists():
        heading(["Debian's index", "reading it with Python's `json`", "tsat", "faster by"])
        other, ours = race([sys.executable, "-c", "import json, sys; json.load(open(sys.argv[1]))", workloads.debian_index()], install("postfix", "exim4"))
        assert ours.code == 1
        row("the conflict of `postfix` and `exim4`", other, ours, times(other.seconds / ours.seconds))


def scale() -> None:
    heading(GROWTH_COLUMNS)
    for family, size in FAMILIES.items():
        grow(family, verdict(formula(family)), verdict(formula(family, 10 * size)))
    row("planted, 100,000,000 clauses", "", race(verdict(formula("planted", 20_000_000)), rounds=1)[0], "", "")


def formats() -> None:
    heading(GROWTH_COLUMNS)
    grow("flat `.tsat`", *(tsat("solve", workloads.flat_pair(size)[0]) for size in (1_000_000, 10_000_000)))
    for form in ("text", "json", "dimacs", "tsat", "html"):
        grow(f"board, as {form}", *(tsat("solve", MODELS / "board.tsat", "-D", f"n={n}", "--format", form) for n in (1000, 3162)))
    for form in ("dimacs", "tsat", "dot"):
        grow(f"`compile` board, as {form}", *(tsat("compile", MODELS / "board.tsat", "-D", f"n={n}", "--format", form) for n in (316, 1000)))
    for form in ("text", "json", "tsat", "dot", "html"):
        grow(f"bicycle's conflict, as {form}", *(tsat("solve", formula("bicycle", n), "--format", form) for n in (2_000_000, 20_000_000)))
    one_hot = workloads.from_lines("one_hot.tsat", ["param n", "var x[1..n]", "at_most_one(x)", "x[1]", "x[n]"])
    grow("a conflict through `at_most_one`", *(tsat("solve", one_hot, "-D", f"n={n}") for n in (1_000_000, 10_000_000)))
    grow("Katu", *(tsat("katu", workloads.katu(1, 1000, lines)) for lines in (1_000_000, 10_000_000)))
    grow("laser", *(tsat("laser", workloads.laser("rooms", side)) for side in (1581, 5000)))


SECTIONS = [families, shapes, solvers, explanations, language, puzzles, wide, features, plans, wards, optima,
            questions, library, python, editor, cliffs, scale, formats]

if __name__ == "__main__":
    by_name = {section.__name__: section for section in SECTIONS}
    if not set(sys.argv[1:]) <= set(by_name):
        raise SystemExit(f"usage: bench/run [{' | '.join(by_name)}]…")
    WORK.mkdir(exist_ok=True)
    cap()
    for chosen in sys.argv[1:] or by_name:
        print(f"\n## {chosen}")
        by_name[chosen]()
