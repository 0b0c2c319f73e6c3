"""Turn a probe's result into the form in which it is compared."""

import importlib
from dataclasses import dataclass
from typing import Any

from boostlab.student.checks.compare import Difference, nearest_difference
from boostlab.student.checks.crashes import Crash
from boostlab.student.checks.nodes import require_usable_nodes
from boostlab.student.checks.plain import decode
from boostlab.student.checks.suite import RecordedCase, Suite
from boostlab.student.checks.views import Unreadable


@dataclass(frozen=True)
class Reading:
    value: Any = None
    crash: Crash | None = None
    unreadable: str = ""  # why the result does not have the form that the exercise asks for
    changed: tuple[str, ...] = ()
    slip: str = "wrong_form"  # the name of that fault

    @property
    def has_value(self) -> bool:
        return self.crash is None and not self.unreadable

    def difference(self, options: list[Any], tolerance: float) -> Difference | None:
        return nearest_difference(options, self.value, tolerance)

    def matches(self, options: list[Any], tolerance: float) -> bool:
        return self.has_value and bool(options) and self.difference(options, tolerance) is None

    def is_right(self, case: RecordedCase, tolerance: float) -> bool:
        if self.has_value and self.value in case.exact_results:  # far quicker, and often enough
            return True
        return self.matches(case.expected, tolerance) and not self.misses_printed(case, tolerance)

    def misses_printed(self, case: RecordedCase, tolerance: float) -> Difference | None:
        """A result that breaks a tie in another way than the books do is not held to them."""
        if case.printed is None or not self.has_value or self.matches(case.expected[1:], tolerance):
            return None
        return self.difference([case.printed], case.printed_tolerance(tolerance))


def read(suite: Suite, inputs: dict[str, Any], result: dict[str, Any]) -> Reading:
    if "crash" in result:
        return Reading(crash=Crash(**result["crash"]))
    value, changed = result["value"], tuple(result["changed"])
    try:
        if suite.nodes:
            require_usable_nodes(value)
        if value is not None and suite.fields:
            value = _name_items(value, suite.fields)
        if value is not None and suite.view:
            module, _, function = suite.view.partition(":")
            value = getattr(importlib.import_module(module), function)(value, decode(inputs))
    except Unreadable as problem:
        return Reading(value, unreadable=str(problem), changed=changed, slip=problem.slip)
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
        reason = "The result does not have the form that the docstring describes."
        return Reading(value, unreadable=reason, changed=changed)
    return Reading(value, changed=changed)


def is_right(suite: Suite, case: RecordedCase, result: dict[str, Any]) -> bool:
    reading = read(suite, case.inputs, result)
    return not reading.changed and reading.is_right(case, suite.tolerance)


def _name_items(value: Any, fields: list[str]) -> dict[str, Any]:
    if not isinstance(value, list) or len(value) != len(fields):
        raise Unreadable(f"It should return {len(fields)} things: ({', '.join(fields)}).")
    return dict(zip(fields, value, strict=True))
