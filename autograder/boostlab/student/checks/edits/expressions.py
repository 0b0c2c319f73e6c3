"""Edits of one expression's operator, index, number or name. `_np` in an edit is NumPy."""

import ast
import itertools
import re
from collections.abc import Iterator
from typing import Any

from boostlab.student.checks.edits.source import Replacements, Source, name_called

_SIGNS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Pow: "**",
    ast.MatMult: "@", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.Mod: "%",
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=",
    ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in",
}  # fmt: skip
# For each operator, the slips that putting another in its place would undo.
_OTHER_SIGNS = {
    "<": {"boundary": "<=", "condition_reversed": ">,>=", "wrong_comparison": "!=,=="},
    "<=": {"boundary": "<", "condition_reversed": ">,>=", "wrong_comparison": "=="},
    ">": {"boundary": ">=", "condition_reversed": "<,<=", "wrong_comparison": "!=,=="},
    ">=": {"boundary": ">", "condition_reversed": "<,<=", "wrong_comparison": "=="},
    "==": {"condition_reversed": "!=", "wrong_comparison": "<=,>=,<,>"},
    "!=": {"condition_reversed": "==", "wrong_comparison": "<,>"},
    "is": {"is_for_equals": "==", "condition_reversed": "is not"},
    "is not": {"is_for_equals": "!=", "condition_reversed": "is"},
    "in": {"condition_reversed": "not in"},
    "not in": {"condition_reversed": "in"},
    "+": {"wrong_sign": "-", "wrong_operator": "*"},
    "-": {"wrong_sign": "+", "wrong_operator": "*,/"},
    "*": {"wrong_operator": "/,+,-,@"},
    "/": {"wrong_operator": "*,-,//"},
    "//": {"floor_division": "/"},
    "**": {"wrong_operator": "*"},
    "@": {"wrong_operator": "*"},
    "%": {"wrong_operator": "/,//"},
    "&": {"and_for_or": "|"},
    "|": {"and_for_or": "&"},
    "^": {"caret_for_power": "**"},
}
_GIVE_POSITIONS = ("len", "int", "index", "argmin", "argmax", "searchsorted", "digitize")
_NUMBERS = ("0", "1", "-1", "2", "0.5", "4")
_EXTREMES = ("_np.inf", "-_np.inf")


def sign(operator: ast.AST) -> str:
    return _SIGNS.get(type(operator), "")


def other_signs(operator: ast.AST) -> Replacements:
    for slip, others in _OTHER_SIGNS.get(sign(operator), {}).items():
        yield from ((slip, other) for other in others.split(","))


def operators(node: ast.expr, s: Source) -> Replacements:
    match node:
        case ast.BinOp(left, operator, right):
            yield from _with_other_signs(left, operator, right, s)
            if sign(operator) in ("-", "/", "**"):
                yield "sides_swapped", f"{s(right)} {sign(operator)} {s(left)}"
            if sign(operator) == "*" and s(right) == "(2)":
                yield "times_for_power", f"{s(left)} ** 2"
        case ast.UnaryOp(ast.USub(), operand):
            yield "wrong_sign", s(operand)


def _with_other_signs(
    left: ast.expr, operator: ast.AST, right: ast.expr, s: Source
) -> Replacements:
    return ((slip, f"{s(left)} {other} {s(right)}") for slip, other in other_signs(operator))


def conditions(node: ast.expr, s: Source) -> Replacements:
    match node:
        case ast.Compare(left, [operator], [right]):
            yield from _with_other_signs(left, operator, right, s)
        case ast.BoolOp(operator, values):
            yield (
                "and_for_or",
                (" or " if isinstance(operator, ast.And) else " and ").join(map(s, values)),
            )
        case ast.IfExp(test, body, otherwise):
            yield "condition_reversed", f"{s(otherwise)} if {s(test)} else {s(body)}"
        case ast.UnaryOp(ast.Not() | ast.Invert(), operand):
            yield "condition_reversed", s(operand)
    parent = s.parent[node]
    is_tested = node is getattr(parent, "test", None) or isinstance(parent, ast.BoolOp)
    if is_tested or isinstance(getattr(parent, "op", None), ast.Not):
        if not isinstance(node, ast.Compare | ast.BoolOp | ast.UnaryOp):
            yield "zero_taken_for_missing", f"{s(node)} is not None"
        yield "condition_reversed", f"not {s(node)}"
    if str(getattr(s.values.get(s(node)), "dtype", "")) == "bool":
        yield "condition_reversed", f"~{s(node)}"
    if isinstance(node, ast.Call) and s(node).startswith("(np.isclose("):
        yield "close_for_equal", " == ".join(map(s, node.args[:2]))


def brackets(node: ast.expr, s: Source) -> Replacements:
    """Do the same steps in another order."""
    slip = "order_of_operations"
    if isinstance(node, ast.BinOp):
        outer, left, right = sign(node.op), node.left, node.right
        if isinstance(left, ast.BinOp):
            inner = sign(left.op)
            yield slip, f"{s(left.left)} {inner} ({s(left.right)} {outer} {s(right)})"
            yield slip, f"({s(left.left)} {outer} {s(right)}) {inner} {s(left.right)}"
            if operand := _operand(left.right, s):
                yield slip, within(left, operand, f"{s(operand)} {outer} {s(right)}", s)
        if isinstance(right, ast.BinOp):
            inner = sign(right.op)
            yield slip, f"({s(left)} {outer} {s(right.left)}) {inner} {s(right.right)}"
            yield slip, f"{s(right.left)} {inner} ({s(left)} {outer} {s(right.right)})"
        for side, form in ((left, f"{{}} {outer} {{}}"), (right, f"{{1}} {outer} {{0}}")):
            other = s(right if side is left else left)
            if operand := _operand(side, s):
                yield slip, within(side, operand, form.format(s(operand), other), s)
    elif operand := _operand(node, s):
        if isinstance(operand, ast.BinOp):
            left_text, inner, right_text = s(operand.left), sign(operand.op), s(operand.right)
            on_left, on_right = (within(node, operand, side, s) for side in (left_text, right_text))
            yield slip, f"{on_left} {inner} {right_text}"
            yield slip, f"{left_text} {inner} {on_right}"
            yield slip, f"{on_left} {inner} {on_right}"
        elif innermost := _operand(operand, s):
            yield slip, within(operand, innermost, within(node, operand, s(innermost), s), s)


def _operand(node: ast.expr, s: Source) -> ast.expr | None:
    """Return the x of -x, f(x) or x.f()."""
    match node:
        case ast.UnaryOp(_, operand):
            return operand
        case ast.Call(ast.Attribute(owner), _) if not s.is_module(s(owner)):
            return owner
        case ast.Call(_, [operand, *_]):
            return operand
    return None


def within(node: ast.AST, part: ast.AST, new: str, s: Source) -> str:
    """Return an expression with one part of it replaced."""
    (start, end), (before, after) = s.span(node), s.span(part)
    return f"({s.text[start:before].decode()}({new}){s.text[after:end].decode()})"


def positions(node: ast.expr, s: Source) -> Replacements:
    if not isinstance(node, ast.Subscript):
        return
    table, index = s(node.value), node.slice
    match index:
        case ast.Constant(0 | 1 as axis) if table.endswith(".shape)"):
            yield "rows_and_columns_mixed", f"{table}[{int(not axis)}]"
        case ast.Tuple([row, column]):
            yield "rows_and_columns_mixed", f"{table}[{s(column)}, {s(row)}]"
            yield from (("extra_index", f"{table}[{s(one)}]") for one in (row, column))
        case ast.Constant(str()):
            keys = s.values.get(table)
            for key in list(keys)[:10] if isinstance(keys, dict) else ():
                yield "wrong_key", f"{table}[{key!r}]"
        case ast.Slice():
            for other in (":", "1:", ":-1", "::-1"):
                yield "wrong_slice", f"{table}[{other}]"
        case _:
            yield "rows_and_columns_mixed", f"{table}[:, {s(index)}]"


def constants(node: ast.expr, s: Source) -> Replacements:
    parent: Any = s.parent[node]
    match node:
        case ast.Constant(bool() as truth):
            yield "condition_reversed", repr(not truth)
        case ast.Constant(str()):
            words = {n.value for n in s.nodes if isinstance(n, ast.Constant)}
            for value in s.values.values():
                words.update(value if isinstance(value, dict) else [value] * isinstance(value, str))
                if getattr(value, "dtype", None) is not None and value.dtype.kind == "U":
                    words.update(value.ravel().tolist())
            for word in sorted(word for word in words if isinstance(word, str))[:16]:
                yield "wrong_key", repr(word)
        case ast.Constant(int() | float() as number):
            is_position = isinstance(parent, ast.Subscript) or (
                isinstance(parent, ast.Tuple) and isinstance(s.parent[parent], ast.Subscript)
            )
            if isinstance(number, int) and not is_position and is_count(node, s):
                slip = "wrong_slice" if node is getattr(parent, "step", None) else "off_by_one"
                yield from ((slip, repr(number + step)) for step in (1, -1))
            yield "wrong_dtype", repr(float(number))
            is_start = isinstance(parent, ast.Assign | ast.Tuple | ast.UnaryOp) and not is_position
            slip = (
                "wrong_position" if is_position else "wrong_start" if is_start else "wrong_number"
            )
            yield from ((slip, other) for other in (*_NUMBERS, *_EXTREMES * is_start))
            yield from (("wrong_number", tiny) for tiny in ("1e-12", "1e-16") if 0 < number < 0.1)
            for name in [*s.of_kind("whole", "number"), *s.entries]:
                yield "fixed_number", name
        case ast.Attribute(_, "inf") | ast.Call(ast.Name("float"), [ast.Constant(str())]):
            yield from (("wrong_start", other) for other in _EXTREMES)


def fractions(node: ast.expr, s: Source) -> Replacements:
    """A number such as 0.99 is a likelier culprit than the call beside it."""
    if isinstance(node, ast.Constant) and isinstance(node.value, float) and node.value % 0.5:
        yield from constants(node, s)


def is_count(node: ast.AST, s: Source) -> bool:
    """Whether it is, or is added to, a position, a length or a whole-number variable."""
    parent = s.parent[node]
    if isinstance(parent, ast.BinOp) and sign(parent.op) in "+-":
        return is_count(parent, s) or _is_whole(parent.left, s) or _is_whole(parent.right, s)
    if isinstance(parent, ast.Compare):
        return any(_is_whole(side, s) for side in (parent.left, *parent.comparators))
    if isinstance(parent, ast.Tuple):
        return isinstance(s.parent[parent], ast.Subscript)
    if isinstance(parent, ast.Call):
        return s(parent.func).strip("()").endswith(("range", "enumerate"))
    return isinstance(parent, ast.Slice) or node is getattr(parent, "slice", None)


def _is_whole(node: ast.expr, s: Source) -> bool:
    is_size = re.fullmatch(r"\(\w+\.(shape\[\d\]|size)\)", s(node))
    return bool(is_size) or name_called(node) in _GIVE_POSITIONS or s.kind(s(node)) == "whole"


def counts(node: ast.expr, s: Source) -> Replacements:
    is_sum = isinstance(node, ast.BinOp) and is_count(node, s)
    if (_is_whole(node, s) or is_sum or s(node) in s.of_kind("")) and not is_stored(node):
        yield from (("off_by_one", f"{s(node)} {step}") for step in ("+ 1", "- 1"))


def variables(node: ast.expr, s: Source) -> Replacements:
    if not is_stored(node):
        yield from (("wrong_variable", name) for name in _of_its_kind(node, s))
    if isinstance(node, ast.Tuple | ast.List) and len(node.elts) < 5:
        for items in swaps(list(map(s, node.elts))):
            yield "items_swapped", f"[{', '.join(items)}]"
    if isinstance(node, ast.Dict) and (keys := [s(key) for key in node.keys if key]):
        for values in swaps(list(map(s, node.values))) if all(node.keys) else ():
            pairs = (f"{key}: {value}" for key, value in zip(keys, values, strict=True))
            yield "items_swapped", "{" + ", ".join(pairs) + "}"


def swaps(items: list[str]) -> Iterator[list[str]]:
    for i, j in itertools.combinations(range(len(items)), 2):
        yield [*items[:i], items[j], *items[i + 1 : j], items[i], *items[j + 1 :]]


def targets(node: ast.expr, s: Source) -> Replacements:
    if is_stored(node):
        yield from (("stored_elsewhere", name) for name in _of_its_kind(node, s))


def _of_its_kind(node: ast.expr, s: Source) -> list[str]:
    if s(node) not in s.variables:
        return []
    kind = s.kind(s(node))
    kinds = ("whole", "number") if kind in ("whole", "number") else (kind,)
    return s.of_kind(*kinds, "") if kind else s.variables


def is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
