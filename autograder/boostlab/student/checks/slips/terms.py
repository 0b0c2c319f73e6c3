"""What the rules for slips look at, and what they report."""

import ast
import contextlib
import functools
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from boostlab.student.checks.compare import Difference
from boostlab.student.checks.reading import Reading
from boostlab.student.checks.suite import RecordedCase, Suite


@dataclass(frozen=True)
class Slip:
    summary: str  # completes "build_stump: ..."
    hint: str


class Found(NamedTuple):
    name: str  # a key of SLIPS
    detail: str = ""  # a line of evidence


@dataclass(frozen=True)
class Failure:
    """One failed case."""

    number: int
    case: RecordedCase
    returned: Any  # as plain data, before any view
    reading: Reading
    difference: Difference | None


@dataclass(frozen=True)
class Attempt:
    """A function's failed cases, with the best example first, and all that the probe saw."""

    suite: Suite
    failures: list[Failure]
    report: dict[str, Any]

    @functools.cached_property
    def kinds_of_failure(self) -> list[Failure]:
        """The first failure of each kind. Reading the code finds no more for a second one."""
        first: dict[object, Failure] = {}
        for failure in self.failures:
            crash, difference = failure.reading.crash, failure.difference
            kind = (crash.kind, crash.line) if crash else difference and difference.kind
            first.setdefault(kind, failure)
        return list(first.values())

    @functools.cached_property
    def functions(self) -> list[ast.FunctionDef]:
        """The student's function and then its helpers, as far as their source is known."""
        found = []
        for source in self.report.get("sources", []):
            with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                found += ast.parse(textwrap.dedent(source)).body[:1]
        return [node for node in found if isinstance(node, ast.FunctionDef)]

    @functools.cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for function in self.functions for node in ast.walk(function)]

    @functools.cached_property
    def is_parameter_read(self) -> dict[str, bool]:
        """For each of the function's positional parameters, in order."""
        if not self.functions:
            return {}
        function = self.functions[0]
        nodes = list(ast.walk(function))
        read = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Load)]
        read += [node.target for node in nodes if isinstance(node, ast.AugAssign)]
        names = {node.id for node in read if isinstance(node, ast.Name)}
        return {a.arg: a.arg in names for a in [*function.args.posonlyargs, *function.args.args]}


Rule = Callable[[Failure, Attempt], Found | None]


def listed(names: Iterable[str]) -> str:
    return " and ".join(f"`{name}`" for name in names)


def quoted(node: ast.AST) -> str:
    text = ast.unparse(node)
    return text if len(text) <= 70 else f"{text[:67]}..."
