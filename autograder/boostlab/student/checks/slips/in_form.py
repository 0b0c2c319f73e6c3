"""Slips in what a function takes, touches and hands back, whatever its numbers are."""

import itertools
from collections.abc import Iterable
from typing import Any

from boostlab.student.checks.compare import shape
from boostlab.student.checks.reading import read
from boostlab.student.checks.slips.terms import Attempt, Failure, Found, Slip, listed

SLIPS = {
    "no_return": Slip(
        "it returns nothing",
        "Does every way through the function end in a `return`, with something after that word? "
        "A loop can run to its end, and printing a result does not hand it back.",
    ),
    "remembers_calls": Slip(
        "a second call with the same input gives another result",
        "Something outlives the call, or is left to chance. Look for a list or dict that is made "
        "outside the function or as a default value, and for unseeded random numbers.",
    ),
    "changed_argument": Slip(
        "it changes an argument",
        "An array, list or dict is shared with whoever passed it in, so `*=`, `-=` and "
        "`a[i] = ...` change their data too. `b = a` copies nothing, and nor does a slice of an "
        "array. Make a new one, or work on a real copy (`copy.deepcopy` for a tree).",
    ),
    "extra_result": Slip(
        "it returns more things than it is asked for",
        "Compare your `return` line with the first line of the docstring. A comma there, even at "
        "the end, makes a tuple.",
    ),
    "missing_result": Slip(
        "it does not return all the things that it is asked for",
        "The docstring's first line lists them. They go after `return`, with commas between.",
    ),
    "results_swapped": Slip(
        "it returns the right things in the wrong order",
        "Compare your `return` line with the first line of the docstring.",
    ),
    "keys_for_dicts": Slip(
        "its list holds a dict's keys, not the dict",
        "`+=`, extend and list() go through what they are given, and going through a dict gives "
        "its keys. Which method adds one whole item to a list?",
    ),
    "key_missing": Slip(
        "a dict in its result lacks one of the keys",
        "Later code looks for exactly the docstring's keys, side by side in one dict. Compare "
        "their spelling with yours.",
    ),
    "leaf_and_node": Slip(
        "a part of the tree is both a leaf and a question",
        "The rest of the course tells the two apart by their keys, and would stop at the first "
        '"value". Give that key to leaves only, and the other four only to nodes that split.',
    ),
    "dim_not_whole": Slip(
        "a feature's number is stored as a float",
        "It cannot pick a column of X like that. An array of mixed numbers makes them all floats, "
        "and int makes one whole again.",
    ),
    "notebook_variable": Slip(
        "it reads a variable of the notebook",
        "The check calls your function with other data than the notebook's. Everything that "
        "depends on the data has to come from the parameters.",
    ),
    "parameter_ignored": Slip(
        "it never uses one of its parameters",
        "The result depends on it. Look for a fixed number, or another variable, in its place.",
    ),
    "column_vector": Slip(
        "it gives a two-dimensional array where a vector is due",
        "Shapes (n, 1) and (n,) look alike, but combining them makes an (n, n) table. Find the "
        "step where the second dimension comes in.",
    ),
    "rows_for_columns": Slip(
        "its rows and columns have changed places",
        "The docstring says what a row stands for. Stacking a list of arrays makes each a row.",
    ),
    "array_for_number": Slip(
        "it gives an array where one number is due",
        "Is a last step missing, such as adding up, or taking one entry out of the array?",
    ),
    "number_for_array": Slip(
        "it gives one number where an array is due",
        "Without an axis, sum and mean take in everything. In a loop, is each result collected, "
        "or does it replace the one before?",
    ),
    "wrong_length": Slip(
        "its result has too many entries or too few",
        "What should there be one entry for? Count those in this input.",
    ),
    "wrong_form": Slip(
        "its result does not have the form that the docstring describes",
        "Print what it returns for this input, and compare that with the docstring.",
    ),
}
_MOST_RESULTS = 5


def no_return(failure: Failure, attempt: Attempt) -> Found | None:
    if not (failure.difference and failure.returned is None):
        return None
    # Where None is a valid result of some case, returning it is a decision and not a slip.
    is_always = len(attempt.failures) > 1 and all(f.returned is None for f in attempt.failures)
    is_valid = any(None in case.expected for case in attempt.suite.cases)
    return Found("no_return") if is_always or not is_valid else None


def remembers_calls(failure: Failure, attempt: Attempt) -> Found | None:
    return None if attempt.report["repeatable"] else Found("remembers_calls")


def changed_argument(failure: Failure, attempt: Attempt) -> Found | None:
    if changed := failure.reading.changed:
        return Found("changed_argument", f"After the call, {listed(changed)} held other values.")
    return None


def wrong_results(failure: Failure, attempt: Attempt) -> Found | None:
    """Find a tuple with too many things in it, too few, or the right ones in the wrong order."""
    items, fields = failure.returned, attempt.suite.fields
    if failure.reading.crash or items is None:
        return None
    counts = {
        len(f.returned) if isinstance(f.returned, list) else 0
        for f in attempt.failures
        if f.returned is not None
    }
    count = counts.pop() if len(counts) == 1 else 0  # a tuple's length is the same on any input
    if not fields:
        if 1 <= count <= _MOST_RESULTS and _any_is_right(items, failure, attempt):
            # An array with one row, or with one number, is a slip of another kind.
            is_tuple = count > 1 or shape(items) is None
            detail = f"It returns a tuple of {count}, in which one item is the whole answer."
            return Found("extra_result", detail) if is_tuple else None
        return None
    if count > len(fields):
        return Found("extra_result", f"It returns {count}.")
    if not isinstance(items, list) or len(items) != len(fields):
        return Found("missing_result")
    if count and all(
        _any_is_right(map(list, itertools.permutations(other.returned or ())), other, attempt)
        for other in attempt.failures
    ):
        return Found("results_swapped")
    return None


def _any_is_right(values: Iterable[Any], failure: Failure, attempt: Attempt) -> bool:
    suite, case = attempt.suite, failure.case
    readings = (read(suite, case.inputs, {"value": value, "changed": []}) for value in values)
    return any(reading.matches(case.expected, suite.tolerance) for reading in readings)


def keys_for_dicts(failure: Failure, attempt: Attempt) -> Found | None:
    items = failure.returned
    has_keys = isinstance(items, list) and ("thresh" in items or "beta" in items)
    return Found("keys_for_dicts") if has_keys else None


def wrong_key(failure: Failure, attempt: Attempt) -> Found | None:
    if failure.difference and failure.difference.kind == "key":
        return Found("key_missing")
    return Found(failure.reading.slip) if failure.reading.slip != "wrong_form" else None


def notebook_variable(failure: Failure, attempt: Attempt) -> Found | None:
    report, unused = attempt.report, _unused(failure, attempt)
    if outside := report["arrays"] or (unused and report["numbers"]):
        idle = f" It never uses {listed(unused)}." if unused else ""
        detail = f"It takes {listed(outside)} from outside the function.{idle}"
        return Found("notebook_variable", detail)
    return None


def parameter_ignored(failure: Failure, attempt: Attempt) -> Found | None:
    if not failure.reading.crash and (unused := _unused(failure, attempt)):
        return Found("parameter_ignored", f"What is passed as {listed(unused)} has no effect.")
    return None


def _unused(failure: Failure, attempt: Attempt) -> list[str]:
    """Return the idle parameters, but for any that the student added or this case leaves out."""
    given = list(attempt.is_parameter_read.items())[: len(failure.case.inputs)]
    return [name for name, is_read in given if not is_read]


def column_or_transposed(failure: Failure, attempt: Attempt) -> Found | None:
    difference = failure.difference
    if not difference or difference.kind != "shape":
        return None
    wanted, got = shape(difference.expected) or (), shape(difference.got)
    is_square = got == wanted * 2 and failure is attempt.failures[0]  # and not just by chance
    if len(wanted) == 1 and (is_square or got in ((*wanted, 1), (1, *wanted))):
        return Found("column_vector")
    return Found("rows_for_columns") if got == wanted[::-1] else None


def wrong_form(failure: Failure, attempt: Attempt) -> Found | None:
    difference = failure.difference
    if failure.reading.unreadable:
        return Found("wrong_form")
    if not difference or difference.kind not in ("type", "shape", "length"):
        return None
    wanted, got = shape(difference.expected), shape(difference.got)
    if wanted == () and got:
        return Found("array_for_number")
    if wanted and isinstance(difference.got, int | float):
        return Found("number_for_array")
    if difference.kind == "length" or (wanted and got and len(wanted) == len(got)):
        return Found("wrong_length")
    return Found("wrong_form")
