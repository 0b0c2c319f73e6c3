"""Slips: mistakes that can be made in any exercise, found in its errors, code and results.

A rule looks at one failed case, and that case is the example shown under the slip's headline.
Rules only ever explain a failure. They have no say in whether an answer passes.
"""

import contextlib
from collections.abc import Sequence

from boostlab.student.checks.slips import (
    in_code,
    in_edits,
    in_errors,
    in_form,
    in_idioms,
    in_loops,
    in_places,
    in_values,
)
from boostlab.student.checks.slips.terms import Attempt, Failure, Found, Rule, Slip

__all__ = [
    "CAUSES",
    "PLAIN",
    "SLIPS",
    "SURE",
    "SYMPTOMS",
    "Attempt",
    "Failure",
    "Slip",
    "find_slip",
]

SLIPS = (
    in_errors.SLIPS
    | in_code.SLIPS
    | in_loops.SLIPS
    | in_idioms.SLIPS
    | in_form.SLIPS
    | in_values.SLIPS
    | in_places.SLIPS
    | in_edits.SLIPS
)

# These leave no doubt, so they come before an exercise's own named mistakes.
SURE: Sequence[Rule] = (
    in_errors.missing_name,
    in_code.numpy_for_builtin,
    in_code.inequality_for_polarity,
)
# These are plain to see, so no edit need be tried.
PLAIN: Sequence[Rule] = (
    in_form.remembers_calls,
    in_form.changed_argument,
    in_form.keys_for_dicts,
    in_form.wrong_results,
    in_form.notebook_variable,
    in_code.matrix_habits,
    in_errors.plain_error,
    in_idioms.idiom,
)
CAUSES: Sequence[Rule] = (
    in_loops.best_so_far,
    in_form.no_return,
    in_form.wrong_key,
    in_code.arguments_swapped,
    in_form.column_or_transposed,
    in_errors.known_error,
    in_loops.list_repeated,
    in_loops.loop_and_statement_slips,
    in_form.parameter_ignored,
    in_loops.stops_early,
)
# These say what is wrong with a result, where nothing says how it came about.
SYMPTOMS: Sequence[Rule] = (
    in_values.relation,
    in_code.stray_column,
    in_form.wrong_form,
    in_places.same_for_any_input,
    in_places.place,
)
_READ_CODE = {module.__name__ for module in (in_code, in_loops, in_idioms)}


def find_slip(rules: Sequence[Rule], attempt: Attempt) -> tuple[Found, Failure] | None:
    """Return the first of these rules' findings, and the failed case that shows it."""
    for rule in rules:
        reads_code = rule.__module__ in _READ_CODE
        for failure in attempt.kinds_of_failure if reads_code else attempt.failures:
            with contextlib.suppress(Exception):  # code too odd to read still gets its verdict
                if found := rule(failure, attempt):
                    return found, failure
    return None
