"""The sections on Python and on the editor."""

import random
import statistics
import sys
import time
from collections.abc import Callable

from measure import BUILD, ROOT, WORK, heading, race, row, seconds, times
from measure import tsat as command
from workloads import PUBLIC, from_lines

sys.path += [str(BUILD / "python"), str(ROOT / "tests" / "editor")]


def timed(ask: Callable[[list[int]], bool], questions: list[list[int]]) -> tuple[float, list[bool]]:
    start = time.perf_counter()
    verdicts = [ask(question) for question in questions]
    return time.perf_counter() - start, verdicts


def python() -> None:
    import pycryptosat  # type: ignore[import]
    import tsat

    heading(["1,000 questions", "with a solution", "pycryptosat", "tsat", "faster by", "as formulas", "faster by"])
    for path in (path for name in ("automotive01", "automotive2", "linux") for path in PUBLIC.glob(f"feature-models/{name}.dimacs")):
        lines = [line.split() for line in path.read_text().splitlines()]
        names = {int(words[1].rstrip("$")): words[2] for words in lines if words[0] == "c"}
        chance = random.Random(1)
        questions = [[chance.choice((1, -1)) * v for v in chance.sample(sorted(names), chance.randint(2, 5))] for _ in range(1000)]
        solver = pycryptosat.Solver()
        solver.add_clauses([int(word) for word in words[:-1]] for words in lines if words[0] not in "cp")
        model, fresh = tsat.load(path), tsat.load(path)
        theirs, expected = timed(lambda literals: bool(solver.solve(literals)[0]), questions)
        ours, verdicts = timed(lambda literals: bool(model.solve(assume=literals)), questions)
        spelled, again = timed(lambda literals: bool(fresh.solve(assume=[f"{'!' * (x < 0)}x{abs(x)}" for x in literals])), questions)
        assert verdicts == again == expected, path
        row(path.stem, sum(expected), seconds(theirs), seconds(ours), times(theirs / ours), seconds(spelled), times(theirs / spelled))


def editor() -> None:
    from client import Client

    chance = random.Random(1)
    lines = [f"var option_{i}" for i in range(1000)]
    lines += ['"Rule {}": option_{} & option_{} -> option_{}'.format(i, *chance.sample(range(1000), 3)) for i in range(3997)]
    lines += ["var at[1..14, 1..13], z", "for p in 1..14 { any(at[p]) }",  # the solve never ends
              "for h in 1..13, p in 1..14, q in 1..p - 1, v in [z, !z] { !at[p, h] | !at[q, h] | v }"]
    path = from_lines("edited.tsat", lines)
    text = path.read_text()
    client = Client(BUILD / "tsat", WORK)
    client.open(path.name, text)
    heading(["error in 5,000 lines, during a solve", "`tsat check`", "from the edit to its mark", "ratio"])
    for code, line in {"syntax": "z => z", "name": "optoin_1", "value": "z + [1]"}.items():
        delays = []
        for _ in range(21):
            client.marks_with(path.name, [], client.change(path.name, text))
            time.sleep(0.1)
            start = time.perf_counter()
            client.marks_with(path.name, [code], client.change(path.name, text + line))
            delays.append(time.perf_counter() - start)
        check = race(command("check", path), rounds=21, weigh=False)[0].seconds
        row(code, seconds(check), seconds(statistics.median(delays)), times(statistics.median(delays) / check))
    client.close()
