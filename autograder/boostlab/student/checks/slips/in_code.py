"""Slips that show in a function's calls: mostly habits from code written for matrices."""

import ast
import re

from boostlab.student.checks.slips.terms import Attempt, Failure, Found, Slip, quoted

SLIPS = {
    "numpy_star_import": Slip(
        "`from numpy import *` has replaced one of Python's own functions",
        "NumPy's max and min take one array and an axis, not two numbers, and its any, all and "
        "sum do not run through a generator. Remove that import, restart the kernel, and write "
        "`np.` before NumPy's names.",
    ),
    "np_max_of_two": Slip(
        "it gives np.max or np.min two things to compare",
        "Their second argument is an axis. For the larger of two, there are np.maximum and "
        "Python's own max.",
    ),
    "inequality_for_polarity": Slip(
        "it uses the book's 'lt' and 'gt' where this course has a polarity",
        'Here a stump\'s key is "polarity", and its value is a number: +1 for the book\'s "lt", '
        'and -1 for its "gt".',
    ),
    "arguments_swapped": Slip(
        "it passes arguments in the wrong order",
        "Python matches arguments by their position, whatever your variables are called.",
    ),
    "star_as_matrix_product": Slip(
        "it uses `*` as a matrix product",
        "That is what `*` means for the book's matrices. On arrays it goes point by point and "
        "adds nothing up, and .T does nothing to a vector. The dot product is `@`.",
    ),
    "np_matrix": Slip(
        "it works with NumPy matrices, not with arrays",
        "A matrix always has two dimensions, and `*` on it is a matrix product. The course's "
        "functions take and return plain arrays, so leave asmatrix and np.matrix out.",
    ),
    "column_made": Slip(
        "it makes a column of shape (n, 1) where a vector of shape (n,) is due",
        "Harrington keeps vectors as columns. This course does not, and combining the two "
        "kinds makes an (n, n) table. Make the array with one dimension.",
    ),
}

# Swapping two of these changes nothing, since they are only multiplied or compared.
_INTERCHANGEABLE = {"y", "class_est", "scores", "prediction"}
_SHAPE_ERROR = r"broadcast|aligned|dimension|truth value|converted to|sequence|indices|shape"


def has_code_besides_the_stub(attempt: Attempt) -> bool:
    return any(
        not isinstance(statement, ast.Raise | ast.Pass)
        and not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))
        for function in attempt.functions[:1]
        for statement in function.body
    )


def numpy_for_builtin(failure: Failure, attempt: Attempt) -> Found | None:
    crash, replaced = failure.reading.crash, attempt.report.get("from_numpy", [])
    if not (crash or replaced):
        return None
    for call in _calls(attempt):
        name = ast.unparse(call.func)
        if crash and f"{name}(" not in crash.line:
            continue
        # A small whole number in second place may really be meant as the axis.
        has_two = len(call.args) > 1 and (crash or ast.unparse(call.args[1]) not in ("0", "1"))
        compares = has_two or any(keyword.arg in ("key", "default") for keyword in call.keywords)
        is_lazy = any(isinstance(argument, ast.GeneratorExp) for argument in call.args)
        if name in replaced and (is_lazy or (compares and name in ("max", "min"))):
            return Found("numpy_star_import", f"Here `{name}` is NumPy's: `{quoted(call)}`.")
        if name in ("np.max", "np.min") and has_two and crash and crash.kind != "ValueError":
            return Found("np_max_of_two")
    return None


def inequality_for_polarity(failure: Failure, attempt: Attempt) -> Found | None:
    words = r"""['"](lt|gt|ineq)['"]"""
    if not re.search(r"\b(lt|gt|ineq)\b", str(attempt.report.get("sources"))):
        return None
    if crash := failure.reading.crash:
        is_about_text = crash.kind == "KeyError" or re.search("<U|str|sequence", crash.text)
        if is_about_text and re.search(words, crash.text + crash.values + crash.line):
            return Found("inequality_for_polarity")
        return None
    for function in attempt.functions[:1]:
        parameters = "|".join(argument.arg for argument in function.args.args)
        for node in ast.walk(function):
            if isinstance(node, ast.Compare) and re.fullmatch(
                f"({parameters}) [=!]= {words}", ast.unparse(node)
            ):
                return Found("inequality_for_polarity", f"See `{quoted(node)}`.")
    text = repr(failure.returned)
    if re.search(words, text) and not re.search(r"'polarity': -?1", text):
        return Found("inequality_for_polarity")
    return None


def arguments_swapped(failure: Failure, attempt: Attempt) -> Found | None:
    crash = failure.reading.crash
    for call in _calls(attempt):
        name = ast.unparse(call.func)
        parameters = attempt.report.get("parameters", {}).get(name, [])
        if crash and (f"{name}(" not in crash.line or "argument" in crash.text):
            continue
        in_place = {p for a, p in zip(call.args, parameters, strict=False) if _root(a) == p}
        for argument, parameter in zip(call.args, parameters, strict=False):
            if isinstance(argument, ast.Starred):
                break
            given = _root(argument)
            if given in set(parameters) - in_place and {given, parameter} - _INTERCHANGEABLE:
                return Found(
                    "arguments_swapped",
                    f"It calls `{quoted(call)}`, but {name} takes ({', '.join(parameters)}).",
                )
    return None


def _root(argument: ast.expr) -> str:
    """Return `y` for y[rows], and `dim` for stump["dim"]."""
    key = re.search(r"\['(\w+)'\]$", ast.unparse(argument))
    return key[1] if key else re.sub(r"\[.*", "", ast.unparse(argument))


def matrix_habits(failure: Failure, attempt: Attempt) -> Found | None:
    """Blame the book's matrices and columns for a failure that is about shapes."""
    crash, difference = failure.reading.crash, failure.difference
    if crash and not re.search(_SHAPE_ERROR, crash.text) and "a matrix" not in crash.values:
        return None
    if not crash and difference and difference.kind not in ("shape", "type"):
        return None
    for call in _calls(attempt):
        if re.fullmatch(r"(np\.|numpy\.)?(asmatrix|matrix|mat)", ast.unparse(call.func)):
            return Found("np_matrix", f"See `{quoted(call)}`.")
    for node in attempt.nodes:
        is_product = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
        if is_product and re.match(r"\w+\.T \* ", ast.unparse(node)):
            return Found("star_as_matrix_product", f"See `{quoted(node)}`.")
    return stray_column(failure, attempt) if crash or failure.reading.unreadable else None


def stray_column(failure: Failure, attempt: Attempt) -> Found | None:
    if failure.reading.crash and not re.search(_SHAPE_ERROR, failure.reading.crash.text):
        return None
    for call in _calls(attempt):
        if re.match(r"(np\.)?(ones|zeros|full|empty)\(\([^,]+, 1\)", ast.unparse(call)):
            return Found("column_made", f"See `{quoted(call)}`.")
    return None


def _calls(attempt: Attempt) -> list[ast.Call]:
    return [node for node in attempt.nodes if isinstance(node, ast.Call)]
