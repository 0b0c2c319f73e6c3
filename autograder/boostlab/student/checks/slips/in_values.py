"""Slips that show as one simple relation between the right numbers and the student's."""

from collections.abc import Callable, Iterator

import numpy as np

from boostlab.student.checks.plain import ARRAY
from boostlab.student.checks.slips.terms import Attempt, Failure, Found, Slip

SLIPS = {
    "not_finite": Slip(
        "it gives nan or inf",
        "These come from dividing by zero, from the mean of nothing, from the logarithm or root "
        "of a negative number, or from a starting value that is never replaced. Print each step "
        "for this input, and find the first one.",
    ),
    "sign_reversed": Slip(
        "the numbers have the right size and the wrong sign",
        "Look for a subtraction or a comparison that is the wrong way round, or a lost minus.",
    ),
    "sign_lost": Slip(
        "negative numbers come out positive",
        "Their sizes are right. Does something take an absolute value, or a square?",
    ),
    "fractions_lost": Slip(
        "the numbers have lost their fractions",
        "int and `//` drop the fraction, and so does putting a number into an array of whole "
        "numbers.",
    ),
    "rounded": Slip(
        "the numbers are rounded",
        "The text rounds only to be easy to read. Later steps need every digit.",
    ),
    "wrong_order": Slip(
        "it gives the right numbers in the wrong order",
        "Each entry has to stay in its own place. Does something sort, reverse or regroup them?",
    ),
    "root_or_square": Slip(
        "it gives the square or the square root of the right numbers",
        "Compare your last step with the formula.",
    ),
    "one_minus": Slip(
        "it gives 1 minus the right numbers",
        "Is a comparison the wrong way round, so that you measure the other side?",
    ),
    "sum_for_mean": Slip(
        "the numbers are off by a factor of the number of points",
        "That is the difference between a sum and a mean. Which does the formula have?",
    ),
    "constant_factor": Slip(
        "the numbers are always off by the same factor",
        "Compare each fixed number in your code with the formula.",
    ),
    "constant_offset": Slip(
        "the numbers are always off by the same amount",
        "Check what you start from, and whether you count from 0 or from 1.",
    ),
    "wrong_scale": Slip(
        "the numbers are in the right proportions, but on the wrong scale",
        "They are all multiplied or divided by one wrong thing. What should it be?",
    ),
}
_FEWEST_NUMBERS = 3  # fewer could be related by chance

Pair = tuple[np.ndarray, np.ndarray]


def relation(failure: Failure, attempt: Attempt) -> Found | None:
    """Name a relation that holds at the first difference of every failed case."""
    own = _numbers(failure)
    if own and not np.isfinite(own[1]).all():
        return Found("not_finite")
    if failure is not attempt.failures[0]:
        return None
    pairs = [pair for other in attempt.failures if (pair := _numbers(other))]
    if len(pairs) < len(attempt.failures) or sum(len(e) for e, _ in pairs) < _FEWEST_NUMBERS:
        return None
    with np.errstate(all="ignore"):
        return next(_relations(pairs, attempt), None)


def _relations(pairs: list[Pair], attempt: Attempt) -> Iterator[Found]:
    def close(one: np.ndarray, other: np.ndarray) -> bool:
        return np.allclose(one, other, rtol=10 * attempt.suite.tolerance, atol=1e-9)

    def always(change: Callable[[np.ndarray], np.ndarray]) -> bool:
        is_changed = any(not close(change(expected), expected) for expected, _ in pairs)
        return is_changed and all(close(change(expected), got) for expected, got in pairs)

    if always(np.negative):
        yield Found("sign_reversed")
    if always(np.abs):
        yield Found("sign_lost")
    if always(np.trunc) or always(np.floor):
        yield Found("fractions_lost")
    for digits in range(7):
        half = 0.5001 * 10.0**-digits
        if all((np.abs(g - e) <= half).all() and (g == g.round(digits)).all() for e, g in pairs):
            yield Found("rounded")
    is_varied = any(len(set(expected)) > 2 for expected, _ in pairs)
    if is_varied and all(close(np.sort(e), np.sort(g)) for e, g in pairs):
        yield Found("wrong_order")
    if always(np.sqrt) or always(np.square):
        yield Found("root_or_square")
    if always(lambda expected: 1 - expected) and any(expected.any() for expected, _ in pairs):
        yield Found("one_minus")
    ratios = np.array([(g @ e) / (e @ e) for e, g in pairs])
    is_scaled = all(r > 0 and close(r * e, g) for r, (e, g) in zip(ratios, pairs, strict=True))
    if is_scaled and len(pairs) > 1:
        if close(ratios, ratios[0]):
            yield Found("constant_factor", f"Yours are {ratios[0]:.4g} times the right ones.")
        counts = np.array([_points(failure) for failure in attempt.failures], float)
        if close(ratios, counts) or close(ratios, 1 / counts):
            yield Found("sum_for_mean")
    gap = pairs[0][1][0] - pairs[0][0][0]
    if len(pairs) > 2 and always(lambda expected: expected + gap):
        yield Found("constant_offset", f"Yours are off by {gap:+.4g}.")
    if is_scaled and all(len(expected) >= _FEWEST_NUMBERS for expected, _ in pairs):
        yield Found("wrong_scale")


def _numbers(failure: Failure) -> Pair | None:
    if not failure.difference or failure.difference.kind not in ("value", "entries"):
        return None
    expected, got = (
        value if isinstance(value, list) else [value]
        for value in (failure.difference.expected, failure.difference.got)
    )
    if not all(isinstance(number, int | float) for number in got):
        return None
    # A pattern such as `between` stands in the way of every relation, but not of `not_finite`.
    wanted = [number if isinstance(number, int | float) else np.nan for number in expected]
    return np.array(wanted, float), np.array(got, float)


def _points(failure: Failure) -> int:
    arrays = (v[ARRAY] for v in failure.case.inputs.values() if isinstance(v, dict) and ARRAY in v)
    return len(next((rows for rows in arrays if isinstance(rows, list)), [])) or 1
