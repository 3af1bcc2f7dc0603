"""What a question found."""

import html
import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from . import _core, records
from .errors import Error, choose, misuse
from .records import Breach, Change, Conflict, Constraint, Drop, Finding, Objective, Refusal

Shapes = Mapping[str, Sequence[bool]]

_STATUS_NAMES = list(_core.Status.__members__)


def _with_integer_indices(part: Any, are_integers: Sequence[bool]) -> Any:
    if not any(are_integers):
        return part
    inner = are_integers[1:]
    values = (_with_integer_indices(value, inner) for value in part.values()) if any(inner) else part.values()
    return dict(zip(map(int, part) if are_integers[0] else part, values))


class Answer:
    """It is true where the command would exit with 0, and it outlives its model.

    Its parts are worked out when they are first read, so the status alone costs least.
    """

    def __init__(self, core: _core.Answer, shapes: Shapes, time_limit: float | None, document: str | None = None) -> None:
        self._core = core
        self._shapes = shapes
        self._time_limit = time_limit
        self._document = document

    @property
    def status(self) -> str:
        """As in the command's JSON: "satisfiable", "unsatisfiable", "unknown" and so on."""
        return _STATUS_NAMES[self._core.status()]

    @cached_property
    def solution(self) -> dict[str, Any]:
        """Each variable's value, with arrays nested by index. Raises `Error` if there is none."""
        return self._values(self._needed("solution"))

    @cached_property
    def shown(self) -> dict[str, Any]:
        """The values that `show` derives from the solution."""
        return self._values(self._json.get("shown", {}))

    @cached_property
    def conflict(self) -> Conflict:
        """The constraints that clash, or the reason that `why` found. Raises `Error` if there is none."""
        return records.read_conflict(self._json.get("reason") or self._needed("conflict"))

    @cached_property
    def forced(self) -> dict[str, Any]:
        """From `forced`, the values that all solutions share."""
        return self._values(self._needed("forced"))

    @cached_property
    def possible(self) -> dict[str, Any]:
        """From `forced`, the bounds or the strings of each other variable that has lost some."""
        return self._values(self._json.get("possible", {}))

    @property
    def optimal(self) -> bool:
        """From `solve` and `repair`, whether there is a solution, and none meets the goals better."""
        is_sought = self._document is None and self.status != "not_forced"
        return is_sought and bool(self._json.get("optimal", "solution" in self._json))

    @property
    def objectives(self) -> list[Objective]:
        """Each objective's value and bound."""
        return [records.read(Objective, item) for item in self._json.get("objectives", [])]

    @property
    def changes(self) -> list[Change]:
        """How the solution differs from the one that it was to stay near."""
        return [Change(item["variable"], item["from"], item["to"]) for item in self._json.get("changes", [])]

    @property
    def refused(self) -> list[Refusal]:
        """The wishes that the solution breaks."""
        return [records.read_refusal(item) for item in self._json.get("refused", [])]

    @property
    def undecided(self) -> list[Constraint]:
        """The wishes that a run which ran out of time had neither granted nor refused."""
        return records.read_constraints(self._json.get("undecided", []))

    @property
    def drops(self) -> list[Drop]:
        """From `repair`, what to give up."""
        return [Drop(records.read(Constraint, item["constraint"]), records.conflict_under("conflict", item)) for item in self._json.get("drop", [])]

    @property
    def broken(self) -> list[Breach]:
        """From `check`, the constraints that the configuration breaks."""
        return [records.read_breach(item) for item in self._json.get("broken", [])]

    @property
    def findings(self) -> list[Finding]:
        """From `lint`."""
        return [records.read(Finding, item, reason=records.conflict_under("reason", item)) for item in self._json.get("findings", [])]

    def to_string(self, format: str = "text", *, full: bool = False) -> str:
        """What the command prints with `--format`: "text", "json", "html", "csv", "dimacs", "tsat" or "dot"."""
        return self._core.write(choose(_core.Format.__members__, format), full, self._time_limit)

    def __bool__(self) -> bool:
        return self.status in ("satisfiable", "forced", "nothing_to_drop", "ok")

    def __str__(self) -> str:
        return self.to_string().rstrip("\n")

    def __repr__(self) -> str:
        return f"<tsat.Answer: {self.status}>"

    def _repr_html_(self) -> str:
        try:
            page = self.to_string("html")
        except Error:  # not every question has a page
            return f"<pre>{html.escape(str(self))}</pre>"
        return f'<iframe sandbox="allow-scripts" style="width: 100%; height: 36rem; border: 0" srcdoc="{html.escape(page)}"></iframe>'

    @cached_property
    def _json(self) -> dict[str, Any]:
        document: dict[str, Any] = json.loads(self._document or self.to_string("json"))
        return document

    def _needed(self, key: str) -> Any:
        if key not in self._json:
            hint = ": ask with explain=True" if (key, self.status) == ("conflict", "unsatisfiable") else ""
            raise misuse(f"this answer is {self.status!r}, and has no {key}{hint}")
        return self._json[key]

    def _values(self, values: dict[str, Any]) -> dict[str, Any]:
        return values | {name: _with_integer_indices(values[name], shape) for name, shape in self._shapes.items() if name in values}
