"""Checks the answers whose speed is measured."""

from pathlib import Path

from measure import WORK, output_of, tsat


def check_dimacs_answer(path: Path, output: str) -> None:
    """If the output has a solution, every clause of the file must hold in it."""
    if "s UNSATISFIABLE" in output:
        return
    true = {word for line in output.splitlines() if line.startswith("v ") for word in line.split()[1:]}
    assert true and not any(f"-{word}" in true for word in true), path
    holds = False
    with path.open() as lines:
        for line in lines:
            if line.startswith("%"):
                break
            for word in () if line.startswith(("c", "p")) else line.split():
                assert holds or word != "0", f"{path}: {line}"
                holds = word != "0" and (holds or word in true)


def check_solution(*model: object) -> None:
    """`tsat check` evaluates the constraints, and does not solve."""
    solution = WORK / "solution.json"
    solution.write_text(output_of(*tsat("solve", *model, "--format", "json")))
    assert '"status": "ok"' in output_of(*tsat("check", *model, "--solution", solution, "--format", "json")), model
