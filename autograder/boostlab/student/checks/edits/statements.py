"""Edits of whole statements: how one stores its result, where it stands, whether it is needed."""

import ast
from collections.abc import Iterator
from typing import Any

from boostlab.student.checks.edits.expressions import is_stored, other_signs, sign
from boostlab.student.checks.edits.source import Change, Edit, Replacements, Source, name_called

_LOOPS = (ast.For, ast.While)


def assignments(s: Source) -> Iterator[Edit]:
    for statement in _statements(s):
        if statement.lineno in s.lines_run:
            for slip, text in _restated(statement, s):
                yield Edit(slip, statement, ((*s.span(statement), text),))


def _restated(statement: ast.stmt, s: Source) -> Replacements:
    match statement:
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            for operator in "+*-":
                yield "replaces_total", f"{s(target)} = {s(target)} {operator} {s(value)}"
        case ast.AugAssign(target, operator, value):
            name, operand = s(target), s(value)
            yield "changed_in_place", f"{name} = {name} {sign(operator)} {operand}"
            yield "piles_up", f"{name} = {operand}"
            yield "keys_for_dicts", f"{name}.append({operand})"
            for slip, other in other_signs(operator):
                yield slip, f"{name} = {name} {other} {operand}"
            if isinstance(target, ast.Subscript):
                yield (
                    "repeated_position",
                    f"_np.add.at({s(target.value)}, {_index(target)}, {operand})",
                )
        case ast.Expr(ast.Call() | ast.BinOp() as value) if name_called(value) != "print":
            yield from (("result_discarded", f"{name} = {s(value)}") for name in s.variables)
            yield "result_discarded", f"return {s(value)}"
        case ast.Break() | ast.Continue():
            yield "break_for_continue", "continue" if isinstance(statement, ast.Break) else "break"


def _index(target: ast.Subscript) -> str:
    return f"_np.s_[{ast.unparse(target.slice)}]"


def starts(s: Source) -> Iterator[Edit]:
    """Give a total or a best so far another value to start from."""
    for statement in _statements(s):
        match statement:
            case ast.Assign([ast.Name(name)], value) if _is_set_in_later_loop(name, statement, s):
                for text in ("_np.inf", "-_np.inf", f"0 * {s(value)}"):
                    yield Edit("wrong_start", value, ((*s.span(value), text),))


def _is_set_in_later_loop(name: str, statement: ast.stmt, s: Source) -> bool:
    depth = _loops_around(statement, s)
    stores = (n for n in s.nodes if isinstance(n, ast.Name) and n.id == name and is_stored(n))
    return any(n.lineno > statement.lineno and _loops_around(n, s) > depth for n in stores)


def deletions(s: Source) -> Iterator[Edit]:
    for statement in _statements(s):
        if statement.lineno not in s.lines_run or isinstance(statement, (*_LOOPS, ast.Return)):
            continue
        slip = "extra_step"
        if isinstance(statement, ast.If):
            slip = "stops_early" if isinstance(statement.body[-1], ast.Break) else "extra_condition"
            always = ((*s.span(statement.test), "True"),)
            if statement.orelse:
                yield Edit("needless_branch", statement.orelse[0], always)
            else:
                yield Edit("case_left_out", statement, always)
            yield Edit(slip, statement, ((*s.span(statement.test), "False"),))
        else:
            yield Edit(slip, statement, ((*s.span(statement), "pass"),))


def moves(s: Source) -> Iterator[Edit]:
    """Put a statement, or the last few of a block, somewhere else. Short moves come first."""
    found: list[tuple[bool, int, int, Edit]] = []
    for owner, block in _blocks(s):
        for first, statement in enumerate(block):
            for last in {statement, *block[first + 1 : first + 3], block[-1]}:
                lines = s.lines[statement.lineno - 1 : last.end_lineno]
                start, end = s.start_of(statement.lineno), s.start_of(last.end_lineno + 1)
                for target, line, indent in _gaps(s):
                    if statement.lineno < line <= last.end_lineno or _is_in(
                        target, statement, last
                    ):
                        continue
                    shift = min(abs(line - statement.lineno), abs(line - last.end_lineno - 1))
                    if target is owner and not shift:
                        continue
                    text = "".join(
                        f"{' ' * indent}{each[statement.col_offset :].decode().rstrip()}\n"
                        for each in lines
                    )
                    hole = f"{' ' * statement.col_offset}pass\n" * (len(block) == 1)
                    changes = (start, end, hole), _inserted(text, line, s)
                    edit = Edit(_misplaced(statement, owner, target, s), statement, changes)
                    found.append((last is not statement, shift, len(found), edit))
    yield from (edit for is_run, shift, _, edit in sorted(found) if not (is_run and shift > 3))


def _misplaced(statement: ast.stmt, owner: Any, target: Any, s: Source) -> str:
    here, there = (_loops_around(node, s) for node in (owner, target))
    is_start = isinstance(statement, ast.Assign) and not any(
        isinstance(node, ast.Name) and node.id not in (*s.parameters, *s.namespace, "len", "float")
        for node in ast.walk(statement.value)
    )
    if here > there:
        if isinstance(statement, ast.Return):
            return "return_in_loop"
        is_up = is_start and not isinstance(owner, ast.If)
        return "reset_in_loop" if is_up else "step_in_loop"
    if here < there:
        return "not_reset" if statement.lineno < target.lineno else "step_after_loop"
    return "steps_out_of_order" if owner is target else "wrong_branch"


def updates(s: Source) -> Iterator[Edit]:
    """Bring a variable up to date at the end of a block in a loop."""
    for owner, block in _blocks(s):
        if not _loops_around(owner, s):
            continue
        inside = [node for node in ast.walk(owner) if isinstance(node, ast.Name)]
        read = {node.id for node in inside if isinstance(node.ctx, ast.Load)}
        made = {node.id for node in inside if isinstance(node.ctx, ast.Store)}
        for name in (name for name in s.variables if name in read - made):
            for other in (other for other in s.variables if other != name):
                for value in (other, f"{name} + {other}")[: 1 + (other in made)]:
                    text = f"{' ' * block[0].col_offset}{name} = {value}\n"
                    where = next(node for node in inside if node.id == name)
                    yield Edit(
                        "never_updated", where, (_inserted(text, block[-1].end_lineno + 1, s),)
                    )


def _inserted(text: str, line: int, s: Source) -> Change:
    return s.start_of(line), s.start_of(line), f"\n{text}"


def _statements(s: Source) -> list[Any]:
    return [statement for _, block in _blocks(s) for statement in block]


def _blocks(s: Source) -> Iterator[tuple[Any, list[Any]]]:
    for node in s.nodes:
        for field in ("body", "orelse") if isinstance(node, ast.stmt) else ():
            if block := getattr(node, field, None):
                yield node, block


def _gaps(s: Source) -> Iterator[tuple[Any, int, int]]:
    """Yield each place for a statement: its block's owner, its line and its indent."""
    for owner, block in _blocks(s):
        for line in [*(each.lineno for each in block), block[-1].end_lineno + 1]:
            yield owner, line, block[0].col_offset


def _is_in(node: Any, first: Any, last: Any) -> bool:
    return first.lineno <= node.lineno <= last.end_lineno


def _loops_around(node: ast.AST, s: Source) -> int:
    return isinstance(node, _LOOPS) + (_loops_around(s.parent[node], s) if node in s.parent else 0)
