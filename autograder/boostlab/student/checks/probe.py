"""Call a student's function on a list of inputs, and report what happened as plain data.

A report is `{"results": [...], "repeatable": bool, "course_calls": [name, ...]}` and the keys of
`names_used`. A result is `{"value": ..., "changed": [parameter, ...]}` or `{"crash": {...}}`.
"""

import contextlib
import io
import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from dataclasses import asdict
from types import FrameType
from typing import Any

import numpy as np

from boostlab.student.checks.compare import first_difference
from boostlab.student.checks.crashes import describe_crash, is_the_courses
from boostlab.student.checks.inspection import names_used
from boostlab.student.checks.plain import decode, encode, plain, same_input


def probe(
    function: Callable[..., Any], inputs: list[dict[str, Any]], namespace: dict[str, Any]
) -> dict[str, Any]:
    calls: set[str] = set()
    with silenced():
        results = [observe(function, case) for case in inputs]
        with _noting_course_calls(calls):
            again = observe(function, inputs[0])
    if is_the_courses(namespace):  # the course is checking itself
        calls.clear()
    return {
        "results": results,
        "repeatable": first_difference(results[0].get("value"), again.get("value"), 1e-9) is None,
        "course_calls": sorted(calls),
        **names_used(function, namespace),
    }


def bare_probe(function: Callable[..., Any], inputs: list[dict[str, Any]]) -> dict[str, Any]:
    """Enough to pass or fail, on further inputs, a function that has been probed already."""
    with silenced():
        return {"results": [observe(function, case) for case in inputs], "course_calls": []}


def observe(function: Callable[..., Any], inputs: dict[str, Any]) -> dict[str, Any]:
    try:
        return call(function, inputs)
    except (Exception, SystemExit) as error:
        return {"crash": asdict(describe_crash(error))}


def call(function: Callable[..., Any], inputs: dict[str, Any]) -> dict[str, Any]:
    arguments = decode(inputs)
    value = plain(function(*arguments.values()))  # by position: parameters may be renamed
    changed = [
        name
        for name in inputs
        if not isinstance(arguments[name], np.generic)
        and not same_input(encode(arguments[name]), inputs[name])
    ]
    return {"value": value, "changed": changed}


class _Sink(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextlib.contextmanager
def silenced() -> Iterator[None]:
    """Swallow prints, warnings and logging: nbgrader scores a cell 0 for anything on stderr."""
    level = logging.root.manager.disable
    sink: Any = _Sink()
    with (
        contextlib.redirect_stdout(sink),
        contextlib.redirect_stderr(sink),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        logging.disable()
        try:
            yield
        finally:
            logging.disable(level)


@contextlib.contextmanager
def _noting_course_calls(names: set[str]) -> Iterator[None]:
    """Add the name of each of the course's answers that the student's code calls, by any route."""

    def note(frame: FrameType, event: str, argument: Any) -> None:
        if is_the_courses(frame.f_globals) and not is_the_courses(
            getattr(frame.f_back, "f_globals", {})
        ):
            names.add(frame.f_code.co_name)

    before = sys.gettrace()
    # Tracing slows a call severalfold, and there is often no answer at hand to be called.
    sys.settrace(note if "boostlab.answers" in sys.modules else before)
    try:
        yield
    finally:
        sys.settrace(before)
