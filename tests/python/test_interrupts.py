import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import tsat

# With `on`, this takes longer than anyone would wait.
PIGEONS = """var on, z, at[1..14, 1..13]
for p in 1..14 { on -> any(at[p]) }
for h in 1..13, p in 1..14, q in 1..p - 1, v in [z, !z] { !at[p, h] | !at[q, h] | v }
"""


@pytest.mark.parametrize("endless", [
    lambda model: model.solve(assume=["on"]),
    lambda model: model.solve(assume=["on | z", "on | !z"]),
    lambda model: model.why("!on"),
    lambda model: model.forced(),
    lambda model: model.lint(),
    lambda model: model.repair(assume=["on"]),
    lambda model: next(model.solutions(assume=["on"])),
    lambda model: tsat.loads(PIGEONS + "maximize count(on)").solve(),
    lambda model: tsat.loads("for i in 1..100000 { len(unique([j % 7 for j in 1..2000])) == 7 }"),
])
def test_ctrl_c_stops_the_work_and_the_model_is_still_usable(endless):
    model = tsat.loads(PIGEONS)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can only run if the call has released the interpreter's lock.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless(model)
    assert model.solve(assume=["at[1, 1]"]).solution["at"][1][1]
    assert len(model.solve(assume=["at[1, 1]", "at[2, 1]"]).conflict.constraints) == 4


def test_a_time_limit_gives_unknown_or_raises():
    model = tsat.loads(PIGEONS)
    assert model.solve(assume=["on"], time_limit=0.05).status == "unknown"
    with pytest.raises(TimeoutError):
        list(model.solutions(assume=["on"], time_limit=0.05))
    with pytest.raises(TimeoutError):
        tsat.loads(PIGEONS, time_limit=0)


def test_threads_may_share_a_model():
    model = tsat.loads("var x[1..50]; for i in 1..49 { x[i] -> x[i + 1] }")
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda i: sum(model.solve(assume=[f"x[{i}]"]).solution["x"].values()), range(1, 51))
    assert list(counts) == list(range(50, 0, -1))


def test_python_can_exit_while_a_daemon_thread_solves():
    script = """import threading, time, tsat
model = tsat.loads("var a")
threading.Thread(target=lambda: [model.solve() for _ in range(10**9)], daemon=True).start()
time.sleep(0.1)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
