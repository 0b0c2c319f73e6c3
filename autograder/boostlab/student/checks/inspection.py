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
_LOAD_GLOBAL = dis.opmap["LOAD_GLOBAL"]


def own_functions(
    function: Any, namespace: dict[str, Any], without: Iterable[str] = ()
) -> list[FunctionType]:
    """Return a function, and the helpers in the notebook that it reaches."""
    own = [function] if inspect.isfunction(function) else []
    for current in own:
        if current.__globals__ is namespace:
            for name in sorted(_globals_read(current.__code__).difference(without)):
                helper = namespace.get(name)
                if inspect.isfunction(helper) and helper.__globals__ is namespace:
                    own += [helper] * (helper not in own)
    return own


def names_read(function: Any, namespace: dict[str, Any]) -> list[str]:
    """Return the global names that a function and its helpers read."""
    own = (f for f in own_functions(function, namespace) if f.__globals__ is namespace)
    return sorted({name for f in own for name in _globals_read(f.__code__)})


def names_used(function: Any, namespace: dict[str, Any]) -> dict[str, Any]:
    """Describe a function and its helpers."""
    used = {name: namespace.get(name) for name in names_read(function, namespace)}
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
        "sources": [source_of(f.__code__) for f in own_functions(function, namespace)],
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
def _globals_read(code: CodeType) -> frozenset[str]:
    """Inner functions are included. `dis.get_instructions` takes twenty times as long."""
    names, argument = set[str](), 0
    for operation, low_byte in zip(code.co_code[::2], code.co_code[1::2], strict=True):
        if operation == _LOAD_GLOBAL:
            names.add(code.co_names[(argument | low_byte) >> 1])  # the last bit is a flag
        argument = (argument | low_byte) << 8 if operation == dis.EXTENDED_ARG else 0
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return frozenset(names).union(*map(_globals_read, inner))
