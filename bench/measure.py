"""Runs commands side by side, under caps on time and memory, and prints tables."""

import os
import resource
import statistics
import subprocess
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
WORK = BUILD / "workloads"
CPU_SECONDS = 300
MEMORY_BYTES = 12 << 30
VERDICTS = (0, 1, 10, 20, 30)

Command = Sequence[object]


@dataclass
class Cost:
    seconds: float
    mebibytes: float
    code: int

    def __str__(self) -> str:
        return f"{seconds(self.seconds)}, {self.mebibytes:,.0f} MiB"


def seconds(value: float) -> str:
    return f"{value * 1000:.3g} ms" if value < 0.9995 else f"{value:.3g} s"


def times(ratio: float) -> str:
    return f"{ratio:.2f}×" if ratio < 2 else f"{ratio:.1f}×" if ratio < 100 else f"{ratio:,.0f}×"


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def run_once(command: Command, stdin: Path | None = None, weigh: bool = True) -> Cost:
    """Whole-process wall time. GNU time gives a peak memory that does not count this process's."""
    memory = WORK / "memory"
    words = [str(word) for word in command]
    wrapper = ["time", "-q", "-f", "%M", "-o", str(memory)] if weigh else []
    with open(stdin or os.devnull, "rb") as source:
        start = time.perf_counter()
        code = subprocess.call(wrapper + words, stdin=source, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        elapsed = time.perf_counter() - start
    if code not in VERDICTS:
        raise SystemExit(f"{' '.join(words)} exited with {code}")
    return Cost(elapsed, int(memory.read_text()) / 1024 if weigh else 0, code)


def race(*commands: Command, rounds: int = 5, stdin: Path | None = None, weigh: bool = True) -> list[Cost]:
    """The median of each command. They take turns, so that noise falls on all alike."""
    runs: list[list[Cost]] = [[] for _ in commands]
    for _ in range(rounds):
        for command, costs in zip(commands, runs):
            if sum(cost.seconds for cost in costs) < 5:
                costs.append(run_once(command, stdin, weigh))
    return [Cost(statistics.median(cost.seconds for cost in costs), max(cost.mebibytes for cost in costs), costs[0].code)
            for costs in runs]


def output_of(*command: object, stdin: str | None = None) -> str:
    return subprocess.run([str(word) for word in command], input=stdin, capture_output=True, text=True, check=False).stdout


def tsat(*arguments: object) -> Command:
    return [BUILD / "tsat", *arguments]


def peer(name: str, *arguments: object) -> Command:
    return [BUILD / "bench" / name, *arguments]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(columns: Iterable[str]) -> None:
    names = list(columns)
    print()
    row(*names)
    print("|" + "---|" * len(names))
