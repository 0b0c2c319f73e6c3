"""What a student's function reads and calls, and its source.

This serves to explain a failure, and to tell which other exercises an answer leans on.
"""

import builtins
import dis
import functools
import inspect
import linecache
import numbers
from collections.abc import Iterable
from types import CodeType, FunctionType
from typing import Any

import numpy as np

_LONGEST_SOURCE = 20_000


def own_functions(
    function: Any, namespace: dict[str, Any], without: Iterable[str] = ()
) -> list[FunctionType]:
    """Return a function, and the helpers in the notebook that it reaches."""
    own = [function] if inspect.isfunction(function) else []
    for current in own:
        if current.__globals__ is namespace:
            for name in sorted(_reads(current.__code__)[0].difference(without)):
                helper = namespace.get(name)
                if inspect.isfunction(helper) and helper.__globals__ is namespace:
                    own += [helper] * (helper not in own)
    return own


def names_used(function: Any, namespace: dict[str, Any]) -> dict[str, Any]:
    """Describe a function and its helpers."""
    own = own_functions(function, namespace)
    names = {name for f in own if f.__globals__ is namespace for name in _reads(f.__code__)[0]}
    used = {name: namespace.get(name) for name in sorted(names)}
    return {
        "names": list(used),
        "arrays": [name for name, value in used.items() if _holds_data(value)],
        "numbers": [name for name, value in used.items() if isinstance(value, numbers.Real)],
        "from_numpy": [
            name
            for name, value in used.items()
            if name in vars(builtins) and value is vars(np).get(name, np)
        ],
        "parameters": {
            name: _parameters(value) for name, value in used.items() if inspect.isfunction(value)
        },
        "unused": [
            name for f in own[:1] for name in _parameters(f) if name not in _reads(f.__code__)[1]
        ],
        "sources": [source_of(f.__code__) for f in own],
    }


def _parameters(function: FunctionType) -> list[str]:
    return list(function.__code__.co_varnames[: function.__code__.co_argcount])


def _holds_data(value: Any) -> bool:
    return isinstance(value, np.ndarray | list | dict) or hasattr(type(value), "to_numpy")


def source_of(code: CodeType) -> str:
    """Return a function's lines, with any that cannot be reached. `inspect` is much slower."""
    lines = linecache.getlines(code.co_filename)
    end = max([code.co_firstlineno, *(number or 0 for _, _, number in code.co_lines())])
    while end < len(lines) and lines[end][:1] in " \t\r\n#":
        end += 1
    return "".join(lines[code.co_firstlineno - 1 : end])[:_LONGEST_SOURCE]


@functools.cache
def _reads(code: CodeType) -> tuple[frozenset[str], frozenset[str]]:
    """Return the global and the local names that this code reads, inner functions included."""
    outer: set[str] = set()
    inner: set[str] = set()
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL":
            outer.add(step.argval)
        elif "LOAD_FAST" in step.opname or step.opname == "LOAD_DEREF":
            inner.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            outer |= _reads(constant)[0]
            inner |= _reads(constant)[1]
    return frozenset(outer), frozenset(inner)
