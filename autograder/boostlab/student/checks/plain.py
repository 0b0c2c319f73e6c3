"""Between Python objects and the plain data that can be stored, or leave a confined process."""

import numbers
from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np

ARRAY, OBJECT = "$array", "$object"
MOST_VALUES = 200_000
DEEPEST = 60
_SIMPLE = frozenset([float, int, bool, str, type(None)])  # most values, so they are tried first


def encode(value: Any) -> Any:
    """Return an input as plain data from which `decode` makes it again, arrays and all."""
    if type(value) in _SIMPLE:
        return value
    if isinstance(value, np.ndarray):
        return {ARRAY: value.tolist(), "dtype": value.dtype.str[1:]}
    if isinstance(value, dict):
        return {key: encode(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [encode(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def same_input(one: Any, other: Any) -> bool:
    """Compare two encoded inputs. A missing value equals itself here, though NaN != NaN."""
    return one == other or repr(one) == repr(other)


def decode(value: Any) -> Any:
    """Return a fresh copy of an encoded input."""
    if isinstance(value, dict):
        if ARRAY in value:
            array = np.array(value[ARRAY], dtype=value["dtype"])
            return array if array.ndim else array[()]  # one of NumPy's own numbers
        return {key: decode(item) for key, item in value.items()}
    if isinstance(value, list):
        return [decode(item) for item in value]
    return value


def plain(result: Any) -> Any:
    """Return a result as numbers, text, lists and dicts, whatever containers it came in."""
    room = MOST_VALUES

    def convert(value: Any, depth: int) -> Any:
        nonlocal room
        room -= value.size if isinstance(value, np.ndarray) else 1
        if room < 0:
            raise OverflowError
        if value is None or type(value) in (bool, float):
            return value
        if isinstance(value, int):
            return int(value) if abs(value) < 2**53 else float(value)
        if isinstance(value, (np.ndarray, np.generic)):
            if value.dtype.kind in "biuf" and value.dtype.itemsize <= 8:
                return value.tolist()
            if value.dtype.kind in "OU":
                return convert(value.tolist(), depth + 1)
        if isinstance(value, str):
            return str(value)[:200]
        if depth < DEEPEST:
            if isinstance(value, (list, tuple, range, deque)):
                return [convert(item, depth + 1) for item in value]
            if isinstance(value, (dict, Mapping)):  # asking an abstract class is slow
                return {str(key): convert(item, depth + 1) for key, item in value.items()}
            if hasattr(type(value), "to_numpy"):  # pandas, without importing it
                return convert(value.to_numpy(), depth + 1)
        if isinstance(value, numbers.Real):
            return float(value)
        return {OBJECT: type(value).__name__}

    try:
        return convert(result, 0)
    except OverflowError:
        return {OBJECT: "very large result"}


def count_values(value: Any) -> int:
    if isinstance(value, dict):
        return sum(map(count_values, value.values()))
    return sum(map(count_values, value)) if isinstance(value, list) else 1
