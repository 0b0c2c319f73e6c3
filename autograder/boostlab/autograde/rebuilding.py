"""The code that was judged, and the released notebook with it put in, for the formgrader."""

import re
from collections import defaultdict
from typing import Any

from boostlab.autograde.candidates import Candidate
from boostlab.autograde.findings import Finding
from boostlab.autograde.program import Program
from boostlab.notebook.assignment import Assignment
from boostlab.notebook.cells import grade_id, role
from boostlab.notebook.markdown import with_pictures
from boostlab.student.checks.verdict import Verdict

_TAG = re.compile(r"<(?=[A-Za-z/!?])")


def judged_code(
    assignment: Assignment, notebook: Candidate, findings: dict[str, Finding]
) -> tuple[dict[str, str], list[str]]:
    """Return the code that was judged for each exercise, and notes on any that was out of place."""
    program, cells = notebook.program, notebook.document.cells
    code, notes = {}, []
    for name in assignment.exercises:
        own = [finding for finding in findings.values() if finding.verdict.exercise == name]
        place = min(own, key=lambda finding: finding.verdict.passed).place
        meant = program.setting(name)
        ran = [at for at in meant if at < place and not program.steps[at].error]
        definitions = [at for at in ran if program.steps[at].statement.is_definition]
        if not meant:
            steps = (step for step in program.own if cells[step.cell].grade_id == name)
            code[name] = next((cells[step.cell].text for step in steps), "")
            if strays := " or ".join(_stray_functions(program)[:3]):
                notes.append(f"No answer is called {name}, and no exercise is called {strays}.")
            continue
        step = program.steps[(definitions or ran or meant)[-1]]
        cell = cells[step.cell]
        beside = {n for s in program.own if s.cell == step.cell for n in s.statement.binds}
        is_shared = len(beside.intersection(assignment.exercises)) > 1 or (
            cell.grade_id in findings or cell.grade_id.startswith("setup_")
        )
        code[name] = step.statement.text if is_shared else cell.text
        if cell.grade_id != name and any(each.grade_id for each in cells):
            notes.append(f"{name} was found outside its answer cell.")
    return code, notes


def _stray_functions(program: Program) -> list[str]:
    """Return the student's functions that are neither an answer nor a helper."""
    statements, exercises = [s.statement for s in program.own], program.assignment.exercises
    users = (s for s in statements if s.is_definition or not s.binds.isdisjoint(exercises))
    used = {word for s in users for word in re.findall(r"\w+", s.text) if word not in s.binds}
    functions = {name for s in statements if s.is_definition for name in s.binds}
    return sorted(functions.difference(exercises, used))


def rebuild(
    assignment: Assignment,
    notebook: Candidate,
    code: dict[str, str],
    written: dict[str, str],
    verdicts: dict[str, Verdict],
) -> dict[str, Any]:
    """Return a notebook that shares the course's cells with others: copy it before changing it."""
    added = _added_cells(assignment, notebook, code)
    cells = added[-1]
    for position, cell in enumerate(assignment.notebook["cells"]):
        name = grade_id(cell)
        if role(cell) == "answer":
            cell = cell | {"source": code.get(name, "")}
        elif written.get(name):
            cell = cell | {"source": _inert(written[name])}
        elif name in verdicts:
            cell = cell | {"outputs": [_output(verdicts[name])]}
        cells += [cell, *added[position]]
    return assignment.notebook | {"cells": cells}


def _added_cells(
    assignment: Assignment, notebook: Candidate, code: dict[str, str]
) -> dict[int, list[dict[str, Any]]]:
    """Return the student's own cells, by the position of the course's cell that they follow."""
    added: dict[int, list[dict[str, Any]]] = defaultdict(list)
    after = -1
    for at, cell in enumerate(notebook.document.cells):
        text = cell.text.strip()
        known = assignment.position_of(cell)
        after = after if known is None else known
        is_shown = text in assignment.positions or cell.text in code.values()
        is_blank = cell.grade_id in assignment.positions and not (
            cell.is_code and any(step.cell == at for step in notebook.program.own)
        )
        if text and not (is_shown or is_blank or cell.is_untouched or at in notebook.written.taken):
            content: dict[str, Any] = (
                {"cell_type": "code", "source": cell.text, "outputs": [], "execution_count": None}
                if cell.is_code
                else {
                    "cell_type": "markdown",
                    "source": _inert(with_pictures(text, cell.attachments, {})),
                }
            )
            added[after].append({"id": f"added-{at}", "metadata": {}} | content)
    return added


def _inert(markdown: str) -> str:
    """Make a student's HTML plain text, or the formgrader would run it as the instructor."""
    # nbconvert gives up on a page that refers to a missing picture.
    return _TAG.sub("<\u200b", markdown).replace("attachment:", "missing:")


def _output(verdict: Verdict) -> dict[str, Any]:
    if verdict.passed:
        return {"output_type": "stream", "name": "stdout", "text": f"{verdict.message}\n"}
    lines = verdict.message.split("\n")
    return {"output_type": "error", "ename": "CheckFailed", "evalue": lines[0], "traceback": lines}
