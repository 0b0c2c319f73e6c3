"""The students' files in `submitted/`, byte for byte as they came.

An attempt is copied aside in full and then renamed into place, and the one that it displaces moves
to `replaced/`. So no interruption leaves a mix of two attempts, and none is ever deleted.
"""

import hashlib
import itertools
import json
import shutil
import uuid
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from boostlab.catalog import Lesson
from boostlab.course.folder import RECEIPT, Course, read_json
from boostlab.course.schedule import Schedule
from boostlab.files import write_atomically
from boostlab.notebook.submission import Submission, SubmittedFile

TIMESTAMP = "timestamp.txt"  # nbgrader's


@dataclass(frozen=True)
class Receipt:
    """All that is known about one attempt. Times without an offset are on the course's clocks."""

    system: str = ""  # the LMS that it came from, if any
    handle: str = ""  # what the LMS or the file called the student
    prefix: str = ""  # the start of the LMS's file names, by which it takes feedback back
    order: str = ""  # sorts one student's attempts in one system
    time: str = ""
    due: str = ""  # the LMS's own date for this student
    marked_late: bool = False
    is_draft: bool = False
    group: str = ""
    attempt: str = ""  # random, and new whenever the files are replaced
    digest: str = ""  # of the files as they came, so that a repair made in place is not undone
    label: str = ""  # where it was found
    name: str = ""
    notes: list[str] = field(default_factory=list)
    problem: str = ""
    renamed: dict[str, str] = field(default_factory=dict)  # stored name: the student's own


@dataclass(frozen=True)
class Fingerprint:
    digest: str  # of the files with their names
    content: frozenset[str]  # the same, whatever the notebooks and folders are called

    @classmethod
    def of(cls, files: Iterable[SubmittedFile]) -> "Fingerprint":
        hashes = []
        for file in files:
            with file.path.open("rb") as stream:
                hashes.append((file.name, hashlib.file_digest(stream, "sha256").hexdigest()))
        content = (h if ".ipynb" in n.lower() else h + n.split("/")[-1] for n, h in hashes)
        return cls(hashlib.sha256(ascii(sorted(hashes)).encode()).hexdigest(), frozenset(content))

    def matches(self, folder: Path, receipt: Receipt, or_part: bool = False) -> bool:
        """Whether these are a stored attempt's files, as they came or as they are now."""
        if self.digest == receipt.digest:
            return True
        stored = Fingerprint.of(_list_files(folder, receipt.renamed)).content
        return self.content == stored or (or_part and frozenset() < self.content < stored)


@dataclass(frozen=True)
class Attempt:
    """A stored submission as it is now."""

    submission: Submission
    receipt: Receipt
    digest: str


@dataclass(frozen=True)
class Store:
    course: Course
    lesson: Lesson

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule.load(self.course)

    @property
    def _staging(self) -> Path:
        return self.course.private / "staging" / self.lesson.name

    def folder(self, student: str) -> Path:
        return self.course.submitted / student / self.lesson.name

    def _history(self, student: str) -> Path:
        return self.course.root / "replaced" / student / self.lesson.name

    def receipts(self) -> dict[str, Receipt]:
        paths = sorted(self.course.submitted.glob(f"*/{self.lesson.name}/{RECEIPT}"), key=str)
        return {path.parent.parent.name: Receipt(**read_json(path)) for path in paths}

    def replaced(self, student: str) -> Iterator[tuple[Path, Receipt]]:
        for path in self._history(student).glob(f"*/{RECEIPT}"):
            yield path.parent, Receipt(**read_json(path))

    def uncollected(self) -> list[Path]:
        """Return the folders that were filled by hand, or by `nbgrader collect`."""
        folders = sorted(self.course.submitted.glob(f"*/{self.lesson.name}"), key=str)
        return [f for f in folders if not (f / RECEIPT).exists() and _list_files(f, {})]

    def moment(self, text: str) -> datetime | None:
        return self.schedule.local(datetime.fromisoformat(text)) if text else None

    def load(self, student: str, receipt: Receipt) -> Attempt:
        files = _list_files(self.folder(student), receipt.renamed)
        digest = Fingerprint.of(files).digest
        problem = receipt.problem if digest == receipt.digest else ""  # else it has been repaired
        time, notes = self.moment(receipt.time), tuple(receipt.notes)
        submission = Submission(student, files, receipt.name, time, notes, problem)
        return Attempt(submission, receipt, digest)

    def keep(self, student: str, files: tuple[SubmittedFile, ...], receipt: Receipt) -> Receipt:
        """Make these files the student's current attempt."""
        folder, staged = self.folder(student), self._staging / student
        receipt = replace(receipt, attempt=uuid.uuid4().hex, renamed={})
        if files and all(folder in file.path.parents for file in files):
            return self.write(folder, receipt)
        receipt = self.write(staged, replace(receipt, renamed=self._copy(files, staged)))
        self._move_in(staged)
        return receipt

    def write(self, folder: Path, receipt: Receipt) -> Receipt:
        if time := self.moment(receipt.time):
            write_atomically(folder / TIMESTAMP, f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f} UTC")
        write_atomically(folder / RECEIPT, json.dumps(asdict(receipt)))
        return receipt

    def recover(self) -> None:
        """Finish moving in the attempts that an interrupted run had copied in full."""
        for staged in self._staging.glob("*"):
            if (staged / RECEIPT).exists():
                self._move_in(staged)
            else:
                shutil.rmtree(staged)

    def _copy(self, files: tuple[SubmittedFile, ...], target: Path) -> dict[str, str]:
        notebooks = [file for file in files if file.name.lower().endswith(".ipynb")]
        renamed = {}
        for file in files:
            # Stock nbgrader finds a notebook only under the lesson's own name.
            name = self.lesson.filename if notebooks == [file] else file.name
            while _is_ours(name) or not _is_free(target, name):
                name = f"_{name}"
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file.path, target / name)
            if name != file.name:
                renamed[name] = file.name
        return renamed

    def _move_in(self, staged: Path) -> None:
        folder = self.folder(staged.name)
        folder.parent.mkdir(parents=True, exist_ok=True)
        if folder.exists():
            history = self._history(staged.name)
            history.mkdir(parents=True, exist_ok=True)
            places = (history / str(number) for number in itertools.count(1))
            folder.rename(next(place for place in places if not place.exists()))
        staged.rename(folder)


def _is_ours(name: str) -> bool:
    """Whether this is the receipt, the timestamp, or a half-written copy of either."""
    return name.lower().lstrip(".").startswith((RECEIPT.lstrip("."), TIMESTAMP))


def _is_free(folder: Path, name: str) -> bool:
    above = Path(name).parents[:-1]
    return not (folder / name).exists() and not any((folder / each).is_file() for each in above)


def _list_files(folder: Path, renamed: dict[str, str]) -> tuple[SubmittedFile, ...]:
    names = {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not path.is_symlink() and ".ipynb_checkpoints" not in path.parts
    }
    return tuple(
        SubmittedFile(renamed.get(name, name), path)
        for name, path in names.items()
        if not _is_ours(name)
    )
