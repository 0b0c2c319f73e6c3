"""A notebook as the steps that grading runs, in its own order, and where each check stands."""

import functools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from boostlab.errors import NeedsReview
from boostlab.notebook.assignment import Assignment, CheckCell
from boostlab.notebook.cells import course_code, grade_id, role
from boostlab.notebook.reading import Cell, Document
from boostlab.notebook.restart_advice import without_advice
from boostlab.notebook.statements import Statement, parse
from boostlab.sandbox import limits
from boostlab.student.checks.crashes import Crash

Kind = Literal["own", "setup", "skipped"]

# Shell lines, help, and the magics that only concern the screen or the installation.
_IDLE_MAGIC = re.compile(
    r"get_ipython\(\)\.(system\(|run_line_magic\('"
    r"(matplotlib|pip|conda|config|(re)?load_ext|autoreload|pinfo))"
)


@dataclass(frozen=True)
class Step:
    statement: Statement
    kind: Kind
    cell: int = -1
    error: Crash | None = None  # its cell's syntax error

    @property
    def request(self) -> dict[str, Any]:
        """The course's imports, experiments and stubs run only if a name that they set is used."""
        if self.kind == "skipped":
            return {"offer": dict.fromkeys(self.statement.binds, self.statement.text)}
        if self.kind == "setup" and self.statement.imports:
            return {"offer": self.statement.imports, "replace": True}
        return {"run": self.statement.text} | ({"cell": self.cell} if self.kind == "own" else {})


class _Released:
    """The course's own code, which is the same in every notebook of an assignment."""

    def __init__(self, assignment: Assignment) -> None:
        setup = _statements(assignment.texts("setup"))
        self.setup = {statement.text for statement in setup}
        self.experiments = {s.text for s in _statements(assignment.texts("experiment"))}
        # A bare call of one of these only checks, prints or draws.
        self._shows = {n for s in setup for n in s.imports if "from boostlab.student" in s.text}
        cells = (cell for cell in assignment.notebook["cells"] if role(cell) == "setup")
        self.cells = [(grade_id(cell), self.steps_of([cell["source"]])) for cell in cells]

    def steps_of(self, code: Iterable[str]) -> list[Step]:
        return [Step(s, "setup") for s in _statements(code) if not self.is_idle(s)]

    def is_idle(self, statement: Statement) -> bool:
        is_advice = not without_advice(f"{statement.text}\n")
        shows = self._shows.intersection(statement.call[:1])
        return bool(is_advice or shows or _IDLE_MAGIC.match(statement.text))


_released = functools.lru_cache(maxsize=32)(_Released)


class Program:
    def __init__(self, assignment: Assignment, document: Document) -> None:
        self.assignment, self._released = assignment, _released(assignment)
        self.setup = [step for _, steps in self._released.cells for step in steps]
        self.steps = list(self.setup)  # first, in case a setup cell was moved or deleted
        self.notes: list[str] = []
        self._test_cells: dict[str, int] = {}  # how many steps come before each
        self._check_calls: dict[str, int] = {}  # likewise, where a check's own cell is gone
        code = _statements(cell.text for cell in document.cells if cell.is_code)
        undefined = set(assignment.exercises).difference(*(s.binds for s in code if not s.is_stub))
        for at, cell in enumerate(document.cells):
            if cell.is_code:
                self._add(at, cell, cell.grade_id in undefined)
            if cell.grade_id and cell.text.strip() not in assignment.positions:
                # The released setup cell has the last word over an edited one.
                self.steps += dict(self._released.cells).get(cell.grade_id, ())
            self._test_cells.setdefault(cell.grade_id, len(self.steps))
        if len(self.steps) > limits.STATEMENTS:
            raise NeedsReview(f"{document.name} holds more than {limits.STATEMENTS} statements.")
        self.own = [step for step in self.steps if step.kind == "own"]

    def _add(self, at: int, cell: Cell, lacks_its_exercise: bool) -> None:
        exercises, parsed = self.assignment.exercises, parse(cell.text)
        self.notes += [f"{parsed.repair}."] if parsed.repair else []
        for statement in parsed.statements:
            is_exercise = not statement.binds.isdisjoint(exercises)
            if parsed.error:
                meant = replace(statement, binds=statement.binds | {cell.grade_id})
                self.steps.append(Step(meant, "own", at, parsed.error))
            elif statement.call[:1] == ("check",):
                name = "_".join(statement.call).replace(" ", "_")
                is_its_cell = (
                    cell.text.strip() in self.assignment.positions or name == cell.grade_id
                )
                calls = self._test_cells if is_its_cell else self._check_calls
                calls.setdefault(name, len(self.steps))
            elif not self._released.is_idle(statement):
                self.steps.append(Step(statement, self._kind(statement, cell, is_exercise), at))
        functions = [name for s in parsed.statements if s.is_definition for name in s.binds]
        if not (lacks_its_exercise and functions and set(functions).isdisjoint(exercises)):
            return
        (alias,) = parse(f"{cell.grade_id} = {functions[0]}").statements
        if len(functions) == 1:
            self.steps.append(Step(alias, "own", at))
            self.notes.append(f"The function {functions[0]} was taken as {cell.grade_id}.")
        else:
            text = f"it defines {' and '.join(functions)}, but nothing called {cell.grade_id}"
            self.steps.append(Step(alias, "own", at, Crash("NameError", text)))

    def _kind(self, statement: Statement, cell: Cell, is_exercise: bool) -> Kind:
        is_ours = statement.imports and statement.text.startswith("from boostlab.")
        if statement.text in self._released.setup or (is_ours and not is_exercise):
            return "setup"
        is_experiment = statement.text in self._released.experiments and not cell.grade_id
        is_stub = is_exercise and statement.is_stub
        return "skipped" if is_experiment or is_stub or cell.is_untouched else "own"

    def places(self, check: CheckCell) -> list[int]:
        """Return how many steps come before a check, and before its second turn if it has one."""
        place = (self._check_calls | self._test_cells).get(check.id, len(self.steps))
        setting = self.setting(check.exercise) or self.setting("*")
        is_set_again = any(at >= place and not self.steps[at].error for at in setting)
        return [place, len(self.steps)] if is_set_again else [place]

    def setting(self, name: str) -> list[int]:
        """Return the student's steps that set a name, or were meant to."""
        steps = enumerate(self.steps)
        return [at for at, step in steps if name in step.statement.binds and step.kind == "own"]

    def course_versions(self, exercise: str) -> list[dict[str, Any]]:
        """Return the requests that make the course's version of each exercise above this one."""
        cells = course_code(self.assignment.notebook["cells"], exercise)
        code = (self.assignment.solutions.get(grade_id(cell), cell["source"]) for cell in cells)
        return [step.request for step in self._released.steps_of(code)]


def _statements(texts: Iterable[str]) -> Sequence[Statement]:
    return [statement for text in texts for statement in parse(text).statements]
