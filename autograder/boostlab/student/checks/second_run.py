"""A mistake costs once: a check runs again with the course's version of a wrong earlier exercise.

This module holds no answers. `boostlab grade` brings them along, and so does a hidden region of
each test cell under stock nbgrader.
"""

import base64
import json
import sys
import zlib
from collections.abc import Callable, Sequence
from typing import Any

from boostlab.student.checks.inspection import names_read
from boostlab.student.checks.messages import wrap
from boostlab.student.checks.notebook import CheckFailed, passes_all
from boostlab.student.checks.probe import silenced
from boostlab.student.checks.stand_ins import standing_in
from boostlab.student.checks.suite import Suite, load_exercise

# What the test cells that nbgrader has run so far have shown, by exercise.
_suites: dict[str, list[Suite]] = {}
_failed: dict[str, Any] = {}  # the function that failed


def passed_with_help(suite: Suite, earlier: Sequence[str]) -> str:
    names = " and ".join(earlier)
    return wrap(
        f"✓ {suite.title}: passed with the course's version of {names} in place of yours. A "
        "mistake costs points only in its own exercise.",
        "  ",
    )


def try_course_versions(packed: str) -> None:
    """Under nbgrader, let this cell's checks pass if only an earlier exercise would fail them.

    That is settled before they run, since an earlier exercise may never return.
    """
    namespace = sys._getframe(1).f_globals
    exercise, part, hidden, code = json.loads(zlib.decompress(base64.b64decode(packed)))
    try:
        suites = [load_exercise(exercise).suites[part]]
        suites += [Suite.unpack(hidden)] if hidden else []
        earlier = [name for name in _suites if name != exercise]
        _suites.setdefault(exercise, []).extend(suites)
        _after_this_cell(lambda ok: ok or _failed.update({exercise: namespace.get(exercise)}))
        helpers = _helpers(suites, earlier, code, namespace)
    except KeyboardInterrupt:
        raise CheckFailed(f"{exercise}: interrupted. Is there a loop that never ends?") from None
    except Exception:  # a traceback would quote the line that holds the answers
        return
    if helpers:
        print(passed_with_help(suites[0], helpers))
        check = namespace.get("check")
        namespace["check"] = lambda *arguments, **options: None
        _after_this_cell(lambda ok: namespace.update(check=check))


def _helpers(
    suites: list[Suite], earlier: list[str], code: list[str], namespace: dict[str, Any]
) -> list[str]:
    """Return the wrong earlier exercises with whose course versions these suites pass, if any."""
    course: dict[str, Any] = {"__name__": "course"}
    versions: dict[str, Any] = {}
    called: set[str] = set()

    def passes(suites: list[Suite]) -> bool:
        name = suites[0].exercise
        called.clear()
        with standing_in(versions, namespace) as used:
            passed = name in namespace and passes_all(suites, namespace[name], namespace)
        called.update(used)
        return passed

    calls = names_read(namespace.get(suites[0].exercise), namespace)
    for name in earlier:
        has_failed = name in _failed and _failed[name] is namespace.get(name)
        if has_failed or (name in calls and not passes(_suites[name])):
            with silenced():
                for source in [] if versions else code:
                    exec(compile(source, "<frozen course>", "exec"), course)
            versions[name] = course[name]
    return [name for name in versions if name in called] if versions and passes(suites) else []


def _after_this_cell(act: Callable[[bool], Any]) -> None:
    """Call `act` once, with whether the running cell ended without an error."""
    events = sys.modules["IPython"].get_ipython().events

    def once(result: Any) -> None:
        events.unregister("post_run_cell", once)
        act(result.success)

    events.register("post_run_cell", once)
