"""Python's values as the JSON that the library reads."""

import json
import math
import os
from collections.abc import Iterable, Mapping, Set
from typing import Any

from .answer import Answer

Path = str | os.PathLike[str]
Configuration = Mapping[str, Any] | Answer | Path
File = tuple[bytes, str | None]


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, float):  # a table's whole numbers turn to floats beside an empty cell
        return None if math.isnan(value) else int(value) if value.is_integer() else value
    if isinstance(value, Mapping):
        return {key if isinstance(key, tuple) else _plain(key): _plain(item) for key, item in value.items()}
    if hasattr(value, "_asdict"):  # a named tuple
        return _plain(value._asdict())
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if hasattr(value, "to_dict"):
        return _plain(value.to_dict("records"))
    if isinstance(value, Set):  # whose own order changes from run to run
        return sorted(_plain(item) for item in value)
    if isinstance(value, Iterable) and not isinstance(value, (bytes, bytearray)):
        return [_plain(item) for item in value]
    raise TypeError(f"tsat cannot take {type(value).__name__} as data: give numbers, strings, lists and dicts")


def json_file(name: str, value: Any) -> File:
    return name.encode(), json.dumps(_plain(value), allow_nan=False)


def path_file(path: Path) -> File:
    return os.fsencode(path), None


def configuration_file(name: str, configuration: Configuration) -> File:
    if isinstance(configuration, Answer):
        return json_file(name, configuration.solution)
    return json_file(name, configuration) if isinstance(configuration, Mapping) else path_file(configuration)
