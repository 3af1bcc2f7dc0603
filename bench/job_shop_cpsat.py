"""The peer for job_shop.tsat: the same pairwise model in OR-Tools CP-SAT.

Usage: job_shop_cpsat.py DATA.json
It prints the status, the solver's own seconds and the length of the schedule.
"""

import itertools
import json
import sys
from pathlib import Path

from ortools.sat.python import cp_model  # type: ignore[import]

data = json.loads(Path(sys.argv[1]).read_text())
model = cp_model.CpModel()
finish = model.NewIntVar(0, data["horizon"], "")
on_machine: dict[int, list[tuple[cp_model.IntVar, int]]] = {}
for job in data["jobs"]:
    ready = 0
    for machine, duration in job:
        start = model.NewIntVar(0, data["horizon"], "")
        model.Add(ready <= start)
        ready = start + duration
        on_machine.setdefault(machine, []).append((start, duration))
    model.Add(ready <= finish)
for steps in on_machine.values():
    for (a, a_takes), (b, b_takes) in itertools.combinations(steps, 2):
        a_is_first = model.NewBoolVar("")
        model.Add(a + a_takes <= b).OnlyEnforceIf(a_is_first)
        model.Add(b + b_takes <= a).OnlyEnforceIf(a_is_first.Not())
model.Minimize(finish)

solver = cp_model.CpSolver()
solver.parameters.max_time_in_seconds = 120
solver.parameters.num_search_workers = 8
status = solver.Solve(model)
print(solver.StatusName(status), round(solver.WallTime(), 3), round(solver.ObjectiveValue()))
