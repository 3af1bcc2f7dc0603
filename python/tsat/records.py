"""The parts of an answer. Their fields are the keys of the command's JSON."""

from dataclasses import dataclass, fields
from typing import Any, TypeVar

Value = bool | int | str
Record = TypeVar("Record")


@dataclass(frozen=True)
class Constraint:
    """A constraint as it was written. `bindings` are its loop values."""

    file: str
    line: int
    column: int
    text: str
    label: str | None
    bindings: dict[str, Any]
    clause: int | None
    note: str | None


@dataclass(frozen=True)
class Step:
    """`suppose`, `derive` or `clash`. `by` is a place in the conflict's constraints, or None for logic."""

    kind: str
    literal: str | None
    by: int | None
    premises: list[str]


@dataclass(frozen=True)
class Conflict:
    """Constraints that cannot all hold, or that force something, with either their steps or their sum."""

    minimal: bool
    constraints: list[Constraint]
    steps: list[Step] | None
    sum: dict[str, Any] | None
    scc: list[str]


@dataclass(frozen=True)
class Objective(Constraint):
    """No solution that meets the earlier goals as well is better than `bound`."""

    sense: str
    value: int
    bound: int


@dataclass(frozen=True)
class Refusal(Constraint):
    """A wish that was refused, with its weight or else with what stands against it."""

    weight: int | None
    against: list[Constraint]


@dataclass(frozen=True)
class Setting:
    """A variable's value in a configuration, and its line there if it has one."""

    variable: str
    value: Value
    line: int | None


@dataclass(frozen=True)
class Breach(Constraint):
    """A constraint that a configuration breaks, with the values that break it."""

    values: list[Setting]


@dataclass(frozen=True)
class Change:
    """A variable that differs from the solution that was to stay near."""

    variable: str
    old: Value
    new: Value


@dataclass(frozen=True)
class Drop:
    """A constraint that a repair gives up."""

    constraint: Constraint
    conflict: Conflict | None


@dataclass(frozen=True)
class Finding:
    """Something that the model's author hardly meant."""

    kind: str
    file: str
    line: int
    column: int
    subject: str
    message: str
    reason: Conflict | None


def read(kind: type[Record], item: dict[str, Any], **known: object) -> Record:
    """Takes each field that is not known from the key of its name."""
    record: Any = kind
    result: Record = record(**{field.name: item.get(field.name) for field in fields(record)} | known)
    return result


def read_constraints(items: list[dict[str, Any]]) -> list[Constraint]:
    return [read(Constraint, item) for item in items]


def read_conflict(item: dict[str, Any]) -> Conflict:
    steps = item["steps"] and [read(Step, step, premises=step.get("from", [])) for step in item["steps"]]
    return read(Conflict, item, constraints=read_constraints(item["constraints"]), steps=steps, scc=item.get("scc", []))


def conflict_under(key: str, item: dict[str, Any]) -> Conflict | None:
    return read_conflict(item[key]) if key in item else None


def read_breach(item: dict[str, Any]) -> Breach:
    return read(Breach, item, values=[read(Setting, each) for each in item["values"]])


def read_refusal(item: dict[str, Any]) -> Refusal:
    opponents = [each for key in ("constraints", "wishes", "objectives") for each in item.get("reason", {}).get(key, [])]
    return read(Refusal, item, against=read_constraints(opponents))
