"""Edits that take a step out of an expression, or put one in."""

import ast
import itertools
from functools import partial

from boostlab.student.checks.edits.expressions import is_count, is_stored, sign
from boostlab.student.checks.edits.source import Replacements, Source, name_called

_ROUNDING = ("round", "around", "int", "floor", "ceil", "rint")
_KEEP_VALUES = ("copy", "deepcopy", "array", "asarray")  # dropping one cures only by accident
_CONVERSIONS = {
    "not_copied": "__import__('copy').deepcopy({})",
    "wrong_dtype": "{}.astype(float)",
    "rows_and_columns_mixed": "{}.T",
    "lined_up_wrongly": "{}[:, None]",
    "column_made": "{}.ravel()",
    "not_sorted": "_np.sort(list({}), axis=0)",
    "repeats_kept": "_np.unique({})",
    "order_reversed": "{}[::-1]",
}
_ARITHMETIC = {
    "other_share": "1 - {}",
    "wrong_sign": "-{}",
    "not_made_positive": "abs({})",
    "not_squared": "{} ** 2",
    "not_normalised": "{} / _np.sum({})|{} / {}.sum(axis=1, keepdims=True)",
    "not_scaled": "{} / _np.max({})",
    "not_accumulated": "_np.cumsum({}, axis=0)|_np.cumprod({})",
    "zero_for_minus_one": "2 * {} - 1",
    "factor_missing": "2 * {}|{} / 2|4 * {}|{} / 4",
    "function_missing": "_np.sqrt({})|_np.exp({})|_np.log({})|_np.sign({})",
    "guard_missing": "_np.maximum({}, 1e-16)|_np.maximum({}, 1e-12)|_np.maximum({}, 1e-15)",
}


def removals(node: ast.expr, s: Source) -> Replacements:
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant(1) as one) if is_count(one, s):
            yield "off_by_one", s(left)
        case ast.BinOp(left, operator, right):
            if sign(operator) == "/" and isinstance(s.parent[node], ast.Assign):
                yield "extra_factor", "1"  # before any edit that makes its top equal its bottom
            slip = {"+": "extra_term", "-": "extra_term", "**": "extra_step"}
            slip |= dict.fromkeys("&|", "extra_condition")
            yield from ((slip.get(sign(operator), "extra_factor"), s(x)) for x in (left, right))
            if isinstance(left, ast.BinOp) and {sign(operator), sign(left.op)} == {"*", "/"}:
                yield "extra_factor", s(left.left)  # a whole fraction
        case ast.BoolOp(_, values):
            yield from (("extra_condition", s(value)) for value in values)
        case ast.IfExp(_, body, otherwise):
            yield from (("extra_condition", s(value)) for value in (body, otherwise))
        case ast.Call(function, arguments) if name_called(node) not in _KEEP_VALUES:
            owner = getattr(function, "value", None)
            is_rounding = name_called(node) in _ROUNDING or (
                s(node).endswith(".astype(int))") and not isinstance(owner, ast.Compare)
            )
            for operand in [owner] if owner and not s.is_module(s(owner)) else arguments[:3]:
                yield "rounded_in_code" if is_rounding else "extra_step", s(operand)
                if isinstance(operand, ast.Call) and name_called(operand).startswith(
                    ("min", "max")
                ):
                    yield from (("extra_step", s(inner)) for inner in operand.args)  # a clamp
        case ast.Subscript(value) if not is_stored(node):
            yield "extra_index", s(value)
        case ast.Attribute(value, "T"):
            yield "rows_and_columns_mixed", s(value)


def _wrapped(slip: str, forms: str, kinds: str, node: ast.expr, s: Source) -> Replacements:
    if _is_data(node, s, *kinds.split()) and name_called(node) != "str":
        yield from ((slip, form.replace("{}", s(node))) for form in forms.split("|"))


# One slip is tried everywhere before the next, since the earlier ones are the plainer accounts.
CONVERSIONS = [partial(_wrapped, *row, "array other") for row in _CONVERSIONS.items()]
ARITHMETIC = [partial(_wrapped, *row, "array number whole") for row in _ARITHMETIC.items()]


def containers(node: ast.expr, s: Source) -> Replacements:
    if isinstance(node, ast.ListComp) or isinstance(s.values.get(s(node)), list):
        yield "list_as_array", f"_np.array({s(node)})"
    if name_called(node).startswith("zeros"):
        yield "total_shaped_like_table", f"{s(node)}[:, 0]"
    if _is_data(node, s, "array") and not isinstance(s.parent[node], ast.Call):
        yield from (("not_added_up", f"_np.{total}({s(node)})") for total in ("sum", "mean"))


def earlier_functions(node: ast.expr, s: Source) -> Replacements:
    for function, count in s.functions.items() if _is_data(node, s, "array", "number") else ():
        if count == 1 and function != s.name:
            yield "function_missing", f"{function}({s(node)})"


def operands(node: ast.expr, s: Source) -> Replacements:
    """Bring one more variable into an expression."""
    if not _is_data(node, s, "array", "number", "whole"):
        return
    own, outer = s(node), sign(getattr(s.parent[node], "op", node))
    numbers, arrays = [*s.of_kind("number", "whole"), *s.entries], s.of_kind("array")
    if outer not in ("*", "/"):  # or the whole product gets it
        for other in [*numbers, *arrays, *(f"len({name})" for name in arrays[:2])]:
            yield from (("factor_missing", f"{own} {op} {other}") for op in "*/")
        for name in arrays:
            yield "not_normalised", f"{own} / _np.sum({name})"
    for other in [*numbers, *arrays] if outer != "+" else ():
        yield from (("term_missing", f"{own} {op} {other}") for op in "+-")
    if isinstance(node, ast.Name) and s.kind(own) == "array":
        used = (ast.unparse(each.slice) for each in s.nodes if isinstance(each, ast.Subscript))
        for index in dict.fromkeys([*used, *s.of_kind("array", "whole", "")]):
            yield "whole_for_part", f"{own}[{index}]"
    if not isinstance(node, ast.Name):
        yield from (("other_value_meant", other) for other in [*s.variables, *s.entries])
    else:
        yield from (("wrong_variable", other) for other in [*s.variables, *s.entries])
    for name in arrays if s.kind(own) != "array" else ():
        yield "other_value_meant", f"len({name})"
        yield from (("other_value_meant", f"_np.{f}({name})") for f in ("sum", "mean", "max"))
    if isinstance(s.parent[node], ast.Return | ast.Tuple):
        yield from (("position_for_item", f"{name}[{own}]") for name in [*arrays, *s.entries])


def differences(node: ast.expr, s: Source) -> Replacements:
    """Put a difference, such as a residual, in the place of an array."""
    if s.kind(s(node)) == "array" and not is_stored(node):
        for one, other in itertools.permutations(s.of_kind("array"), 2):
            yield "other_value_meant", f"{one} - {other}"


def _is_data(node: ast.expr, s: Source, *kinds: str) -> bool:
    if isinstance(node, ast.Name):
        is_wanted = s.kind(node.id) in ("", *kinds) and node.id in s.variables
    else:
        is_wanted = isinstance(
            node, ast.BinOp | ast.UnaryOp | ast.Call | ast.Subscript | ast.ListComp
        )
    is_position = is_count(node, s) and s.kind(s(node)) != "array"
    return is_wanted and not (
        is_stored(node) or is_position or isinstance(s.parent[node], ast.Expr)
    )
