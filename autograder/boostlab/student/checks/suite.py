"""What a check knows: inputs, and what the solution and each named mistake gave on them."""

import base64
import functools
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

RECORDED = Path(__file__).parent / "recorded"

# What a mistake did on a case, where that is not `{"value": ...}` or, for a long result,
# `{"start": Difference.start}`.
RIGHT, CRASH, ANY_FAILURE, UNKNOWN = "right", "crash", "any failure", "unknown"


@dataclass(frozen=True)
class RecordedCase:
    inputs: dict[str, Any]  # encoded, in the order of the parameters
    expected: list[Any]  # every valid result, the course's own first
    label: str = ""
    tie_note: str = ""  # told to a student who passes with another result than the first
    loose: bool = False  # right answers vary here, so wrong ones do too
    printed_within: float = 0.0  # how far rounding took the printed figures from the exact ones
    printed: Any = None  # the published figures, which come from the test cell

    @functools.cached_property
    def exact_results(self) -> list[Any]:
        """Those to which a result need only be equal: no pattern, and no figures to match."""
        return [] if self.printed is not None else [e for e in self.expected if "'$" not in repr(e)]

    def printed_tolerance(self, tolerance: float) -> float:
        """Leave room for both roundings, so that a right result never misses right figures."""
        return 2 * (self.printed_within + tolerance)


@dataclass(frozen=True)
class RecordedMistake:
    name: str
    summary: str
    hint: str
    # For each way of writing it, the outcomes by case number. A case left out goes right.
    versions: list[dict[str, list[Any]]]
    # The earlier exercise that it belongs to, if any. Then a case left out was not tried.
    made_in: str = ""


@dataclass(frozen=True)
class Suite:
    """The cases of one test cell."""

    exercise: str
    part: str
    verifies: str
    above: list[str]  # the exercises before this one in its lesson
    tolerance: float
    fields: list[str]  # names for the items of a returned tuple
    item: str  # what one item of a returned list is called
    view: str  # `module:function`, or empty
    cases: list[RecordedCase]
    mistakes: list[RecordedMistake] = field(default_factory=list)
    hidden: bool = False
    nodes: bool = False  # the result holds stumps or trees, which later code has to be able to use

    @property
    def title(self) -> str:
        return f"{self.exercise} ({self.part})" if self.part else self.exercise

    @property
    def inputs(self) -> list[dict[str, Any]]:
        return [case.inputs for case in self.cases]

    def with_cases_of(self, parts: Iterable["Suite"]) -> "Suite":
        """Return its own cases and then the other parts', with no mistakes."""
        others = [case for part in parts if part.part != self.part for case in part.cases]
        return replace(self, cases=[*self.cases, *others], mistakes=[])

    def with_printed(self, printed: dict[str, Any] | None) -> "Suite":
        """Return the suite with a test cell's printed figures, which it gives by case label."""
        if printed is None:
            return self
        labels = {case.label for case in self.cases if case.label}
        if not isinstance(printed, dict) or not printed.keys() <= labels:
            raise ValueError(f"`printed` should be a dict whose keys are among {sorted(labels)}")
        cases = [replace(case, printed=printed.get(case.label)) for case in self.cases]
        return replace(self, cases=cases)

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Suite":
        cases = [RecordedCase(**case) for case in stored["cases"]]
        mistakes = [RecordedMistake(**mistake) for mistake in stored["mistakes"]]
        return replace(cls(**stored), cases=cases, mistakes=mistakes)

    def pack(self) -> str:
        """Return the suite as one line of text, for the hidden part of a test cell."""
        text = json.dumps(
            self, default=lambda it: {f.name: getattr(it, f.name) for f in fields(it)}
        )
        return base64.b64encode(zlib.compress(text.encode())).decode()

    @classmethod
    def unpack(cls, text: str) -> "Suite":
        return cls.from_dict(json.loads(zlib.decompress(base64.b64decode(text))))


@dataclass(frozen=True)
class RecordedExercise:
    hints: list[str]
    suites: dict[str, Suite]  # by part; "" where the exercise has only one


@functools.cache
def exercise_files(recorded: Path = RECORDED) -> dict[str, Path]:
    return {path.stem: path for path in recorded.glob("*/*.json")}


@functools.cache
def load_exercise(name: str, recorded: Path = RECORDED) -> RecordedExercise:
    stored = json.loads(exercise_files(recorded)[name].read_bytes())
    suites = {suite["part"]: Suite.from_dict(suite) for suite in stored["suites"]}
    return RecordedExercise(stored["hints"], suites)
