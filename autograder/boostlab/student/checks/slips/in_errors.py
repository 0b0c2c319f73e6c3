"""Slips that Python reports itself, in words that a beginner cannot act on."""

import re

import numpy as np

from boostlab.student.checks.slips.terms import Attempt, Failure, Found, Slip

_MODULES = ("math", "np", "numpy", "pd", "pandas", "plt", "scipy", "sklearn", "itertools", "copy")
# Common names for variables, which a student is unlikely to have meant as NumPy's functions.
_ALSO_VARIABLES = ("size", "shape", "split", "e", "indices", "mean", "prod", "gradient", "select")

_NAMES = {
    "course_answer": Slip(
        "it hands in the course's own answer",
        "The course's versions of this lesson's exercises earn no points, here or at grading. "
        "Write the function yourself. You may call those of earlier lessons.",
    ),
    "np_mat": Slip(
        "it uses np.mat, which NumPy 2 removed",
        "The book's code is older than that. You need no other kind of matrix in its place: work "
        "with the plain arrays that you are given. On those `*` goes point by point, `@` is the "
        "dot product, and a vector has shape (n,), not (n, 1).",
    ),
    "base_estimator": Slip(
        "it uses base_estimator, which scikit-learn has removed",
        "Older code is full of it. The argument now has a shorter name: see "
        "help(AdaBoostClassifier).",
    ),
    "np_left_out": Slip(
        "it uses a NumPy name without `np.` in front",
        "Some books begin with `from numpy import *`. This course does not, since that also "
        "replaces Python's own max, min and sum. Write `np.` before each of NumPy's names.",
    ),
    "not_imported": Slip(
        "it uses a module that has not been imported",
        "Import it at the top of your answer's cell. NumPy is already there, as `np`.",
    ),
    "undefined_name": Slip(
        "it uses a name that does not exist when it runs",
        "Check the spelling, and use this course's names, not a book's. A function should work "
        "from its parameters, not from the variables of other cells.",
    ),
    "not_in_module": Slip(
        "it asks a library for a name that the library does not have",
        "Check the spelling. Older code may use a name that has since been removed, and the "
        "error then often names the new one. The natural logarithm is called `log`.",
    ),
    "parameters_changed": Slip(
        "its parameters are not those of the exercise",
        "The check calls it as shown. Put the `def` line back as it was handed out, with its "
        "default values.",
    ),
}

# The first pattern that is found in "Kind: text" decides.
_ERRORS = {
    "raise_left_in": (
        r"^NotImplementedError: $",
        "the starter's `raise NotImplementedError()` is still there",
        "Python stops at that line, and never reaches any code below it. Delete it, and end your "
        "own code with a `return`.",
    ),
    "array_in_if": (
        r"The truth value of an? (array|Series|DataFrame|empty)",
        "it asks one yes-or-no question of a whole array",
        "`if`, `and`, `or`, `not`, max and min need one True or False, and an array gives one for "
        "each point. If that value should be a single number, find the step that leaves it an "
        "array. If you want a choice for each point, use np.where. Only for one verdict on all "
        "the points are any() and all() right.",
    ),
    "set_too_late": (
        r"^UnboundLocalError",
        "it reads a variable before anything has been put in it",
        "Set it before the loop or the `if` that uses it. If it is only set when something beats "
        "the best so far: does the loop run at all, and can the first candidate beat "
        "your starting value?",
    ),
    "endless_recursion": (
        r"^RecursionError",
        "it calls itself without end",
        "Each call has to be handed something smaller, and the simplest case has to return "
        "before any further call.",
    ),
    "caret_for_power": (
        r"bitwise_xor|operand type\(s\) for \^",
        "it uses `^` for a power",
        "In Python a power is written `**`.",
    ),
    "brackets_around_comparisons": (
        r"bitwise_(and|or)|operand type\(s\) for [&|]|ufunc 'invert'|unary ~",
        "it applies `&`, `|` or `~` to numbers",
        "Both sides have to be True or False, as `y == 1` is. These signs are also worked out "
        "before `<` or `==`, so put each comparison in brackets of its own.",
    ),
    "minus_on_booleans": (
        r"numpy boolean (negative|subtract)",
        "it subtracts True and False, or puts a minus before them",
        "`~` gives the opposite of such an array. To calculate with it, make it numbers first.",
    ),
    "none_used": (
        r"NoneType",
        "it calculates with None",
        "None comes from a function with no `return`, from a search that found nothing, and from "
        "methods such as append and sort, which change a list and hand nothing back.",
    ),
    "function_not_called": (
        r"'(builtin_function_or_method|method|function|numpy\.ufunc|[\w.]*FunctionDispatcher)'",
        "it uses a function without calling it",
        "`y.mean` is the function, and `y.mean()` is its result. A call takes round brackets.",
    ),
    "not_a_function": (
        r"object is not callable",
        "it calls something that is not a function",
        "Round brackets after a value mean a call. Is a `*` missing before them, or should they "
        "be square? Or has a variable taken the name of a function, such as `sum` or `max`?",
    ),
    "wrong_arguments": (
        r"required (positional )?argument|positional arguments? but|unexpected keyword"
        r"|multiple values for|takes (exactly|at most|no|from) |^InvalidParameterError",
        "it calls a function with other arguments than that function takes",
        "Run help() on that function, and compare its parameters with your call.",
    ),
    "wrong_unpacking": (
        r"values to unpack|cannot unpack",
        "the names left of `=` do not match the number of things on its right",
        "Look up what that function returns, or what one item of that list is, and give each "
        "thing a name.",
    ),
    "tuple_not_unpacked": (
        r"tuple indices must|'tuple' object|for .*'tuple'|of '.*'tuple'|not 'tuple'",
        "it uses several results as if they were one",
        "Something here is a tuple. If a function returns several things, give each a name of "
        "its own left of the `=`.",
    ),
    "wrong_container": (
        r"list indices must be integers or slices, not (str|dict)|string indices must"
        r"|unhashable type|'dict' object|for .*'dict'|not 'dict'|of '.*'dict'|'str' object",
        "it takes a dict for a list or a number, or the other way round",
        'A dict\'s entries are read as d["key"], and looping over it gives only its keys. A '
        "list's are read by position. Print the value, to see which you have.",
    ),
    "fraction_as_count": (
        r"float\d*' object cannot be interpreted as an integer|indices must be (of )?integer"
        r"(?!s or slices, not (tuple|list))|only integers, slices|Cannot cast array data.*int",
        "it uses something that is no whole number as a position or a count",
        "Positions, axes and range() take whole numbers only, and `/` never gives one. Have you "
        "mixed up a value with its position, or two arguments with each other?",
    ),
    "list_as_array": (
        r"multiply sequence by|for .*'(list|range)'|of '.*'list'|concatenate list|not tuple"
        r"|'list' object has no attribute|slices, not list",
        "it treats a Python list as an array",
        "Arithmetic, comparisons and [:, k] work point by point only on arrays. np.array turns a "
        "list into one.",
    ),
    "array_as_number": (
        r"arrays can be converted to|array element with a sequence\.?$|__round__"
        r"|'numpy\.ndarray' object cannot be interpreted",
        "it hands over an array where one number is due",
        "float, range and the functions of `math` take one number, and so does one slot of an "
        "array. NumPy's own functions take whole arrays. Did you mean to add it up first?",
    ),
    "number_as_array": (
        r"'(numpy\.)?(int|float|bool)\w*' (object )?(is not (iterable|subscriptable)|has no|does)"
        r"|argument of type '(numpy\.)?(int|float)|invalid index to scalar|0-d array|unsized",
        "it treats one number as a collection",
        "A number cannot be looped over or indexed. To repeat something n times, loop over "
        "range(n). Otherwise, find the step that left you with only one number.",
    ),
    "not_an_array_method": (
        r"'numpy\.ndarray' object has no attribute",
        "it treats an array as a list, a table or a matrix",
        "Arrays have no append, index, iloc or A. To collect results, use a list, and make it an "
        "array at the end.",
    ),
    "whole_number_array": (
        r"Cannot cast ufunc .* to dtype\('(int|bool)|Integers to negative",
        "it puts fractions into an array of whole numbers",
        "An array keeps the type that it was made with. Make it from 0.0, not from 0.",
    ),
    "shape_not_a_tuple": (
        r"Cannot interpret '.*' as a data type|return arrays must be of ArrayType",
        "it gives a NumPy function a second argument that means something else",
        "A shape is one argument with brackets of its own, as in np.zeros((3, 2)). np.log and "
        "np.exp take just one.",
    ),
    "missing_key": (
        r"^KeyError",
        "it looks up a key that the dict does not have",
        "Print the dict just before that line. Is the key spelt differently there, or should this "
        "dict never have reached the line?",
    ),
    "too_many_indices": (
        r"too many indices|^AxisError|tuple index out of range",
        "it asks for a dimension that the array does not have",
        "X has rows and columns. One row of it, one column of it, and y have only one dimension. "
        "Print the shape of what you are indexing.",
    ),
    "index_too_large": (
        r"out of bounds|index out of range",
        "it asks for a position past the end",
        "Positions run from 0 to the length minus 1. Print the position, and see where it comes "
        "from: a count of the wrong thing, or a search that found nothing?",
    ),
    "shapes_differ": (
        r"broadcast|not aligned|core dimension|boolean index did not|inhomogeneous|same (number of"
        r" dim|shape|length)|must match exactly|cannot reshape|inconsistent numbers|cannot assign"
        r"|shape mismatch|Expected 2D|must have same size|too deep",
        "it combines arrays whose shapes do not fit",
        "Print each array's shape, and say what its rows stand for: all the points or only some, "
        "training points or new ones, points or features?",
    ),
    "nothing_to_choose_from": (
        r"zero-size array|empty sequence|argument is empty",
        "it takes the smallest or largest of nothing",
        "On this input the list or the selection is empty. What should happen then?",
    ),
    "divides_by_zero": (
        r"^ZeroDivisionError",
        "it divides by zero",
        "Follow this input through the line. Is the bottom of the fraction the right one, and "
        "does the exercise ask for a guard?",
    ),
    "negative_labels": (
        r"must have no negative elements",
        "it counts with np.bincount, which takes no negative numbers",
        "np.bincount uses each value as a position. Labels can be any numbers, or words.",
    ),
    "outside_domain": (
        r"math (domain|range) error|expected a (positive|nonnegative) input",
        "it takes a logarithm, root or power that does not exist",
        "Print the number that goes in. Compare your brackets and signs with the formula.",
    ),
    "not_fitted": (
        r"^NotFittedError|object has no attribute '\w+_'",
        "it asks a model for something that the model does not have",
        "Names that end in `_`, and predictions, exist only after fit has been called. If it "
        "has, check the name's spelling.",
    ),
}
# These errors arise in the very line that is wrong. The others may be the echo of a slip above.
_PLAIN = (
    "raise_left_in array_in_if caret_for_power brackets_around_comparisons minus_on_booleans "
    "function_not_called not_a_function shape_not_a_tuple pandas_table not_fitted list_as_array "
    "not_an_array_method whole_number_array negative_labels"
)
_ABOUT_ARGUMENTS = ("list_as_array", "shapes_differ", "tuple_not_unpacked", "none_used")
_UNUSABLE = Slip(
    "it hands an earlier exercise's function something that it cannot use",
    "Run help() on that function. Print each argument just before the call, and compare its "
    "kind, shape and values with what is asked for.",
)
_PANDAS = Slip(
    "it uses a pandas table where an array is due",
    "A DataFrame or a Series is indexed by its labels, so [:, dim] and positions fail on it. The "
    "course's functions take arrays: pass what you were given, or use .to_numpy().",
)
SLIPS = {
    **_NAMES,
    **{name: Slip(summary, hint) for name, (_, summary, hint) in _ERRORS.items()},
    "pandas_table": _PANDAS,
    "unusable_argument": _UNUSABLE,
}


def missing_name(failure: Failure, attempt: Attempt) -> Found | None:
    crash = failure.reading.crash
    if not crash:
        return None
    if crash.name == "mat" or re.search(r"`np\.mat`|attribute 'mat'", crash.text):
        return Found("np_mat")
    if crash.kind == "TypeError" and "base_estimator" in crash.text:
        return Found("base_estimator")
    if crash.kind == "ModuleNotFoundError" and "boostlab.answers" in crash.text:
        return Found("course_answer")
    if crash.kind == "NameError":
        is_called = f"{crash.name}(" in crash.line
        if crash.name in _MODULES:
            return Found("not_imported")
        if crash.name in vars(np) and (is_called or crash.name not in _ALSO_VARIABLES):
            return Found("np_left_out")
        return Found("undefined_name")
    if re.match(r"module '.*' has no attribute|`.*` was removed|cannot import name", crash.text):
        return Found("not_in_module")
    if crash.kind == "TypeError" and not crash.function and "argument" in crash.text:
        return Found("parameters_changed")
    return None


def plain_error(failure: Failure, attempt: Attempt) -> Found | None:
    found = known_error(failure, attempt)
    return found if found and found.name in _PLAIN.split() else None


def known_error(failure: Failure, attempt: Attempt) -> Found | None:
    crash = failure.reading.crash
    if not crash:
        return None
    is_about_labels = crash.kind in ("KeyError", "InvalidIndexError", "IndexingError")
    if is_about_labels and re.search("is a (DataFrame|Series)", crash.values):
        return Found("pandas_table")
    text = f"{crash.kind}: {crash.text}"
    name = next((name for name, rule in _ERRORS.items() if re.search(rule[0], text)), "")
    # The other rules would blame a line of a function that passes its own check.
    if (crash.inside or crash.function in attempt.suite.above) and name not in _ABOUT_ARGUMENTS:
        return Found("unusable_argument")
    return Found(name) if name else None
