"""XGBoost's gain, with the missing values on either side."""

from collections.abc import Iterator

import numpy as np

from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, edit
from boostlab.authoring.inputs import features

SIX = "the six horses"


def gain_cases(rng: Rng) -> Iterator[Case]:
    totals = [np.array([total]) for total in (-1.0, 0.5, 2.0, 1.0)]
    yield Case(*totals, 1.0, 0.5, label=SIX, printed=[2.267], printed_within=1e-3)
    for lam, least, scale in [
        (2.0, 0.0, 5),
        (0.00015, 0.00005, 0.001),
        (30.0, 900.0, 5000),
    ]:
        G_left, G_right = features(rng, 4, 2, scale).T
        H_left, H_right = np.round(np.abs(features(rng, 4, 2, scale).T) + 1.5 * least, 6)
        yield Case(G_left, H_left, G_right, H_right, lam, least)
    for least, lam in [(1.0, 1.0), (30.0, 2.0), (0.03125, 4.0)]:
        G_left, G_right = features(rng, 6, 2).T
        shares = np.array([[0.5, 2, 1, 3, 0.25, 2], [2, 0.75, 2, 1, 0.5, 3]])
        if least > 1:  # only just too light
            shares[0, 0] = shares[1, 1] = 0.99999999
        H_left, H_right = np.round(least * shares, 9)
        yield Case(G_left, H_left, G_right, H_right, lam, least)
    for lam in (1.0, 3.0):  # sides so alike that the cut loses
        G, H = rng.integers(2, 9, (2, 2)).astype(float)
        yield Case(G, H, G + 0.5, H, lam, 1.0)
    a, b = rng.choice(np.arange(1.0, 9), 2, replace=False)  # a total of 0 forbids nothing
    with_zeros = np.array([[0, a, b, 0.01], [1, 2, 0, 1], [a, 0, 1, 0.02], [2, 3, b, 2]])
    yield Case(*with_zeros, 0.5, 0.0)


def column_case(
    rng: Rng, n: int, holes: int, lam: float, least: float, scale: float = 1.0, shift: float = 0.0
) -> Case:
    """Some thresholds lie on a value, and two beyond them all. Covers are exact in binary."""
    values = np.sort(rng.choice(np.arange(-9.0, 10), n - 1, replace=False))
    column = rng.permutation([*values, values[1], *[np.nan] * holes])
    while np.all(np.diff(column[~np.isnan(column)]) >= 0):
        column = rng.permutation(column)
    thresholds = np.array([values[0] - 1, values[0] + 0.5, *values[1:], values[-1] + 1])
    g = (
        rng.choice(np.arange(5, 95), n + holes, replace=False)
        * rng.choice([-1, 1], n + holes)
        / 100
    )
    h = rng.integers(1, 5, n + holes) / 16
    if lam < 0.1:  # a late round, with long numbers and small covers
        g, h = np.round(g * 0.98765, 5), h / 64
    column, thresholds = (np.round(v * scale + shift, 12) for v in (column, thresholds))
    return Case(column, g, h, thresholds, lam, least)


def whole_cases(rng: Rng) -> Iterator[Case]:
    yield column_case(rng, 3, 0, 1.0, 0.0)
    yield column_case(rng, 4, 0, 0.03125, 0.0, scale=1e-7)
    yield column_case(rng, 7, 0, 2.0, 0.3, shift=1e6)
    yield column_case(rng, 8, 0, 0.1, 0.4)


def holed_cases(rng: Rng) -> Iterator[Case]:
    pulse, g = np.array([40, 50, 80, 100, np.nan, np.nan]), np.repeat([-0.5, 0.5], [2, 4])
    printed = {"holes left": [0.267], "holes right": [2.267]}
    arguments = pulse, g, np.full(6, 0.25), np.array([65.0]), 1.0, 0.0
    yield Case(*arguments, label=SIX, printed=printed, printed_within=1e-3)
    yield column_case(rng, 3, 1, 1.0, 0.0)
    a, b = rng.choice(np.arange(1, 10), 2, replace=False) / 10  # a real 0, and holes that cancel
    column, g = np.array([np.nan, 2, 0, np.nan]), np.array([a, b, -0.5, -a])
    yield Case(column, g, np.array([0.125, 0.25, 0.0625, 0.25]), np.array([1.0]), 1.0, 0.0)
    yield column_case(rng, 4, 2, 0.03125, 0.0, scale=1e-7)
    yield column_case(rng, 5, 3, 2.0, 0.3, scale=1e6)
    yield column_case(rng, 4, 5, 0.1, 0.4)


EXERCISES = [
    Exercise(
        "xgb_gain",
        [Part(gain_cases, "small and large totals, covers on the limit, negative gains")],
        hints=[
            "Work out every cut's gain first, as if none were forbidden. The parent's totals are "
            "those of its two sides together.",
            "Then make a true-or-false array of the cuts that are allowed. Between arrays, 'and' "
            "is written &, with brackets round each comparison.",
        ],
        mistakes=[
            Mistake(
                "half_kept",
                "the gain is half of what it should be",
                "That is lesson 12's gain, and the paper's. What does XGBoost's code leave out?",
                edit("children - parent", "(children - parent) / 2"),
            ),
            Mistake(
                "parent_missing",
                "the parent's term is not taken off",
                "A gain compares two leaves with the one that they replace.",
                edit("children - parent", "children"),
            ),
            Mistake(
                "parent_lambda",
                "the parent's term does not have exactly one lambda",
                "The parent is one leaf, and pays the penalty once. For the six horses, what is "
                "under its line?",
                edit("H_left + H_right + lam", "H_left + H_right"),
                edit("H_left + H_right + lam", "H_left + H_right + 2 * lam"),
            ),
            Mistake(
                "squared_before_adding",
                "the parent's G is squared side by side, not as a whole",
                "Opposite gradients should cancel in the parent. Which comes first, adding or "
                "squaring?",
                edit("(G_left + G_right) ** 2", "(G_left**2 + G_right**2)"),
            ),
            Mistake(
                "one_side_enough",
                "a cut is allowed although one of its sides is too light",
                "Each of the two new leaves has to meet the limit by itself.",
                edit(") & (", ") | ("),
                edit(" & (H_right >= min_child_weight)", ""),
                edit(
                    "(H_left >= min_child_weight) & (H_right >= min_child_weight)",
                    "H_left + H_right >= min_child_weight",
                ),
                edit("np.where(allowed, children - parent, 0.0)", "children - parent"),
            ),
            Mistake(
                "limit_excluded",
                "a cover of exactly min_child_weight is forbidden",
                "Four undecided horses have a cover of exactly 1, and XGBoost lets them be a leaf.",
                edit("H_left >=", "H_left >", "H_right >=", "H_right >"),
            ),
            Mistake(
                "negative_gain_lost",
                "a negative gain is turned into 0",
                "Only a forbidden cut gets 0. An allowed one gets its gain, however poor.",
                edit("children - parent", "np.maximum(children - parent, 0)"),
            ),
        ],
    ),
    Exercise(
        "gains_both_ways",
        [
            Part(whole_cases, "rows in any order, values on a threshold, empty sides", "no holes"),
            Part(holed_cases, "few holes and many, on each side in turn", "holes"),
        ],
        fields=["holes left", "holes right"],
        hints=[
            "For one threshold the rows fall into three groups: below it, at or above it, and "
            "missing. Find each group's totals of g and of h.",
            "The holes' totals are the same for every threshold. Collect the other totals in "
            "arrays, with an entry for each threshold.",
            "Call xgb_gain twice. The two calls differ only in which side the holes' totals join.",
        ],
        mistakes=[
            Mistake(
                "threshold_goes_left",
                "a value exactly on the threshold goes left",
                "That was our rule up to lesson 12. Which way does XGBoost send it?",
                edit("order], thresholds)", 'order], thresholds, side="right")'),
            ),
            Mistake(
                "holes_never_found",
                "the holes are on the right both times",
                "Does your test find any hole, and do they ever join the left side? Look at the "
                "four printed lines above the exercise.",
                edit("np.isnan(column)", "column == np.nan"),
            ),
            Mistake(
                "holes_left_out",
                "the holes are on neither side",
                "Are the holes' g and h added to a side? If you think so, print which rows you "
                "take for holes: they fail even == np.nan.",
                edit(
                    "    order =",
                    "    g, h = g * (column == column), h * (column == column)\n    order =",
                ),
            ),
            Mistake(
                "holes_without_cover",
                "the holes bring their g to a side, but not their h",
                "In the table, the side that gets the holes has an H of 1, not 0.5.",
                edit("H_below + h[holes].sum()", "H_below"),
                edit("    order =", "    h = h * (column == column)\n    order ="),
            ),
            Mistake(
                "holes_counted_twice",
                "when the holes go left, they stay on the right as well",
                "'Everything that is not below the threshold' includes the holes. Do your two "
                "sides add up to the node's totals?",
                edit(
                    "gains(G_below + g[holes].sum(), H_below + h[holes].sum())",
                    "xgb_gain(G_below + g[holes].sum(), H_below + h[holes].sum(), "
                    "g.sum() - G_below, h.sum() - H_below, lam, min_child_weight)",
                ),
            ),
            Mistake(
                "holes_filled",
                "the holes are treated as zeros",
                "That is lesson 3's lie again. A hole's side should not depend on the threshold.",
                edit("    order =", "    column = np.nan_to_num(column)\n    order ="),
            ),
            Mistake(
                "rows_counted",
                "the cover is the number of rows",
                "A side's H is the total of its h, which is at most 0.25 a row.",
                edit("    order =", "    h = np.ones(len(h))\n    order ="),
            ),
            Mistake(
                "totals_not_sorted",
                "the column is sorted, but g and h are not",
                "Each g belongs to its own row, and has to move with it.",
                edit("v[order]", "v"),
            ),
        ],
    ),
]
