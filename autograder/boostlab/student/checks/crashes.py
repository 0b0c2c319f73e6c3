"""Describe an exception by the student's own line, leaving out every other frame."""

import re
import sysconfig
import traceback
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from boostlab.paths import PACKAGE

_NOT_THE_STUDENTS = (
    str(PACKAGE),
    "<frozen",
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)
_LONGEST_TEXT = 300


@dataclass(frozen=True)
class Crash:
    kind: str  # the exception's class name
    text: str
    function: str = ""  # the innermost function that the student wrote, if any was reached
    line: str = ""  # its source line
    name: str = ""  # the missing name, for a NameError
    values: str = ""  # what kind of thing each variable in that line held
    inside: str = ""  # the course's function that the line called, if it failed in there

    @property
    def is_unfinished(self) -> bool:
        """Whether a starter's `raise NotImplementedError()` was reached."""
        return self.kind == "NotImplementedError" and not self.text


def is_the_courses(namespace: Mapping[str, Any]) -> bool:
    """Whether these are the globals of one of the course's modules of answers."""
    return str(namespace.get("__name__")).startswith("boostlab.answers.")


def _is_the_students(filename: str) -> bool:
    is_compiled = filename.endswith((".pyx", ".pxd", ".pxi"))  # these have no folder to go by
    return not (
        filename.startswith(_NOT_THE_STUDENTS) or "site-packages" in filename or is_compiled
    )


def describe_crash(error: BaseException) -> Crash:
    own = [
        (frame, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if _is_the_students(frame.f_code.co_filename)
    ]
    if own and isinstance(error, RecursionError):  # the innermost line only met the limit
        ((again, _),) = Counter((frame.f_code, number) for frame, number in own).most_common(1)
        own = [(frame, number) for frame, number in own if (frame.f_code, number) == again]
    function = line = values = inside = ""
    if own:
        last = traceback.StackSummary.extract(iter(own[-1:]))[0]
        function, line = own[-1][0].f_code.co_qualname.partition(".")[0], last.line or ""
        values = _describe_variables(line, own[-1][0].f_locals)
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        for callee in frames[frames.index(own[-1][0]) + 1 :][:1]:
            if is_the_courses(callee.f_globals):
                inside = callee.f_code.co_name
    name = (error.name or "") if isinstance(error, NameError) else ""
    text = str(error).strip().partition("\n")[0]
    fields = (type(error).__name__, text, function, line, name, values, inside)
    return Crash(*(field[:_LONGEST_TEXT] for field in fields))


def _describe_variables(line: str, variables: Mapping[str, Any]) -> str:
    read = re.sub(r"^[\w, ]+=(?!=)|#.*", "", line)  # not what the line was about to set
    names = dict.fromkeys(re.findall(r"(?<![\w.'\"])[^\W\d]\w*", read))
    kinds = ((name, _kind(variables[name])) for name in names if name in variables)
    return ", ".join(f"`{name}` is {kind}" for name, kind in kinds if kind)


def _kind(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return (
            f"{'a matrix' if isinstance(value, np.matrix) else 'an array'} of shape {value.shape}"
        )
    if value is None or type(value) in (int, bool) or (type(value) is str and len(value) < 20):
        return repr(value) if not isinstance(value, int) or abs(value) < 10**9 else "a number"
    if isinstance(value, float | np.number):
        return f"{value:.7g}" if isinstance(value, np.integer) else f"{value:.4}"
    if type(value) in (list, tuple):
        return f"a {type(value).__name__} of {len(value)}"
    if type(value) is dict:
        return f"a dict with keys {[key for key in value if type(key) is str][:8]}"
    return f"a {type(value).__name__}" if hasattr(type(value), "to_numpy") else ""
