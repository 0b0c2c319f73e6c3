"""Proof that a handout holds no answer to its own exercises: by name, by text or by behaviour."""

import ast
import importlib
import inspect
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from boostlab.authoring.built import BuiltLesson, Library
from boostlab.authoring.cells import Cell
from boostlab.authoring.imports import ANSWERS, functions_in, imports_in, split_imports
from boostlab.authoring.points import item_of, worth
from boostlab.authoring.starter import starter_notebook
from boostlab.course.handout import Files
from boostlab.errors import UserError
from boostlab.notebook.cells import role
from boostlab.student.checks.notebook import passes_all
from boostlab.student.checks.probe import silenced
from boostlab.student.checks.suite import Suite

_SOLUTION = re.compile(r"BEGIN SOLUTION\n(.*?)### END SOLUTION", re.DOTALL)
_TELLING = 20  # characters: a shorter line of code turns up by chance
_SHORTEST = 10  # for the one line of an answer that has no longer one


@dataclass(frozen=True)
class Leak:
    exercise: str
    how: str


def require_no_leak(
    name: str,
    cells: list[Cell],
    files: Files,
    parts: Sequence[BuiltLesson],
    library: Library,
) -> None:
    answers = {item_of(cell): cell["source"] for cell in cells if role(cell) == "answer"}
    owners = {item: part for part in parts for item in worth(part.notebook["cells"])}
    given = [cell for cell in cells if role(cell) in ("setup", "experiment", "text", "test")]
    stubs = starter_notebook({"cells": [cell for cell in cells if role(cell) == "answer"]})["cells"]
    leak = next(_by_name(answers, given, files), None)
    leak = leak or next(_by_text(answers, given + stubs, files, owners, library), None)
    # Among our own lessons, a test of the whole course has tried every function on every check.
    if not leak and not all(part.lesson.is_ours for part in parts):
        recorded = {exercise: owners[exercise].recorded[exercise] for exercise in answers}
        leak = next(by_behaviour(recorded, given + stubs, files), None)
    if leak:
        script = owners[leak.exercise].lesson.script
        above = script.read_text(encoding="utf-8-sig").partition(f"\ndef {leak.exercise}(")[0]
        raise UserError(
            f"{name} would give away its own answer to {leak.exercise} ({script}, line "
            f"{above.count(chr(10)) + 2}): {leak.how}.\nNothing was released. Change the exercise, "
            f"take that out of the handout, or use --drop {leak.exercise}."
        )


def _by_name(answers: dict[str, str], given: list[Cell], files: Files) -> Iterator[Leak]:
    for cell in given:
        if cell["cell_type"] == "code":
            tree = ast.parse(cell["source"])
            imports = list(imports_in(ast.walk(tree)))
            bound = [*functions_in(cell["source"]), *(each.binds for each in imports)]
            bound += [each.name for each in imports if each.module.startswith("boostlab.")]
            for exercise in answers.keys() & bound:
                yield Leak(exercise, "a given cell defines or imports a function of that name")
    for path, content in files.items():
        if path.startswith("answers/"):
            for exercise in answers.keys() & functions_in(content.decode()):
                yield Leak(exercise, f"it carries boostlab/{path}, with a function of that name")


def _by_text(
    answers: dict[str, str],
    given: list[Cell],
    files: Files,
    owners: dict[str, BuiltLesson],
    library: Library,
) -> Iterator[Leak]:
    texts = {f"the cell that begins {cell['source'][:50]!r}": cell["source"] for cell in given}
    texts |= {
        f"boostlab/{path}": content.decode(errors="replace")
        for path, content in files.items()
        if path.endswith((".py", ".json", ".html", ".md", ".txt"))
    }
    squeezed = {place: "".join(text.split()) for place, text in texts.items()}
    for exercise, source in answers.items():
        lines = telling_lines(source)
        # An exercise may build on an earlier lesson's answer, and so share lines with it.
        original = owners[exercise].original
        earlier = [e for e in library.by_topic.values() if e < original or not original.is_ours]
        exempt = {f"boostlab/answers/{lesson.topic}.py" for lesson in earlier}
        for place in squeezed.keys() - exempt:
            if sum(line in squeezed[place] for line in lines) > len(lines) / 2:
                yield Leak(exercise, f"most of its code stands in {place}")


def telling_lines(source: str) -> set[str]:
    """Return the lines of an answer that are long enough to be its own, without white space."""
    code = "\n".join(_SOLUTION.findall(source))
    lines = ["".join(line.partition("#")[0].split()) for line in code.split("\n")]
    longest = max(lines, key=len)
    telling = {line for line in lines if len(line) >= _TELLING}
    return telling or ({longest} if len(longest) >= _SHORTEST else set())


def by_behaviour(recorded: dict[str, str], given: list[Cell], files: Files) -> Iterator[Leak]:
    """Yield each exercise whose checks are passed by a function that students are given."""
    functions = dict(_given_functions(given, files))
    for exercise, text in recorded.items():
        suites = [Suite.from_dict(suite) for suite in json.loads(text)["suites"]]
        for name, function in functions.items():
            if _takes(function, suites[0].inputs[0]) and passes_all(suites, function, {}):
                yield Leak(exercise, f"{name}, which students are given, passes its checks")


def _given_functions(given: list[Cell], files: Files) -> Iterator[tuple[str, Callable[..., Any]]]:
    for path, content in files.items():
        if path.startswith("answers/"):
            module = ANSWERS + path.removeprefix("answers/").removesuffix(".py")
            for name in functions_in(content.decode()):
                yield f"{module}.{name}", getattr(importlib.import_module(module), name)
    namespace: dict[str, Any] = {}
    for cell in given:
        if role(cell) == "setup":
            with silenced():
                for statement in ast.parse(cell["source"]).body:
                    if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef):
                        exec(ast.unparse(statement), namespace)
            imported = [e.binds for e in split_imports(cell["source"])[0] if e.name and not e.topic]
            for name in [*functions_in(cell["source"]), *imported]:
                if inspect.isfunction(namespace.get(name)) and not _draws(namespace[name]):
                    yield name, namespace[name]
        elif role(cell) == "answer":  # its code may stand outside the solution's markers
            own = dict(namespace)
            exec(cell["source"].replace("raise NotImplementedError()", "pass"), own)
            yield "the starter without its `raise`", own[item_of(cell)]


def _draws(function: Callable[..., Any]) -> bool:
    return str(function.__module__).startswith("boostlab.student")


def _takes(function: Callable[..., Any], inputs: dict[str, Any]) -> bool:
    try:
        inspect.signature(function).bind(*inputs)
    except TypeError:
        return False
    return True
