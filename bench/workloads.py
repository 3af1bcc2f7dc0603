"""The inputs of the benchmark. Each is generated once, from a fixed seed, into build/workloads."""

import json
import random
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from measure import ROOT, WORK, output_of, peer

FAMILIES = {"sparse": 2_000_000, "unsat": 2_000_000, "planted": 1_000_000,
            "chain": 2_000_000, "bicycle": 2_000_000, "grid": 1_000_000}
SHAPES = ["hubs", "layers", "islands", "repeats", "traps", "onion", "links"]
MODELS = ROOT / "bench" / "models"
PUBLIC = ROOT.parent / "shared" / "data"


def made(name: str, make: Callable[[Path], object]) -> Path:
    path = WORK / name
    if not path.exists():
        make(WORK / "unfinished")
        (WORK / "unfinished").rename(path)
    return path


def from_command(name: str, *command: object) -> Path:
    def make(path: Path) -> None:
        with path.open("wb") as out:
            subprocess.run([str(word) for word in command], stdout=out, check=True)
    return made(name, make)


def from_lines(name: str, lines: Iterable[str]) -> Path:
    def make(path: Path) -> None:
        with path.open("w") as out:
            out.writelines(line + "\n" for line in lines)
    return made(name, make)


def formula(family: str, variables: int = 0, seed: int = 1) -> Path:
    size = variables or FAMILIES.get(family, 1_000_000)
    return from_command(f"{family}-{size}-{seed}.cnf", *peer("generate", family, size, seed))


def unpacked(path: Path) -> Path:
    tool = {".gz": "gzip", ".xz": "xz"}.get(path.suffix)
    return from_command(path.stem, tool, "-dc", path) if tool else path


def debian_index() -> Path:
    convert = PUBLIC.parent / "bench" / "apt_index.py"
    return made("packages.json", lambda path: path.write_text(output_of(sys.executable, convert, stdin=output_of("apt-cache", "dumpavail"))))


def random_clauses(variables: int, count: int, seed: int) -> Iterator[tuple[int, int]]:
    chance = random.Random(seed)
    for _ in range(count):
        a, b = (chance.randint(1, variables) * chance.choice((1, -1)) for _ in range(2))
        yield a, b


def dimacs_lines(variables: int, count: int, clauses: Iterable[tuple[int, int]]) -> Iterator[str]:
    yield f"p cnf {variables} {count}"
    yield from (f"{a} {b} 0" for a, b in clauses)


def flat_pair(variables: int) -> tuple[Path, Path]:
    """One satisfiable formula of two clauses a variable, as named `.tsat` and as DIMACS."""
    def clauses() -> Iterator[tuple[int, int]]:
        return ((abs(a) if abs(a) % 3 else -abs(a), b) for a, b in random_clauses(variables, 2 * variables, 1))

    def name(literal: int) -> str:
        return f"{'!' if literal < 0 else ''}opt_{abs(literal)}"

    def lines() -> Iterator[str]:
        yield from (f"var opt_{v}" for v in range(1, variables + 1))
        yield from (f"{name(-a)} -> {name(b)}" if a < 0 else f"{name(a)} | {name(b)}" for a, b in clauses())
    return (from_lines(f"flat-{variables}.tsat", lines()),
            from_lines(f"flat-{variables}.cnf", dimacs_lines(variables, 2 * variables, clauses())))


def katu(cases: int, variables: int, lines: int) -> Path:
    """Satisfiable cases, so that no solver can stop early."""
    def text() -> Iterator[str]:
        chance = random.Random(1)
        for _ in range(cases):
            values = [chance.getrandbits(1) for _ in range(variables)]
            yield f"{variables} {lines}"
            for _ in range(lines):
                a, b = chance.randrange(variables), chance.randrange(variables)
                x, y = values[a], values[b]
                yield f"{a} {b} " + chance.choice((f"{x & y} AND", f"{x | y} OR", f"{x ^ y} XOR"))
    return from_lines(f"{cases}-{variables}-{lines}.katu", text())


def laser(kind: str, side: int) -> Path:
    def row(r: int, chance: random.Random) -> str:
        if kind == "maze":  # one beam that winds through every row
            start = "-" if r == 0 else "\\" if r % 2 == 0 else "/"
            return start + "." * (side - 2) + ("\\" if r % 2 == 0 else "/")
        if kind == "rooms":  # a shooter in each room of two by two, with two cells to light
            return "#" * side if r % 3 == 2 else (("|.#" if r % 3 == 0 else ".-#") * side)[:side // 3 * 3].ljust(side, "#")
        return "".join(chance.choices(".#/\\-|", (12, 2, 2, 2, 1, 1), k=side))
    chance = random.Random(1)
    return from_lines(f"{kind}-{side}.laser", (row(r, chance) for r in range(side)))


def wishes(variables: int, count: int) -> Path:
    chance = random.Random(1)
    return from_lines(f"wishes-{count}.tsat",
                      (f"prefer {chance.choice(('', '!'))}x{chance.randint(1, variables)}" for _ in range(count)))


def knapsack_lp(path: Path) -> Path:
    """The data of budget.tsat in the LP format."""
    data = json.loads(path.read_text())

    def total(factors: list[int]) -> str:
        return "\n + ".join(f"{factor} x{i}" for i, factor in enumerate(factors))

    rows = [f"{total(costs)} <= {budget}" for costs, budget in zip(data["costs"], data["budgets"])]
    items = [f"x{i}" for i in range(len(data["values"]))]
    return from_lines(f"{path.stem}.lp", ["Maximize", total(data["values"]), "Subject To", *rows, "Binaries", *items, "End"])
