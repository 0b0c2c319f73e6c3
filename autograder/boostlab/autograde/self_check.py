"""What `boostlab check` finds: the verdicts of the visible tests, on one's own files."""

import functools
import json
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from boostlab.autograde.autograder import Autograder
from boostlab.autograde.result import AutogradeResult
from boostlab.catalog import Lesson, all_lessons
from boostlab.errors import NeedsReview, UserError
from boostlab.notebook.assignment import Assignment
from boostlab.notebook.bundle import unpack
from boostlab.notebook.cells import cell_text, role
from boostlab.notebook.reading import Document, read_notebook, read_script
from boostlab.notebook.recognise import recognise
from boostlab.notebook.submission import Submission, SubmittedFile
from boostlab.student.checks.verdict import Status

_IMPORTED = re.compile(r"^\s*(?:import|from)\s+(\w+)", re.MULTILINE)
_NOT_ONES_OWN = ("__MACOSX", "site-packages")
_installed = functools.cache(Assignment.installed)


@dataclass(frozen=True)
class ExerciseRow:
    """One object of `check --json`."""

    notebook: str
    lesson: str
    exercise: str
    status: Status
    points: float
    max_points: float
    mistake: str | None
    message: str


@dataclass(frozen=True)
class Checked:
    path: str
    exercises: list[ExerciseRow]
    notes: tuple[str, ...]

    @property
    def is_begun(self) -> bool:
        return any(row.status != "not_attempted" for row in self.exercises)


def check_paths(autograder: Autograder, paths: Sequence[Path]) -> tuple[list[Checked], list[str]]:
    """Return the notebooks that are lessons, and a line for whatever could not be checked."""
    problems: list[str] = []
    assignments: dict[str, Assignment] = {}

    def jobs(stack: ExitStack) -> Iterator[tuple[Assignment, Submission]]:
        for path in paths:
            found = len(assignments) + len(problems)
            for file in _notebooks_in(path) if path.is_dir() else [path]:
                read = read_script if file.suffix.lower() == ".py" else read_notebook
                try:
                    document = read(SubmittedFile(str(file), file))
                    assignment = _carried(file, document, stack) or _ours(document, file == path)
                except (NeedsReview, OSError) as problem:
                    problems.append(str(problem))
                    continue
                if assignment and str(file) not in assignments:
                    assignments[str(file)] = assignment
                    yield assignment, Submission(str(file), _files(file, document))
            if found == len(assignments) + len(problems) and not _is_covered(path, assignments):
                problems.append(f"{path} holds none of the course's lessons.")

    with ExitStack() as stack:
        results = {r.submission.student: r for r in autograder.run_each(jobs(stack))}
    checked = []
    for name, assignment in assignments.items():
        result = results[name]
        problems += [f"{name}: {result.review}"] if result.review else []
        if result.verdicts:
            rows = [_row(assignment, result, exercise) for exercise in assignment.exercises]
            questions = [item.name for item in assignment.questions]  # which only a person marks
            notes = tuple(n for n in result.notes if not any(name in n for name in questions))
            checked.append(Checked(name, rows, notes))
    named = {str(path) for path in paths}
    return [c for c in checked if c.path in named or not _is_spare(c, checked)], problems


def _carried(file: Path, document: Document, stack: ExitStack) -> Assignment | None:
    """Return the assignment that a handout carries, if its bundle and test cells are intact."""
    try:
        cells = json.loads(file.read_bytes())["cells"]
        bundle = next(cell_text(cell) for cell in cells if role(cell) == "bundle")
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        unpack(bundle, folder)
        assignment = Assignment.handed_out(Lesson(document.lesson), file, folder)
        recorded = (json.loads(path.read_bytes()) for path in folder.rglob("recorded/*/*.json"))
        parts = sum(len(exercise["suites"]) for exercise in recorded)
    except (StopIteration, ValueError, LookupError, TypeError, UserError):
        return None
    return assignment if len(assignment.checks) == parts else None


def _ours(document: Document, is_named: bool) -> Assignment | None:
    """Return the installed lesson that a notebook is."""
    if document.lesson and Lesson(document.lesson) not in all_lessons():
        raise NeedsReview(
            f"{document.name} is your course's own {document.lesson}, whose checks are only in "
            "the handout, and its boostlab cell or a test cell has been changed. Copy your "
            "answers into a fresh handout, or run its checks in Jupyter."
        )
    lesson, share = recognise(document)
    # A scratch notebook may well hold a copy of a function or two.
    if lesson and (is_named or share > 0.5 or lesson.name == document.lesson):
        return _installed(lesson)
    return None


def _is_spare(notebook: Checked, everything: list[Checked]) -> bool:
    """Whether it is an untouched extra copy of a lesson, such as `start --fresh` adds."""
    path, lesson = Path(notebook.path), notebook.exercises[0].lesson
    original = str(path.with_name(f"{lesson}.ipynb"))
    copies = [c for c in everything if c.path.startswith(str(path.with_name(lesson)))]
    if notebook.is_begun or notebook not in copies or all(c.path != original for c in copies):
        return False
    return notebook.path != original or any(copy.is_begun for copy in copies)


def _is_covered(path: Path, names: dict[str, Assignment]) -> bool:
    return any(Path(name).is_relative_to(path) for name in names)


def _notebooks_in(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in _NOT_ONES_OWN)
        names = (name for name in files if name[0] != "." and name.lower().endswith(".ipynb"))
        yield from (Path(parent, name) for name in sorted(names))


def _files(notebook: Path, document: Document) -> tuple[SubmittedFile, ...]:
    """Return the notebook, and the modules beside it that it imports, or that those do."""
    modules: dict[str, Path] = {}
    texts = [cell.text for cell in document.cells if cell.is_code]
    while texts:
        for name in _IMPORTED.findall(texts.pop()):
            if name not in modules and (path := notebook.with_name(f"{name}.py")).is_file():
                modules[name] = path
                texts.append(path.read_text(encoding="utf-8", errors="replace"))
    is_script = notebook.suffix.lower() == ".py"
    own = SubmittedFile(notebook.with_suffix(".py" if is_script else ".ipynb").name, notebook)
    return (own, *(SubmittedFile(path.name, path) for path in modules.values()))


def _row(assignment: Assignment, result: AutogradeResult, exercise: str) -> ExerciseRow:
    parts = [(c, result.verdicts[c.id]) for c in assignment.checks_of(exercise)]
    first_wrong = next((verdict for _, verdict in parts if not verdict.passed), None)
    return ExerciseRow(
        notebook=result.submission.student,
        lesson=assignment.lesson.name,
        exercise=exercise,
        status=first_wrong.status if first_wrong else "passed",
        points=sum(check.points for check, verdict in parts if verdict.passed),
        max_points=sum(check.points for check, _ in parts),
        mistake=next((v.mistakes[0] for _, v in parts if v.mistakes), None),
        message=first_wrong.message if first_wrong else "\n".join(v.message for _, v in parts),
    )
