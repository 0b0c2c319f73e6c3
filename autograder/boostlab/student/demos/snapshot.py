"""A demo's functions as they stood at one moment: whose they are, and whether they are right."""

import inspect
from collections.abc import Sequence
from functools import cached_property
from types import ModuleType
from typing import Any

from boostlab.student.checks.inspection import names_read
from boostlab.student.checks.notebook import passes_all
from boostlab.student.checks.suite import exercise_files, load_exercise
from boostlab.student.demos.student_code import Function, listed, name_of


class Snapshot:
    def __init__(self, functions: Sequence[Function], module: ModuleType | None) -> None:
        """`functions` are the demo's arguments, and `module` is where its scene is written."""
        self.functions, self._module = functions, module
        # In a homework, an earlier answer that the scene imports may be the student's too.
        imported = filter(inspect.isfunction, vars(module).values() if module else ())
        forwarded = [(f.notebook, f.__name__) for f in imported if hasattr(f, "notebook")]
        borrowed = [space[name] for space, name in forwarded if name in space]
        own = (f for f in [*functions, *borrowed] if not _is_the_courses(f))
        self._own = list(dict.fromkeys(own))
        self.own_names = [name_of(function) for function in self._own]
        # The notebook's variables that these functions are, or read: helpers and constants too.
        self._read = [
            (namespace, name, namespace.get(name))
            for function, namespace in zip(self._own, map(_namespace, self._own), strict=True)
            for name in [name_of(function), *names_read(function, namespace)]
        ] + [(space, name, space.get(name)) for space, name in forwarded]

    @property
    def credit(self) -> str:
        """Say whose code makes the pictures."""
        courses = [name_of(function) for function in self.functions if function not in self._own]
        owners = {"your": self.own_names, "the course's": courses}
        parts = [f"{owner} {listed(names, 'and')}" for owner, names in owners.items() if names]
        return f"Computed by {', with '.join(parts)}."

    @cached_property
    def failing(self) -> list[str]:
        """The student's exercises among the functions that do not pass their checks."""
        return [name_of(function) for function in self._own if not _passes(function)]

    @property
    def warning(self) -> str:
        if not self.failing:
            return ""
        verb = "fails its check" if len(self.failing) == 1 else "fail their checks"
        return (
            f"Your {listed(self.failing, 'and')} {verb}, so this picture may be wrong. "
            f"Run check({self.failing[0]}) to see why."
        )

    def changed(self) -> list[str]:
        """Return the names that the notebook has since given another meaning."""
        names = (name for space, name, old in self._read if not _is_same(old, space.get(name)))
        return list(dict.fromkeys(names))

    def accept_changes(self) -> None:
        """Forget what the functions themselves did to the notebook, such as counting calls."""
        self._read = [(space, name, space.get(name)) for space, name, _ in self._read]

    def renewed(self) -> "Snapshot":
        """Return the functions that go by the same names now."""
        now = {id(old): space.get(name) for space, name, old in self._read}
        functions = [new if callable(new := now.get(id(f))) else f for f in self.functions]
        return Snapshot(functions, self._module)


def _is_the_courses(function: Function) -> bool:
    return str(getattr(function, "__module__", "")).startswith("boostlab.answers.")


def _namespace(function: Function) -> dict[str, Any]:
    return getattr(inspect.unwrap(function), "__globals__", {})


def _passes(function: Function) -> bool:
    if name_of(function) not in exercise_files():
        return True  # there is no check for it to fail
    suites = load_exercise(name_of(function)).suites.values()
    return passes_all(suites, function, _namespace(function))


def _is_same(old: Any, new: Any) -> bool:
    """Running a cell again, unedited, makes new functions and numbers but changes nothing."""
    if old is new:
        return True
    if inspect.isfunction(old) and inspect.isfunction(new) and not old.__closure__:
        defaults = [repr((f.__defaults__, f.__kwdefaults__)) for f in (old, new)]
        return old.__code__ == new.__code__ and defaults[0] == defaults[1]
    return type(old) is type(new) in (int, float, str) and old == new
