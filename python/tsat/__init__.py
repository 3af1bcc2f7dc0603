"""Solve constraints, and learn why when they clash.

>>> import tsat
>>> model = tsat.loads("var a, b; a -> b")
>>> model.solve(assume=["a"]).solution
{'a': True, 'b': True}
"""

from . import _core
from .answer import Answer
from .builder import Builder, load, loads
from .errors import Diagnostic, Error
from .model import Model, Size
from .records import Breach, Change, Conflict, Constraint, Drop, Finding, Objective, Refusal, Setting, Step

__version__ = _core.version
__all__ = [
    "Answer", "Breach", "Builder", "Change", "Conflict", "Constraint", "Diagnostic", "Drop", "Error", "Finding",
    "Model", "Objective", "Refusal", "Setting", "Size", "Step", "load", "loads",
]
