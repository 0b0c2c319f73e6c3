"""Checks for finding the best cut."""

from boostlab.authoring import (
    Exercise,
    Mistake,
    Part,
    Version,
    body,
    edit,
)
from boostlab.authoring.split_ties import tied_splits

from .checks_split_inputs import many_feature_cases, one_feature_cases

SEARCH = """
best = None
for dim, column in enumerate(X.T):
    values = np.unique(column)
    for thresh in (values[:-1] + values[1:]) / 2:
        sse = split_sse(column, y, thresh)
        if best is None or sse < best[2]:
            best = dim, thresh, sse
return best
"""
SCORE = "split_sse(column, y, thresh)"
ALL_EQUAL = "np.ptp(y) == 0 < np.ptp(X, axis=0).max()"
MIDPOINTS = "(values[:-1] + values[1:]) / 2"
SIDES = "for side in (y[column <= thresh], y[column > thresh])"
BY_POSITION = """
best = None
for dim, column in enumerate(X.T):
    order = np.argsort(column, kind="stable")
    for k in range(1, len(y)):
        sse = split_sse(np.arange(len(y)), y[order], k - 1)
        if best is None or sse < best[2]:
            best = dim, column[order[k - 1 : k + 1]].mean(), sse
return best
"""


def search(*changes: str) -> Version:
    """Return the plain search that students write, with these edits."""
    return lambda source: edit(*changes)(body(SEARCH)(source))


def reporting(sse: str) -> Version:
    """Return a search that finds the right split, and gives this in place of its SSE."""
    return search("return best", f"return best and (*best[:2], {sse})")


BEST_SPLIT = Exercise(
    "best_split",
    [
        Part(
            one_feature_cases,
            "the ten points, unsorted rows, large and small numbers, the first and last gaps",
            "one feature",
        ),
        Part(
            many_feature_cases,
            "up to eight features, repeated values, constant columns and targets, no possible cut",
            "many features",
        ),
    ],
    fields=["dim", "thresh", "sse"],
    ties={"best_split": tied_splits},
    hints=[
        "This is the search of build_stump again, with two loops: features, then thresholds.",
        "np.unique gives a column's distinct values in order. Each value but the last has a next "
        "one, and a threshold lies halfway between the two.",
        "Keep the best so far. If it starts as None and the loops find nothing to try, it is "
        "already what you have to return.",
    ],
    mistakes=[
        Mistake(
            "threshold_at_a_value",
            "the threshold is one of the data's values, not a midpoint",
            "It parts these points in the same way, but new points in the gap would all go to one "
            "side. Where in the gap should the cut lie?",
            search(MIDPOINTS, "values[:-1]"),
            search(MIDPOINTS, "values[1:]", SCORE, "split_sse(-column, y, -thresh)"),
            search(MIDPOINTS, "values"),
        ),
        Mistake(
            "half_the_gap",
            "its thresholds are half the width of a gap, not the middle of it",
            "What does your formula give for the neighbours 3 and 7? It should be 5.",
            search(MIDPOINTS, "np.diff(values) / 2"),
        ),
        Mistake(
            "sides_not_weighted",
            "it adds the two sides' variances, whatever their sizes",
            "A variance is a mean, so it lets one point count for as much as a hundred. Which of "
            "your functions already scores a cut?",
            search(SCORE, f"sum(side.var() {SIDES})"),
        ),
        Mistake(
            "returns_mean_error",
            "the split is right, but its error is divided by the number of points",
            "The third item is a sum of squared misses. For the four points it is 26.",
            reporting("best[2] / len(y)"),
        ),
        Mistake(
            "returns_gain",
            "the third item is the error that the split removes, not the error that it leaves",
            "On the four points the best cut takes the SSE from 134 to 26. "
            "Which number is asked for?",
            reporting("len(y) * y.var() - best[2]"),
            reporting("y.var() - best[2] / len(y)"),
        ),
        Mistake(
            "neighbours_not_sorted",
            "it takes midpoints between neighbouring rows, not neighbouring values",
            "The rows can come in any order. "
            "Which thresholds do you get for the column [7, 1, 3, 1]?",
            search("np.unique(column)", "column"),
        ),
        Mistake(
            "gap_skipped",
            "it never tries the first gap, or the last",
            "Four distinct values have three gaps. How many thresholds do you try for them?",
            search("np.unique(column)", "np.unique(column)[1:]"),
            search("np.unique(column)", "np.unique(column)[:-1]"),
        ),
        Mistake(
            "cuts_between_equal_values",
            "it tries to cut between two equal values",
            "No threshold can send one of two equal values left and the other right. Which "
            "thresholds should the column [7, 1, 3, 1] have?",
            search("np.unique(column)", "np.sort(column)"),
            body(BY_POSITION),
            body(BY_POSITION.replace('argsort(column, kind="stable")', "lexsort((y, column))")),
        ),
        Mistake(
            "last_feature_only",
            "the split comes from the last feature alone",
            "Is every feature searched, and does the best so far survive from one to the next? "
            "Check where you set it up, and the indentation.",
            search("        values =", "        best = None\n        values ="),
        ),
        Mistake(
            "first_feature_only",
            "it only looks at the first feature",
            "Does your search loop over the columns of X, and is the `return` outside that loop?",
            search("enumerate(X.T)", "enumerate(X.T[:1])"),
        ),
        Mistake(
            "none_not_returned",
            "it does not return None when no feature varies",
            "With no threshold to try, there is no best split. What does your function do then?",
            search("return best", "return best or (0, 0.0, np.inf)"),
            search("return best", "return best if best or len(y) == 1 else (0, 0.0, np.inf)"),
            any_failure=True,
        ),
        Mistake(
            "gives_up_at_constant_feature",
            "it gives up as soon as one feature has a single value",
            "That feature has no thresholds, but the others may. None is only for rows in which "
            "no feature varies.",
            search(
                "        for thresh", "        if len(values) < 2: return None\n        for thresh"
            ),
        ),
        Mistake(
            "demands_improvement",
            "it gives up when the best split gains little or nothing",
            "Some books ask for a least gain. Here small targets make small gains, and a "
            "split that gains nothing can prepare a good one. None is only for rows that "
            "cannot be split.",
            search(
                "best is None or sse < best[2]", "sse < (best[2] if best else len(y) * y.var())"
            ),
            *(
                search(
                    "return best",
                    f"return best if best and len(y) * y.var() - best[2] > {gain} else None",
                )
                for gain in (1e-9, 1e-4, 1)
            ),
        ),
        Mistake(
            "gives_up_on_equal_targets",
            "it gives no split when the targets are all equal",
            "None is only for rows in which no feature varies. Whether a split is worth "
            "making is for build_tree to decide.",
            *(
                search("best = None", f"best = None\n    if {ALL_EQUAL}: return {end}")
                for end in ("None", "None, y[0]")
            ),
        ),
        Mistake(
            "fixed_best_so_far",
            "it finds no split when the targets are large",
            "What is the best error before you have tried anything? No fixed number is large "
            "enough for all data.",
            *(
                search("best is None or sse < best[2]", f"sse < (best[2] if best else {start})")
                for start in (1e3, 1e6, 1e15)
            ),
            any_failure=True,
        ),
        Mistake(
            "keeps_the_worst",
            "it keeps the split with the highest error",
            "Is a better split's SSE larger or smaller?",
            search("sse < best[2]", "sse > best[2]"),
        ),
        Mistake(
            "last_split_tried",
            "it returns the last split tried, or that split's error",
            "When a split beats the best so far, do you remember its error as the new best? "
            "And are those remembered values the ones that you return?",
            search("best is None or sse < best[2]", "True"),
            reporting("sse"),
            search("return best", "return best and (dim, thresh, best[2])"),
        ),
        Mistake(
            "grid_thresholds",
            "it tries lesson 1's grid, not the midpoints",
            "A tree's thresholds come from the data: one in each gap between neighbouring values.",
            *(
                search(
                    MIDPOINTS,
                    f"np.linspace(*values[[0, -1]], 11)[{first}:-1] if len(values) > 1 else []",
                )
                for first in (0, 1)
            ),
        ),
        Mistake(
            "midpoint_arithmetic",
            "its thresholds are not halfway between two neighbours",
            "What does your formula give for the neighbours 3 and 8? It should be 5.5. Check "
            "the brackets, and which division you use.",
            search(MIDPOINTS, "values[:-1] + values[1:] / 2"),
            search(MIDPOINTS, "(values[:-1] + values[1:]) // 2"),
        ),
        Mistake(
            "smallest_side",
            "it refuses cuts that leave only a few points on one side",
            "Some books set a least size for a leaf. Here every gap is a candidate, even "
            "beside a single point.",
            *(
                search(
                    "if best is None or sse < best[2]",
                    f"if {k} <= sum(column <= thresh) <= len(y) - {k} "
                    "and (not best or sse < best[2])",
                )
                for k in (2, 4)
            ),
        ),
        Mistake(
            "last_feature_skipped",
            "it never tries the last feature",
            "In some books the last column holds the targets. Here they are in y, and every "
            "column of X is a feature.",
            search("enumerate(X.T)", "enumerate(X.T[:-1])"),
            search("enumerate(X.T)", "enumerate(X.T[: max(1, len(X.T) - 1)])"),
        ),
    ],
)
