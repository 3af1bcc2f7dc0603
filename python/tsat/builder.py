"""From files, texts and clauses to a model."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from . import _core
from .data import Configuration, Path, configuration_file, json_file, path_file
from .errors import choose
from .model import Model

Data = Mapping[str, Any] | Path


class Builder:
    """Gathers inputs, in order, into one model. After an error in an input it is of no further use.

    `time_limit` runs from now, and ends in `TimeoutError`. `max_size` bounds the variables, clauses and
    loop passes. `threads` is the most that the model will use, and 0 is one for each core.
    """

    def __init__(self, *, time_limit: float | None = None, max_size: int = _core.default_max_size, threads: int = 0) -> None:
        self._core = _core.Builder(time_limit, max_size, threads)

    def add_data(self, data: Data) -> None:
        """Sets parameters, before the inputs that declare them, from a dict or from a CSV or JSON file.

        A value may be a list, a dict, a table with `to_dict("records")`, or the `pathlib.Path` of a file.
        """
        if not isinstance(data, Mapping):
            self._core.add_data(path_file(data), "")
            return
        self._core.add_data(json_file("<data>", {name: value for name, value in data.items() if not isinstance(value, os.PathLike)}), "")
        for name, value in data.items():
            if isinstance(value, os.PathLike):
                self._core.add_data(path_file(value), name)

    def add_file(self, path: Path, *, kind: str = "automatic", case: int | None = None, relaxed: bool = False) -> None:
        """`kind` is "tsat", "dimacs", "uvl", "featureide", "katu" or "laser", if the name does not tell."""
        self._core.add(path_file(path), choose(_core.InputKind.__members__, kind), case, relaxed, True)

    def add_text(self, text: str, *, name: str = "<text>", kind: str = "automatic", case: int | None = None, relaxed: bool = False,
                 may_open_files: bool = False) -> None:
        """`name` stands for the file in messages. The text opens no file unless it may."""
        if not isinstance(text, str):
            raise TypeError(f"a model's text is a str, and not {type(text).__name__}")
        self._core.add((os.fsencode(name), text), choose(_core.InputKind.__members__, kind), case, relaxed, may_open_files)

    def add_given(self, configuration: Configuration) -> None:
        """Fixes some variables, after the inputs that declare them."""
        self._core.add_given(configuration_file("<given>", configuration))

    def add_variable(self, name: str) -> int:
        """Returns its number. Minus that is its negation."""
        return self._core.add_variable(name)

    def add_variables(self, count: int) -> int:
        """Adds variables that are named `x` and their number, and returns the first."""
        return self._core.add_variables(count)

    def add_clause(self, literals: Iterable[int], label: str = "") -> None:
        """At least one of the literals must hold."""
        self._core.add_clause(list(literals), label)

    def add_clauses(self, clauses: Iterable[Iterable[int]] | Iterable[int]) -> None:
        """Takes lists of literals, or a buffer of integers: a row for each clause, or flat with a 0 after each."""
        self._core.add_clauses(clauses)

    def build(self) -> Model:
        """Ends the builder's use. A key of the data that nothing uses gives a warning."""
        return _build(self, None)


def _build(builder: Builder, given: Configuration | None) -> Model:
    if given is not None:
        builder.add_given(given)
    core = builder._core.build()
    for warning in core.warnings():
        warnings.warn(warning.text.rstrip(), stacklevel=3)
    return Model(core)


def load(path: Path, *more: Path, data: Data | None = None, given: Configuration | None = None, kind: str = "automatic",
         time_limit: float | None = None) -> Model:
    """Compiles some files into one model. `data` sets parameters, and `given` fixes variables."""
    builder = Builder(time_limit=time_limit)
    builder.add_data({} if data is None else data)
    for each in (path, *more):
        builder.add_file(each, kind=kind)
    return _build(builder, given)


def loads(text: str, *, data: Data | None = None, given: Configuration | None = None, kind: str = "automatic", name: str = "<text>",
          may_open_files: bool = False, time_limit: float | None = None) -> Model:
    """The same for a text, which opens no file unless it may."""
    builder = Builder(time_limit=time_limit)
    builder.add_data({} if data is None else data)
    builder.add_text(text, name=name, kind=kind, may_open_files=may_open_files)
    return _build(builder, given)
