"""What bad input raises."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

Choice = TypeVar("Choice")


@dataclass(frozen=True)
class Diagnostic:
    """One error or warning. `text` is all of it, with the place underlined."""

    file: str
    line: int | None
    column: int | None
    kind: str
    message: str
    hint: str
    notes: list[str]
    text: str


class Error(Exception):
    """Bad input, a limit, or a question that an answer cannot answer."""

    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(diagnostic.text for diagnostic in self.diagnostics).rstrip()


def read_diagnostics(document: str, texts: list[str]) -> list[Diagnostic]:
    return [Diagnostic(**fields, text=text) for fields, text in zip(json.loads(document)["errors"], texts)]


def misuse(message: str) -> Error:
    return Error([Diagnostic("tsat", None, None, "usage", message, "", [], message)])


def choose(choices: Mapping[str, Choice], name: str) -> Choice:
    if name not in choices:
        raise ValueError(f"{name!r} is not one of {', '.join(choices)}")
    return choices[name]
