"""Slips that show in the text of a function's loops and statements.

These rules speak where no single edit mends a function, as when it has two slips.
"""

import ast
import re
from collections.abc import Iterator

from boostlab.student.checks.slips.terms import Attempt, Failure, Found, Slip, listed, quoted

SLIPS = {
    "append_after_loop": Slip(
        "it keeps only what the last pass through a loop made",
        "Check that line's indentation. Outside the loop, it runs only once.",
    ),
    "one_object_kept": Slip(
        "it keeps the same object again and again, while changing it",
        "A list holds the dict or array itself, not a snapshot of it. Make a new one in each "
        "pass through the loop.",
    ),
    "best_cannot_be_beaten": Slip(
        "no candidate can beat the starting value of the best so far",
        "Start from a value that any candidate beats, and check which way your comparison faces.",
    ),
    "best_never_updated": Slip(
        "the best score so far is never updated, so the last candidate always wins",
        "When a candidate wins, its score is the one that the next has to beat.",
    ),
    "list_repeated": Slip(
        "it multiplies or adds a Python list as if it were an array",
        "On a list `*` repeats and `+` joins, and times -1 leaves nothing. Make it an array first.",
    ),
}

_LOOPS = (ast.For, ast.While)
_NUMPY_MAKES = r"np\.(append|sort|clip|where|exp|log|abs|sign|array|sum|mean|\w*stack|concatenate)"
_METHOD_MAKES = r".*\.(astype|reshape|flatten|ravel|clip|copy|sum|mean)"
_FRESH = r"0|0\.0|\[\]|-?(np\.|math\.)?inf|float\('-?inf'\)|(np\.)?(zeros|ones|full)\w*\(.*"
_INFINITY = r"(np\.|math\.)?inf|float\('inf'\)"
_NOTHING_BELOW = r"0|0\.0|-1|-(np\.|math\.)?inf|-float\('inf'\)|float\('-inf'\)"


def best_so_far(failure: Failure, attempt: Attempt) -> Found | None:
    """Find a search whose bar can never be passed, or is never moved."""
    crash = failure.reading.crash
    if crash and not re.search("Unbound|NoneType|KeyError", crash.kind + crash.text):
        return None
    for function in attempt.functions:
        starts = dict(_assignments(function.body))
        for loop in (node for node in function.body if isinstance(node, _LOOPS)):
            ifs = (node for node in ast.walk(loop) if isinstance(node, ast.If))
            for test in (node.test for node in ifs if isinstance(node.body[0], ast.Assign)):
                found = re.fullmatch(r"(?!.* (?:and|or) )(.+) ([<>])=? (\w+)", ast.unparse(test))
                if not found or found[3] not in starts:
                    continue
                start = quoted(starts[found[3]])
                detail = f"It asks `{quoted(test)}`, and `{found[3]}` starts as {start}."
                if re.fullmatch(_NOTHING_BELOW if found[2] == "<" else _INFINITY, start):
                    return Found("best_cannot_be_beaten", detail)
                if re.search(_INFINITY, start) and found[3] not in _names(loop, ast.Store):
                    return Found("best_never_updated", detail)
    return None


def list_repeated(failure: Failure, attempt: Attempt) -> Found | None:
    if not failure.difference or failure.difference.kind != "shape":
        return None
    for function in attempt.functions:
        last = dict(_assignments(function.body))
        lists = {
            name
            for name, value in last.items()
            if isinstance(value, ast.List | ast.ListComp)
            or re.match(r"\[[^]]*\] \* ", quoted(value))
        }
        for node in ast.walk(function):
            if isinstance(node, ast.AugAssign) and ast.unparse(node.target) in lists:
                return Found("list_repeated", f"See `{quoted(node)}`.")
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.Add):
                operands = {ast.unparse(node.left), ast.unparse(node.right)}
                if operands & lists:
                    return Found("list_repeated", f"See `{quoted(node)}`.")
    return None


def stops_early(failure: Failure, attempt: Attempt) -> Found | None:
    difference = failure.difference
    if (
        difference
        and difference.kind == "length"
        and len(difference.got) < len(difference.expected)
    ):
        for node in attempt.nodes:
            if isinstance(node, ast.If) and isinstance(node.body[-1], ast.Break):
                return Found("stops_early", f"It stops when `{quoted(node.test)}`.")
    return None


def _assignments(statements: list[ast.stmt]) -> Iterator[tuple[str, ast.expr]]:
    for statement in statements:
        if isinstance(statement, ast.Assign):
            target, value = statement.targets[0], statement.value
            if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
                yield from zip(map(ast.unparse, target.elts), value.elts, strict=False)
            else:
                yield ast.unparse(target), value


def loop_and_statement_slips(failure: Failure, attempt: Attempt) -> Found | None:
    if failure.reading.crash:
        return None
    for function in attempt.functions:
        for name, node in (*_loop_slips(function), *_statement_slips(function, attempt)):
            return Found(name, f"See `{quoted(node)}` in {listed([function.name])}.")
    return None


def _loop_slips(function: ast.FunctionDef) -> Iterator[tuple[str, ast.AST]]:
    for loop in ast.walk(function):
        if (
            isinstance(loop, _LOOPS)
            and isinstance(loop.body[-1], ast.Return)
            and not any(isinstance(node, ast.Continue) for node in ast.walk(loop))
        ):
            yield "return_in_loop", loop.body[-1]
    for position, loop in enumerate(function.body):
        if not isinstance(loop, _LOOPS):
            continue
        after = function.body[position + 1 :]
        returned = {n for s in after if isinstance(s, ast.Return) for n in _names(s, ast.Load)}
        inside = list(ast.walk(loop))
        grown = {n for s in inside if isinstance(s, ast.AugAssign) for n in _names(s, ast.Store)}
        assigned = _names(loop, ast.Store)
        for statement in loop.body:
            if (
                isinstance(statement, ast.Assign)
                and re.fullmatch(_FRESH, quoted(statement.value))
                and _names(statement, ast.Store) & returned
            ):
                yield "reset_in_loop", statement
        for node in inside:
            if (item := _appended(node)) and _is_changed_in_place(item, inside, grown, assigned):
                yield "one_object_kept", node
        if not any(map(_appended, inside)):
            for statement in after:
                item = _appended(statement.value) if isinstance(statement, ast.Expr) else None
                if item and _names(item, ast.Load) & assigned:
                    yield "append_after_loop", statement


def _is_changed_in_place(
    item: ast.expr, loop: list[ast.AST], grown: set[str], assigned: set[str]
) -> bool:
    """Whether a loop fills in the entries of something that it never makes anew."""
    return (
        isinstance(item, ast.Name)
        and item.id not in assigned - grown
        and any(
            (isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store))
            or (isinstance(node, ast.Attribute) and node.attr in ("update", "append"))
            for node in loop
            if getattr(getattr(node, "value", None), "id", "") == item.id
        )
    )


def _statement_slips(function: ast.FunctionDef, attempt: Attempt) -> Iterator[tuple[str, ast.AST]]:
    pure = "|".join([_NUMPY_MAKES, _METHOD_MAKES, "sorted", "abs", *attempt.suite.above])
    for node in ast.walk(function):
        if isinstance(node, ast.Expr):
            value = node.value
            is_pure_call = isinstance(value, ast.Call) and re.fullmatch(pure, quoted(value.func))
            if isinstance(value, ast.BinOp | ast.Compare) or (
                is_pure_call and "out=" not in quoted(value)
            ):
                yield "result_discarded", node
        if isinstance(node, ast.Compare) and re.search(r" is (?!None|not None)", quoted(node)):
            yield "is_for_equals", node


def _appended(node: ast.AST) -> ast.expr | None:
    is_append = isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "append"
    return (
        node.args[0] if isinstance(node, ast.Call) and is_append and len(node.args) == 1 else None
    )


def _names(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
