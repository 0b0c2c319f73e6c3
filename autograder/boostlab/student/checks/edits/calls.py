"""Edits of one call: another function, another axis, or other arguments."""

import ast
import contextlib
import inspect

import numpy as np

from boostlab.student.checks.edits.expressions import swaps
from boostlab.student.checks.edits.source import Replacements, Source, name_called

# Functions that get mixed up with each other, by the slip that this is.
_FAMILIES = {
    "smallest_for_largest": "min max, argmin argmax, minimum maximum, amin amax, nanmin nanmax",
    "value_for_position": "min argmin, max argmax, sort argsort, sorted argsort",
    "total_for_average": "sum mean, sum average",
    "wrong_logarithm": "log log2 log10 log1p",
    "wrong_start": "zeros ones empty, zeros_like ones_like empty_like",
    "not_sorted": "set unique",
    "wrong_function": (
        "sum mean median max min prod cumsum cumprod var std, floor ceil round int, any all, "
        "abs sign square sqrt exp log, "
        "sort sorted unique, max maximum, min minimum, dot multiply outer, append extend, "
        "percentile quantile, tile repeat, len sum count_nonzero, "
        "predict predict_proba decision_function predict_log_proba, "
        "staged_predict staged_predict_proba staged_decision_function"
    ),
    "rows_and_columns_mixed": "array vstack hstack column_stack concatenate stack",
    "shallow_copy": "copy deepcopy, dict deepcopy",
}
_HAVE_AXES = (
    "sum mean median max min amax amin argmax argmin cumsum cumprod prod sort argsort any all "
    "var std average stack concatenate quantile diff"
)
# Options whose default is often not what is wanted.
_OPTIONS = {
    "boundary": {"searchsorted": "side='right'", "digitize": "right=True"},
    "sample_variance": {"var": "ddof=0", "std": "ddof=0"},
    "option_left_out": {"linspace": "endpoint=False", "enumerate": "start=1"},
    "order_reversed": {"sorted": "reverse=True"},
}


def calls(node: ast.expr, s: Source) -> Replacements:
    if not isinstance(node, ast.Call) or not all(keyword.arg for keyword in node.keywords):
        return
    name, callee = name_called(node), s(node.func)
    given = list(map(s, node.args))
    options = {keyword.arg: f"{keyword.arg}={s(keyword.value)}" for keyword in node.keywords}

    def call(*added: str, callee: str = callee, given: list[str] = given, drop: str = "") -> str:
        replaced = {drop, *(option.partition("=")[0] for option in added)}
        kept = [text for key, text in options.items() if key not in replaced]
        return f"{callee}({', '.join([*given, *kept, *added])})"

    if name in _HAVE_AXES.split():
        axes = [f"axis={axis}" for axis in (0, 1, None)]
        is_positional = given[-1:] in (["(0)"], ["(1)"])
        own = given[:-1] if is_positional else given
        before = given[-1] if is_positional else options.get("axis", "axis=(None)")
        for axis in axes:
            is_same = before.endswith(f"({axis[5:]})")
            yield "wrong_axis", call(axis, given=own)
            for keep in ("keepdims=True", "keepdims=False"):
                yield "lined_up_wrongly" if is_same else "wrong_axis", call(axis, keep, given=own)
    if "dtype" in options or name.removesuffix("_like") in ("zeros", "ones", "empty", "full"):
        yield from (("wrong_dtype", call(f"dtype={kind}")) for kind in ("float", "object"))
    if name == "mean" and not options:
        operand = given[0] if given else s(getattr(node.func, "value", node))
        yield from (("not_weighted", f"_np.dot({each}, {operand})") for each in s.of_kind("array"))
    if name == "len" and given:
        yield "rows_and_columns_mixed", f"_np.shape({given[0]})[1]"
    for slip, by_name in _OPTIONS.items():
        if name in by_name:
            yield slip, call(by_name[name])
            yield slip, call(drop=by_name[name].partition("=")[0])
    for slip, other in _relatives(name):
        owner = getattr(node.func, "value", None)
        if owner and not s.is_module(s(owner)):
            yield slip, call(callee=f"{s(owner)}.{other}")
            if other in ("median", "deepcopy"):
                yield slip, call(callee=_full_name(other), given=[s(owner), *given])
        else:
            yield slip, call(callee=_full_name(other))
            if other in ("min", "max"):
                yield slip, call(callee=other)
    for other, count in s.functions.items() if name in s.functions else ():
        if count >= len(given) and other not in (name, s.name):
            yield "wrong_function", call(callee=other)
    for swapped in swaps(given):
        yield "condition_reversed" if name == "where" else "arguments_swapped", call(given=swapped)
    for key in options:
        yield "needless_option", call(drop=str(key))
    if len(given) > 1:
        yield "needless_option", call(given=given[:-1])
    for parameter in _left_out(node, s):
        is_weight = "weight" in parameter
        for value in [parameter] * (parameter in s.variables) + s.of_kind("array") * is_weight:
            yield "option_left_out", call(f"{parameter}={value}")
        if parameter in ("random_state", "minlength", "n_estimators"):
            for value in ["0", *s.of_kind("whole")]:
                yield "option_left_out", call(f"{parameter}={value}")
    if name in s.functions and len(given) + len(options) < s.functions[name]:
        for value in [*s.variables, *s.entries]:
            yield "option_left_out", call(given=[*given, value])
    if inspect.isclass(s.callee(node)):
        for value in s.variables:
            if isinstance(s.values.get(value), dict):
                yield "option_left_out", call(f"**{value}")


def _relatives(name: str) -> Replacements:
    for slip, families in _FAMILIES.items():
        for family in map(str.split, families.split(",")):
            yield from ((slip, other) for other in family if name in family and other != name)


def _full_name(function: str) -> str:
    if function == "deepcopy":
        return "__import__('copy').deepcopy"
    return f"_np.{function}" if function in vars(np) else function


def _left_out(call: ast.Call, s: Source) -> list[str]:
    """Return the names of the parameters that a call leaves at their defaults."""
    known = {
        "fit": ["sample_weight"],
        "score": ["sample_weight"],
        "bincount": ["weights", "minlength"],
    }
    names = known.get(name_called(call), [])
    with contextlib.suppress(TypeError, ValueError):
        names = names or list(inspect.signature(s.callee(call)).parameters)[len(call.args) :]
    return [name for name in names if name not in {keyword.arg for keyword in call.keywords}]
