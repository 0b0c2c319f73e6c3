"""The one reader of a released assignment: what it asks for, what that is worth, and its checks."""

import functools
import hashlib
import json
import re
import site
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boostlab.catalog import Lesson
from boostlab.errors import UserError
from boostlab.notebook.cells import CheckCall, cell_text, grade_id, read_check, role, unpack
from boostlab.notebook.restart_advice import without_advice
from boostlab.paths import PACKAGE

if TYPE_CHECKING:
    from boostlab.notebook.reading import Cell
    from boostlab.student.checks.suite import Suite

PLACEHOLDER = "YOUR ANSWER HERE"  # nbgrader's
WORTH = re.compile(r"^\*Worth [\d.]+ points?\.\*$", re.MULTILINE)
_RECORDED = Path("student", "checks", "recorded")
_REGION = r"^[^\n]*BEGIN (?:{0})[^\n]*(.*?)^[^\n]*END (?:{0})[^\n]*\n?"
_SECRET = re.compile(_REGION.format("HIDDEN TESTS|MARK SCHEME"), re.MULTILINE | re.DOTALL)
_SOLUTION = re.compile(_REGION.format("SOLUTION"), re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^(#{1,4}) +(.+)$", re.MULTILINE)
_HOW_TO_TYPE = re.compile(r"Double-click[^.]*\.|\*To answer, [^*]*\*")

Cells = list[dict[str, Any]]


@dataclass(frozen=True)
class Item:
    """An exercise or a written question."""

    name: str
    headings: tuple[str, ...]  # those that it stands under, outermost first, without the title
    worth: dict[str, float] = field(default_factory=dict)  # by graded cell
    parts: dict[str, str] = field(default_factory=dict)  # by test cell; "" if there is only one
    prompt: str = ""  # of a written question, in Markdown
    guide: str = ""  # its model answer and marking guide, for the marker's eyes only

    @property
    def is_written(self) -> bool:
        return not self.parts

    @property
    def max_points(self) -> float:
        return round(sum(self.worth.values()), 6)


@dataclass(frozen=True, eq=False)
class CheckCell:
    """A test cell. Its suites are unpacked on first use, since most commands need none."""

    id: str
    points: float
    call: CheckCall = field(repr=False)
    above: list[str]  # the exercises before its own, which in a homework span several lessons
    recorded: bytes = field(repr=False)

    @property
    def exercise(self) -> str:
        return self.call.exercise

    @functools.cached_property
    def visible(self) -> "Suite":
        from boostlab.student.checks.suite import Suite

        (stored,) = (s for s in json.loads(self.recorded)["suites"] if s["part"] == self.call.part)
        return replace(Suite.from_dict(stored).with_printed(self.call.printed), above=self.above)

    @functools.cached_property
    def hidden(self) -> "Suite":
        """Without the worked examples, which have been passed among the visible cases by then."""
        suite, seen = self.call.hidden or self.visible, self.visible.inputs
        cases = [case for case in suite.cases if case.inputs not in seen]
        return replace(suite, cases=cases, above=self.above)


@dataclass(frozen=True, eq=False)
class Assignment:
    lesson: Lesson
    title: str
    items: tuple[Item, ...] = field(repr=False)
    checks: tuple[CheckCell, ...] = field(repr=False)
    notebook: dict[str, Any] = field(repr=False)  # with no solution, hidden test or bundle
    solutions: dict[str, str] = field(repr=False)  # by exercise; a student's copy has none
    folder: Path | None  # holds the package that went with it; None for an installed lesson

    @classmethod
    def released(cls, lesson: Lesson, folder: Path) -> "Assignment":
        """Load a course's `source/<lesson>/` folder, or a copy of it."""
        return cls._load(lesson, folder / lesson.filename, folder.resolve(), has_solutions=True)

    @classmethod
    def installed(cls, lesson: Lesson) -> "Assignment":
        """Load the lesson that came with the package. It has visible tests only."""
        return cls._load(lesson, lesson.starter, None)

    @classmethod
    def handed_out(cls, lesson: Lesson, path: Path, folder: Path) -> "Assignment":
        """Load a student's own notebook, whose bundle has been unpacked into the folder."""
        return cls._load(lesson, path, folder.resolve())

    @classmethod
    def _load(
        cls, lesson: Lesson, path: Path, folder: Path | None, has_solutions: bool = False
    ) -> "Assignment":
        try:
            notebook = json.loads(path.read_bytes())
            cells = [c | {"source": cell_text(c)} for c in notebook["cells"] if role(c) != "bundle"]
            if folder and not has_solutions:  # its other cells may be the student's
                cells = [cell for cell in cells if grade_id(cell)]
            checks = tuple(_read_checks(cells, folder / PACKAGE.name if folder else PACKAGE))
            title, items = _read_items(cells, checks)
            answers = (cell for cell in cells if has_solutions and role(cell) == "answer")
            solutions = {grade_id(cell): _solution(cell) for cell in answers}
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise UserError(
                f"Cannot grade with {path}: {type(error).__name__}: {error}\n"
                f"Put it right, or run `boostlab release {lesson.name} --replace` for that course."
            ) from None
        public = notebook | {"cells": [_public(cell) for cell in cells]}
        return cls(lesson, title or lesson.name, items, checks, public, solutions, folder)

    @functools.cached_property
    def exercises(self) -> tuple[str, ...]:
        return tuple(item.name for item in self.items if not item.is_written)

    @property
    def questions(self) -> tuple[Item, ...]:
        return tuple(item for item in self.items if item.is_written)

    @property
    def worth(self) -> dict[str, float]:
        """The points of each graded cell."""
        return {cell: points for item in self.items for cell, points in item.worth.items()}

    @property
    def max_score(self) -> float:
        return round(sum(self.worth.values()), 6)

    @property
    def handout(self) -> Path | None:
        return self.folder / PACKAGE.name if self.folder else None

    def checks_of(self, exercise: str) -> list[CheckCell]:
        return [check for check in self.checks if check.exercise == exercise]

    def texts(self, *roles: str) -> list[str]:
        return [cell["source"] for cell in self.notebook["cells"] if role(cell) in roles]

    @functools.cached_property
    def positions(self) -> dict[str, int]:
        """Where each cell stands, by its grade_id and, unless it is an answer, by its text."""
        cells = list(enumerate(self.notebook["cells"]))
        by_text = {c["source"]: at for at, c in cells if role(c) not in ("answer", "question")}
        return by_text | {grade_id(cell): at for at, cell in cells if grade_id(cell)}

    def position_of(self, cell: "Cell") -> int | None:
        """Return where a student's cell stands among the released ones, if it is one of them."""
        return self.positions.get(cell.grade_id, self.positions.get(cell.text.strip()))

    @functools.cached_property
    def fingerprint(self) -> str:
        """Changes whenever the verdicts might: with the tests, handout, grader or libraries."""
        libraries = {*site.getsitepackages(), site.getusersitepackages()}
        installed = {path.name for each in libraries for path in Path(each).glob("*.dist-info")}
        cells = [(cell["source"], cell["metadata"]) for cell in self.notebook["cells"]]
        digest = hashlib.sha256(repr([sys.version, sorted(installed), cells]).encode())
        digest.update(repr(self.solutions).encode())
        for check in self.checks:
            digest.update(check.recorded + check.call.packed_hidden.encode())
        graders = [
            PACKAGE / name for name in ("notebook", "sandbox", "autograde", _RECORDED.parent)
        ]
        for folder in filter(None, (self.handout, *graders)):
            for path in sorted(folder.rglob("*")):
                if path.suffix == ".py" or (folder == self.handout and path.suffix == ".csv"):
                    digest.update(path.read_bytes())
        return digest.hexdigest()


def _read_checks(cells: Cells, package: Path) -> Iterator[CheckCell]:
    files = {path.stem: path for path in (package / _RECORDED).glob("*/*.json")}
    seen: list[str] = []
    for cell in cells:
        nbgrader = cell["metadata"].get("nbgrader", {})
        if cell["cell_type"] != "code" or not nbgrader.get("grade"):
            continue
        call = read_check(cell["source"])
        if not call or call.has_other_code:
            raise ValueError(f"the cell {grade_id(cell)} holds a test that boostlab did not write")
        seen += [] if call.exercise in seen else [call.exercise]
        above, recorded = seen[: seen.index(call.exercise)], files[call.exercise].read_bytes()
        yield CheckCell(grade_id(cell), float(nbgrader["points"]), call, above, recorded)


def _read_items(cells: Cells, checks: tuple[CheckCell, ...]) -> tuple[str, tuple[Item, ...]]:
    """Return the title, and the exercises and written questions in order."""
    by_cell = {check.id: check for check in checks}
    trail: dict[int, str] = {}
    items: dict[str, Item] = {}
    prose = ""
    for cell in cells:
        text, name = cell["source"], grade_id(cell)
        headings = tuple(heading for level, heading in trail.items() if level > 1)
        if role(cell) == "text":
            prose = text
            for marks, heading in _HEADING.findall(re.sub(r"(?s)```.*?```", "", text)):
                trail = {n: h for n, h in trail.items() if n < len(marks)}
                trail[len(marks)] = heading.strip()
        elif role(cell) == "question":
            guide = "\n\n".join(part.strip() for part in _SOLUTION.findall(text)) or text
            prompt = WORTH.sub("", _HOW_TO_TYPE.sub("", _HEADING.split(prose)[-1])).strip()
            worth = {name: float(cell["metadata"]["nbgrader"]["points"])}
            items[name] = Item(name, headings, worth, prompt=prompt, guide=guide)
        elif check := by_cell.get(name):
            item = items.setdefault(check.exercise, Item(check.exercise, headings))
            item.worth[name], item.parts[name] = check.points, check.call.part
    return trail.get(1, ""), tuple(items.values())


def _solution(cell: dict[str, Any]) -> str:
    packed = cell["metadata"].get("packed")  # as Gradescope's zip has it
    return unpack(packed) if packed else cell["source"]


def _public(cell: dict[str, Any]) -> dict[str, Any]:
    text = without_advice(_SECRET.sub("", cell["source"]))
    if role(cell) == "answer":
        metadata = {key: value for key, value in cell["metadata"].items() if key != "packed"}
        text, cell = "", cell | {"metadata": metadata}
    elif role(cell) == "question" and PLACEHOLDER not in text:
        text, regions = _SOLUTION.subn(f"{PLACEHOLDER}\n", text)
        text = text if regions else PLACEHOLDER
    if cell["cell_type"] == "code":
        cell = cell | {"outputs": [], "execution_count": None}
    return cell | {"source": text.strip()}
