"""A student's function as text that can be edited, and what its variables hold."""

import ast
import builtins
import functools
import inspect
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, cast

import numpy as np

Change = tuple[int, int, str]  # the bytes from one place to another, and what replaces them
Replacements = Iterator[tuple[str, str]]  # the slip that each would undo, and the new text


class Edit(NamedTuple):
    slip: str  # a key of SLIPS
    node: ast.expr | ast.stmt  # what to point the student to
    changes: tuple[Change, ...]


class Source:
    """The function is written out afresh, so that each statement has a line to itself."""

    def __init__(self, text: str, namespace: dict[str, Any], above: list[str]) -> None:
        self._written = textwrap.dedent(text)
        written = cast(ast.FunctionDef, ast.parse(self._written).body[0])
        if ast.get_docstring(written):
            del written.body[0]
        written.returns = None
        for argument in written.args.args:
            argument.annotation = None
        self.name, self.namespace = written.name, namespace
        self.text = ast.unparse(written).encode()  # the parser counts columns in bytes
        self.lines = self.text.splitlines(keepends=True)
        self.tree = cast(ast.FunctionDef, ast.parse(self.text).body[0])
        self.nodes = list(ast.walk(self.tree))
        self.parent = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self._as_written = dict(zip(self.nodes, ast.walk(written), strict=False))
        self.parameters = [argument.arg for argument in self.tree.args.args]
        at_hand = [*above, *(node.id for node in self.nodes if isinstance(node, ast.Name))]
        self.functions = {  # with how many arguments each takes
            name: namespace[name].__code__.co_argcount
            for name in at_hand
            if inspect.isfunction(namespace.get(name))
        }
        self.values: dict[str, Any] = {}  # of its variables, as a failing call left them
        self.lines_run: set[int] = set()

    def span(self, node: Any) -> tuple[int, int]:
        start, end = self.start_of(node.lineno), self.start_of(node.end_lineno)
        return start + node.col_offset, end + node.end_col_offset

    def start_of(self, line: int) -> int:
        return sum(map(len, self.lines[: line - 1]))

    def __call__(self, node: ast.AST) -> str:
        """Return an expression's text, safe to use as an operand."""
        start, end = self.span(node)
        text = self.text[start:end].decode()
        return text if isinstance(node, ast.Name | ast.Slice | ast.Starred) else f"({text})"

    def edited(self, changes: Iterable[Change]) -> bytes:
        text = self.text
        for start, end, new in sorted(changes, reverse=True):
            text = text[:start] + new.encode() + text[end:]
        return text

    def quote(self, node: Any) -> list[str]:
        """Return the line as the student typed it and, for an expression, carets to go under it."""
        written: Any = self._as_written[node]
        line = self._written.split("\n")[written.lineno - 1].encode()
        if not isinstance(node, ast.expr) or written.lineno != written.end_lineno:
            return [line.decode().strip()]
        before = line[: written.col_offset].decode().lstrip()
        piece = line[written.col_offset : written.end_col_offset].decode()
        return [line.decode().strip(), " " * _width(before) + "^" * _width(piece)]

    @functools.cached_property
    def variables(self) -> list[str]:
        """Those that are never read come first, since one of them was probably meant."""
        names = [node for node in self.nodes if isinstance(node, ast.Name)]
        made = [node.arg for node in self.nodes if isinstance(node, ast.arg)]
        made += [name.id for name in names if isinstance(name.ctx, ast.Store) and name.id != "_"]
        read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        return sorted(dict.fromkeys(made), key=lambda name: name in read)

    def kind(self, name: str) -> str:
        """Return "" for a variable that was never seen, such as that of a comprehension."""
        if name not in self.values:
            return ""
        value = self.values[name]
        if isinstance(value, int | np.integer):
            return "whole"
        if isinstance(value, float | np.floating):
            return "number"
        return "array" if isinstance(value, np.ndarray | list) else "other"

    def of_kind(self, *kinds: str) -> list[str]:
        return [name for name in self.variables if self.kind(name) in kinds]

    @functools.cached_property
    def entries(self) -> list[str]:
        """Expressions for the numbers and arrays in its dicts, such as a model's learning rate."""
        return [
            f"{name}[{key!r}]"
            for name, value in self.values.items()
            if isinstance(value, dict)
            for key in list(value)[:8]
            if isinstance(key, str) and isinstance(value[key], int | float | np.ndarray)
        ]

    def callee(self, call: ast.Call) -> Any:
        """Return what a call calls, where a global name says so."""
        match call.func:
            case ast.Name(name):
                return self.namespace.get(name, vars(builtins).get(name))
            case ast.Attribute(ast.Name(module), name) if self.is_module(module):
                return getattr(self.namespace[module], name, None)
        return None

    def is_module(self, name: str) -> bool:
        return inspect.ismodule(self.namespace.get(name))

    def expressions(self) -> Iterator[ast.expr]:
        """Yield those that the failing call reached, and that can be replaced by another."""
        stack: list[ast.AST] = list(reversed(self.tree.body))
        while stack:
            node = stack.pop()
            if isinstance(node, ast.JoinedStr) or name_called(node) == "print":
                continue
            stack += reversed(list(ast.iter_child_nodes(node)))
            parent = self.parent[node]
            if (
                isinstance(node, ast.expr)
                and node.lineno in self.lines_run
                and not isinstance(node, ast.Slice | ast.Starred)
                and not (isinstance(node, ast.Tuple) and isinstance(parent, ast.Subscript))
                and not (isinstance(node, ast.Name) and self.is_module(node.id))
                and node is not getattr(parent, "func", None)
            ):
                yield node


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def name_called(node: ast.AST) -> str:
    """Return `sum` for sum(x), np.sum(x) and x.sum()."""
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or getattr(function, "attr", "")
