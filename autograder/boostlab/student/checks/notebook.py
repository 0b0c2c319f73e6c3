"""`check` and `hint`, as a notebook calls them."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any

from boostlab.student.checks.crashes import describe_crash
from boostlab.student.checks.edits.apart import locate_apart
from boostlab.student.checks.judge import is_passed, judge
from boostlab.student.checks.messages import never_run, wrap
from boostlab.student.checks.probe import probe
from boostlab.student.checks.suite import Suite, exercise_files, load_exercise
from boostlab.student.checks.verdict import Verdict

_hints_given: Counter[str] = Counter()


class CheckFailed(AssertionError):
    """Shows as its own lines, with no traceback, and makes nbgrader score the cell 0."""

    def _render_traceback_(self) -> list[str]:
        return str(self).split("\n")


def check(
    function: Callable[..., Any] | str,
    part: str | None = None,
    *,
    printed: dict[str, Any] | None = None,
    hidden: str = "",
) -> None:
    """Check your answer to an exercise, or to one part of it.

    `printed` holds published figures, by the name of the input that they belong to. Your results
    have to match them, unless you break a tie in another way.
    """
    caller = sys._getframe(1)
    name = _exercise_name(function, caller, "check")
    if isinstance(function, str):
        if name not in caller.f_globals:
            raise CheckFailed(never_run(name))
        function = caller.f_globals[name]
    suites = load_exercise(name).suites
    if part is not None and part not in suites:
        raise CheckFailed(f"{name} has no part {part!r}. check({name}) checks all of it.")
    chosen = [suite for key, suite in suites.items() if part in (None, key)]
    try:
        chosen = [suite.with_printed(printed) for suite in chosen]
    except ValueError as error:
        raise CheckFailed(f"This test cell has been edited: {error}.") from None
    for suite in [Suite.unpack(hidden)] if hidden else chosen:
        try:
            verdict = run_suite(suite, function, caller.f_globals)
        except KeyboardInterrupt as interrupt:
            line = describe_crash(interrupt).line
            where = f" while running this line:\n    {line}\n" if line and not hidden else ". "
            text = f"{name}: interrupted{where}Is there a loop or a recursion that never ends?"
            raise CheckFailed(text) from None
        if not verdict.passed:
            raise CheckFailed(verdict.message) from None
        print(verdict.message)


def hint(function: Callable[..., Any] | str) -> None:
    """Show a hint for an exercise, given its function or its name. Each call shows one more."""
    name = _exercise_name(function, sys._getframe(1), "hint")
    hints = load_exercise(name).hints
    _hints_given[name] += 1
    for number, text in enumerate(hints[: _hints_given[name]], 1):
        print(wrap(f"Hint {number} of {len(hints)}: {text}", "  "))
    if _hints_given[name] < len(hints):
        print("Run this cell again for the next one.")


def run_suite(suite: Suite, function: Callable[..., Any], namespace: dict[str, Any]) -> Verdict:
    """Probe and judge in this process. `namespace` holds the exercises above."""

    def passes(name: str) -> bool:
        suites = load_exercise(name).suites.values()
        return name in namespace and passes_all(suites, namespace[name], namespace)

    def locate(failed: list[int]) -> list[str]:
        whole = suite.with_cases_of(load_exercise(suite.exercise).suites.values())
        return locate_apart(whole, failed, function, namespace)

    return judge(suite, probe(function, suite.inputs, namespace), passes, locate)


def passes_all(
    suites: Iterable[Suite], function: Callable[..., Any], namespace: dict[str, Any]
) -> bool:
    return all(is_passed(suite, probe(function, suite.inputs, namespace)) for suite in suites)


def _exercise_name(function: Any, caller: FrameType, verb: str) -> str:
    # The name in the calling line counts: a lambda or a wrapped function has another.
    written = [
        name for name in caller.f_code.co_names if caller.f_globals.get(name, ...) is function
    ]
    own = function.strip() if isinstance(function, str) else getattr(function, "__name__", "")
    for name in [*written, own]:
        if name in exercise_files():
            return name
    if own:
        raise CheckFailed(f"There is no exercise called {own}. Its name follows `def` in its cell.")
    raise CheckFailed(
        f"{verb} takes the function of one of this lesson's exercises, by its name and with no "
        f"brackets after it: {verb}(name), not {verb}(name(...))."
    )
