"""The one comparer: where does a plain result first differ from an expected one?

Expected values are plain data too, in which `one_of` and `between` may stand for a value.
"""

import math
from dataclasses import dataclass
from typing import Any, Literal

from boostlab.student.checks.plain import OBJECT

ONE_OF, BETWEEN = "$one_of", "$between"
_NUMBER = int | float


def one_of(*options: Any) -> dict[str, Any]:
    return {ONE_OF: list(options)}


def between(low: float, high: float = math.inf) -> dict[str, Any]:
    """Any finite number strictly between these two."""
    return {BETWEEN: [low, high]}


@dataclass(frozen=True)
class Difference:
    kind: Literal["type", "shape", "length", "key", "value", "entries"]
    expected: Any  # for "key", the key that is missing
    got: Any
    path: tuple[int | str, ...] = ()
    progress: tuple[int, ...] = ()  # how far along each level the two agreed
    entries: tuple[int, ...] = ()  # for "entries", the positions that differ

    @property
    def start(self) -> dict[str, Any]:
        """Where and how a result first goes wrong, which is enough to recognise a long one by."""
        got = self.got if self.kind in ("value", "entries") else str(shape(self.got))
        return {"at": str(self.path), "got": len(self.got) if self.kind == "length" else got}

    def within(self, step: int | str, position: int) -> "Difference":
        path, progress = (step, *self.path), (position, *self.progress)
        return Difference(self.kind, self.expected, self.got, path, progress, self.entries)


def nearest_difference(options: list[Any], got: Any, tolerance: float) -> Difference | None:
    """Return None if `got` matches any option, or else how it differs from the closest."""
    differences = []
    for option in options:
        difference = first_difference(option, got, tolerance)
        if difference is None:
            return None
        differences.append(difference)
    return max(differences, key=lambda difference: difference.progress)


def first_difference(expected: Any, got: Any, tolerance: float) -> Difference | None:
    if _is_single(expected):
        if _matches(expected, got, tolerance):
            return None
        return Difference("value" if _is_single(got) and got is not None else "type", expected, got)
    if isinstance(expected, list):
        if not isinstance(got, list):
            return Difference("type", expected, got)
        return _list_difference(expected, got, tolerance)
    if not isinstance(got, dict) or (OBJECT in got and OBJECT not in expected):
        return Difference("type", expected, got)
    for position, (key, item) in enumerate(expected.items()):
        if key not in got:
            return Difference("key", key, got, progress=(position,))
        if difference := first_difference(item, got[key], tolerance):
            return difference.within(key, position)
    return None


def shape(value: Any) -> tuple[int, ...] | None:
    """Return the shape of nested lists of single values, going by their first items."""
    if isinstance(value, list):
        inner = shape(value[0]) if value else ()
        return None if inner is None else (len(value), *inner)
    return () if _is_single(value) else None


def _list_difference(expected: list[Any], got: list[Any], tolerance: float) -> Difference | None:
    wanted = shape(expected)
    if wanted is not None and shape(got) not in (wanted, None):
        return Difference("shape", expected, got)
    if len(expected) == len(got) and all(map(_is_single, expected)):
        pairs = enumerate(zip(expected, got, strict=True))
        entries = tuple(i for i, (item, own) in pairs if not _matches(item, own, tolerance))
        if not entries:
            return None
        return Difference("entries", expected, got, progress=(-len(entries),), entries=entries)
    for position, (item, own) in enumerate(zip(expected, got, strict=False)):
        if difference := first_difference(item, own, tolerance):
            return difference.within(position, position)
    if len(expected) != len(got):
        return Difference("length", expected, got, progress=(min(len(expected), len(got)),))
    return None


def _is_single(value: Any) -> bool:
    if isinstance(value, dict):
        return ONE_OF in value or BETWEEN in value
    return not isinstance(value, list)


def _matches(expected: Any, got: Any, tolerance: float) -> bool:
    if expected == got:
        return not isinstance(got, dict)  # a result that imitates a pattern does not satisfy it
    if isinstance(expected, _NUMBER):
        if not isinstance(got, _NUMBER):
            return False
        if math.isfinite(expected):
            return abs(got - expected) <= tolerance * (1 + abs(expected))
        return math.isnan(expected) and math.isnan(got)
    if not isinstance(expected, dict):
        return False
    if ONE_OF in expected:
        return nearest_difference(expected[ONE_OF], got, tolerance) is None
    low, high = expected[BETWEEN]
    return isinstance(got, _NUMBER) and low < got < high
