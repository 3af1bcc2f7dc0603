"""The questions."""

import operator
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from . import _core
from .answer import Answer
from .data import Configuration, File, Path, configuration_file
from .errors import choose

Assumptions = str | Iterable[str | int]


class Size(NamedTuple):
    """A binary model has no clause of more than two literals, and is solved in linear time."""

    variables: int
    constraints: int
    clauses: int
    binary: bool


def _split(assume: Assumptions) -> tuple[list[int], list[str]]:
    if isinstance(assume, Mapping):  # whose keys alone would pass for formulas
        raise TypeError("assume takes formulas, such as ['a', '!b', 'n == 3'], and not a dict")
    literals: list[int] = []
    formulas: list[str] = []
    for each in [assume] if isinstance(assume, str) else assume:
        if isinstance(each, str):
            formulas.append(each)
        elif isinstance(each, bool) or not hasattr(each, "__index__"):
            raise TypeError(f"expected a formula, such as 'a & !b', or a variable's number, and not {type(each).__name__}")
        else:
            literals.append(operator.index(each))
    return literals, formulas


def _near(near: Configuration | None) -> File | None:
    return None if near is None else configuration_file("<near>", near)


class _Clock:
    """Shares one time limit among several calls."""

    def __init__(self, time_limit: float | None) -> None:
        self._limit = time_limit
        self._start = time.monotonic()

    def left(self) -> float | None:
        if self._limit is None or not self._limit >= 0:
            return self._limit
        return max(0.0, self._limit - (time.monotonic() - self._start))


class Model:
    """A compiled model, from `load`, `loads` or a `Builder`.

    Each question matches the command of its name. `assume` takes formulas, or variables' numbers, that
    hold for that question alone. After `time_limit` seconds it gives the best solution so far, or the status
    "unknown". Without `explain`, a verdict comes with no reasons.
    """

    def __init__(self, core: _core.Model) -> None:
        self._core = core
        self._shapes = core.arrays()

    @property
    def size(self) -> Size:
        """How many variables, constraints and clauses it has."""
        return Size(*self._core.size())

    def solve(self, *, assume: Assumptions = (), near: Configuration | None = None, explain: bool = True, time_limit: float | None = None) -> Answer:
        """The best solution, or the conflict. With `near`, it changes as little of that solution as it can."""
        literals, formulas = _split(assume)
        return Answer(self._core.solve(literals, formulas, _near(near), explain, time_limit), self._shapes, time_limit)

    def why(self, formula: str | int, *, assume: Assumptions = (), explain: bool = True, time_limit: float | None = None) -> Answer:
        """The reason that a formula must hold, or a solution in which it does not."""
        literals, formulas = _split([formula])
        goal: str | int = formulas[0] if formulas else literals[0]
        return self._ask(assume, time_limit, lambda model, left: model.why(goal, explain, left))

    def forced(self, *, assume: Assumptions = (), explain: bool = True, time_limit: float | None = None) -> Answer:
        """The values that all solutions share."""
        return self._ask(assume, time_limit, lambda model, left: model.forced(explain, left))

    def repair(self, *, assume: Assumptions = (), keep: Path | Iterable[Path] = (), fewest: bool = False, near: Configuration | None = None,
               explain: bool = True, time_limit: float | None = None) -> Answer:
        """What to drop so that the rest can hold. Each of `keep` is a file, "FILE:LINE", or a part of some labels."""
        kept = [os.fsencode(each) for each in ([keep] if isinstance(keep, (str, os.PathLike)) else keep)]
        return self._ask(assume, time_limit, lambda model, left: model.repair(kept, fewest, _near(near), explain, left))

    def check(self, solution: Configuration | None = None, *, assume: Assumptions = (), time_limit: float | None = None) -> Answer:
        """The constraints that a configuration breaks. With none, just the model's sizes."""
        file = None if solution is None else configuration_file("<solution>", solution)
        return self._ask(assume, time_limit, lambda model, left: model.check(file, left))

    def lint(self, *, assume: Assumptions = (), ignore: str | Iterable[str] = (), explain: bool = True, time_limit: float | None = None) -> Answer:
        """Dead features, redundant constraints and the like, but for the kinds to `ignore`."""
        kinds = [choose(_core.FindingKind.__members__, kind) for kind in ([ignore] if isinstance(ignore, str) else ignore)]
        return self._ask(assume, time_limit, lambda model, left: model.lint(kinds, explain, left))

    def solutions(self, *, assume: Assumptions = (), time_limit: float | None = None) -> Iterator[Answer]:
        """Every solution, as it is asked for. Raises `TimeoutError` if time runs out before the last."""
        clock = _Clock(time_limit)
        return self._list(self._assuming(assume, time_limit).solutions(), clock)

    def __repr__(self) -> str:
        return f"<tsat.Model: {self.size.variables:,} variables, {self.size.constraints:,} constraints>"

    def _list(self, listing: _core.Solutions, clock: _Clock) -> Iterator[Answer]:
        # It looks no further ahead than it has come, so the first few never wait for a hard search.
        count = 0
        while taken := listing.take(count // 2 + 1, clock.left()):
            count += len(taken)
            yield from (Answer(core, self._shapes, None, document) for core, document in taken)

    def _assuming(self, assume: Assumptions, time_limit: float | None) -> _core.Model:
        literals, formulas = _split(assume)
        return self._core.assuming(literals, formulas, time_limit) if literals or formulas else self._core

    def _ask(self, assume: Assumptions, time_limit: float | None, question: Callable[[_core.Model, float | None], _core.Answer]) -> Answer:
        clock = _Clock(time_limit)
        return Answer(question(self._assuming(assume, time_limit), clock.left()), self._shapes, time_limit)
