"""Turns of Python that look right and are not. Each is a pattern over one piece of the code."""

import ast
import re
from typing import Any

from boostlab.student.checks.slips.terms import Attempt, Failure, Found, Slip, quoted

# The kind of node, a pattern for its text as `ast.unparse` writes it, a summary and a hint.
_IDIOMS: dict[str, tuple[Any, str, str, str]] = {
    "brackets_left_out": (
        ast.BinOp,
        r".*((\*\*|/|\*) 1 [-+]|\*\* 1 /) ",
        "brackets are missing, so that a power or a product takes the 1 alone",
        "Python raises first, then multiplies and divides, and adds and subtracts last.",
    ),
    "one_row_repeated": (
        ast.BinOp,
        r"\[(\[|np\.\w+\(|\{).*\] \* ",
        "every row of its table is one and the same object",
        "Multiplying a list repeats its item without copying it, so a change to one row shows in "
        "all. Make the table with np.zeros, or make each row anew.",
    ),
    "repeats_lost": (
        ast.Call,
        r"dict\(zip\((values|column|X)\b",
        "equal values are merged into one",
        "A dict keeps only the last entry for each key, and the data may repeat a value.",
    ),
    "total_changes_midway": (
        ast.Assign | ast.AugAssign,
        r"(\w+)\[\w+\] /?= .*(sum\(\1\)|\b\1\.sum\(\))",
        "it divides by a total that changes as it goes",
        "Each entry that you replace alters the sum. Work the total out once, before any is "
        "divided.",
    ),
}
_RELABELLED = Slip(
    "it tests an array that it has already begun to overwrite",
    "The second comparison sees the labels that the first one wrote. Compare once, on the "
    "original values, and write the labels into another array.",
)
SLIPS = {
    **{name: Slip(summary, hint) for name, (_, _, summary, hint) in _IDIOMS.items()},
    "tested_after_overwriting": _RELABELLED,
}


def idiom(failure: Failure, attempt: Attempt) -> Found | None:
    if failure.reading.crash:
        return None
    kinds = (ast.BinOp, ast.Call, ast.Assign, ast.AugAssign, ast.Return)
    overwritten = set()
    for node in attempt.nodes:
        if not isinstance(node, kinds):
            continue
        text = ast.unparse(node)
        for name, (kind, pattern, _, _) in _IDIOMS.items():
            if isinstance(node, kind) and re.match(pattern, text):
                return Found(name, f"See `{quoted(node)}`.")
        if masked := re.match(r"(\w+)\[\1 [<>]=? [a-z].*\] = -?1", text):
            if masked[1] in overwritten:
                return Found("tested_after_overwriting", f"See `{quoted(node)}`.")
            overwritten.add(masked[1])
    return None
