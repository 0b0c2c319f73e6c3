"""Which lesson a notebook is, going by its exercises' names and never by the file's."""

import functools
import json
import re
from collections.abc import Sequence
from pathlib import Path

from boostlab.catalog import Lesson, all_lessons
from boostlab.notebook.cells import grade_id, role
from boostlab.notebook.reading import Document

_NAMED = re.compile(r"\bdef\s+(\w+)|\bcheck\((\w+)|^(\w+)\s*=\s*lambda\b", re.MULTILINE)


def share_of(exercises: Sequence[str], document: Document) -> float:
    """Return the share of these exercises that the notebook defines, checks or has a cell for."""
    has_every_cell = _share(exercises, {cell.grade_id for cell in document.cells}) == 1
    return 1.0 if has_every_cell else _share(exercises, _names(document))


def recognise(document: Document) -> tuple[Lesson | None, float]:
    """Return the installed lesson that fits best, and the share of its exercises that is there."""
    # In a tie, earlier lessons' functions have been pasted into a later lesson.
    share, _, lesson = max(
        (share, lesson.name == document.lesson, lesson)
        for lesson, share in _shares(document).items()
    )
    return (lesson if share else None), share


def lessons_in(document: Document, course_dir: Path | None = None) -> set[Lesson]:
    """Return the lesson that fits best, with all that fit as well, among a course's too."""
    shares = _shares(document, course_dir)
    return {lesson for lesson, share in shares.items() if share == max(shares.values()) > 0}


def _shares(document: Document, course_dir: Path | None = None) -> dict[Lesson, float]:
    names, shares = _names(document), {}
    for lesson in all_lessons(course_dir):
        path = lesson.starter
        if course_dir and not path.exists():
            path = course_dir / "source" / lesson.name / lesson.filename
        if path.exists():
            shares[lesson] = _share(_exercises(path, path.stat().st_mtime_ns), names)
    return shares


def _share(exercises: Sequence[str], names: set[str]) -> float:
    return len(names.intersection(exercises)) / max(len(exercises), 1)


def _names(document: Document) -> set[str]:
    names = {cell.grade_id for cell in document.cells}
    for cell in document.cells:
        if "def" in cell.text or "check(" in cell.text or "lambda" in cell.text:
            names.update(map("".join, _NAMED.findall(cell.text)))
    return names


@functools.cache
def _exercises(notebook: Path, saved_at: int) -> list[str]:
    cells = json.loads(notebook.read_bytes())["cells"]
    return [grade_id(cell) for cell in cells if role(cell) == "answer"]
