"""The stump found by running sums."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from boostlab.answers.fast_boosting import fast_stump
from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, body, edit
from boostlab.authoring.inputs import features, labels, noisy_labels, weights
from boostlab.student import data
from boostlab.student.checks.views.fast_boosting import stump_by_error


def presorted(X: np.ndarray, y: np.ndarray, D: np.ndarray, **options: Any) -> Case:
    return Case(np.sort(X, axis=0), np.argsort(X, axis=0, kind="stable"), y, D, **options)


def stump_case(rng: Rng, n: int, d: int, polarity: int, scale: float = 5) -> Case:
    """Return distinct values whose best stump has this polarity, and cuts between two of them."""
    while True:
        X = features(rng, n, d, scale)
        y = noisy_labels(rng, polarity * X[:, rng.integers(d)], flips=n // 4)
        case = presorted(X, y, weights(rng, n))
        stump, error = fast_stump(*case.arguments)
        is_inside = stump["thresh"] < X[:, stump["dim"]].max()
        if stump["polarity"] == polarity and is_inside and error > 1e-6:
            return case


def distinct_cases(rng: Rng) -> Iterator[Case]:
    printed = {"error": data.printed("ten_points")["first_error"]}
    yield presorted(*data.ten_points(), np.full(10, 0.1), label="the ten points", printed=printed)
    for n, d, scale in [(5, 1, 5), (7, 2, 5000), (10, 3, 0.00005), (24, 4, 5)]:
        for polarity in (1, -1):
            yield stump_case(rng, n, d, polarity, scale)
    for dim in range(4):  # each feature in turn separates perfectly
        X, y = features(rng, 12, 4), labels(rng, 12)
        X[:, dim] = np.round(X[:, dim] + 12 * y * (-1) ** dim, 2)
        yield presorted(X, y, weights(rng, 12))
    for label in (1.0, -1.0):  # the best stump says the same everywhere
        X = np.sort(features(rng, 3, 1), axis=0)[[1, 2, 0]]
        yield presorted(X, label * np.array([-1.0, 1, 1]), np.array([0.1, 0.5, 0.4]))
    # Two stumps that differ by a sliver of weight, as they do late in a long run.
    # Both are nearly perfect, and come after four poor features.
    X = np.column_stack([*[[1.0, 5, 3, 2, 4]] * 4, [5, 1, 2, 3, 4], [1, 5, 2, 3, 4]])
    y = np.array([-1.0, -1, -1, 1, 1])
    for sliver in (2e-5, -2e-5):
        yield presorted(X, y, np.round([0.004 + sliver, 0.004 - sliver, 0.3, 0.346, 0.346], 5))


def repeated_cases(rng: Rng) -> Iterator[Case]:
    for number, step in enumerate(data.printed("five_points")["rounds"], 1):
        yield presorted(
            *data.five_points(),
            np.array(step["D"]) / np.sum(step["D"]),
            label=f"the five points with the weights of round {number}",
        )
    for n, d in [(5, 1), (6, 1), (9, 2), (12, 3), (14, 2), (20, 4)]:
        while True:  # until a cut between equal values would look best
            X, y, D = rng.integers(-1, 3, (n, d)).astype(float), labels(rng, n), weights(rng, n)
            case, parted = presorted(X, y, D), presorted(X + np.arange(n)[:, None] / 100, y, D)
            if fast_stump(*parted.arguments)[1] + 1e-6 < fast_stump(*case.arguments)[1] < 0.45:
                yield case
                break
    # Values that are close, but differ, beside a constant feature.
    y = labels(rng, 6)
    yield presorted(
        np.column_stack([np.full(6, 3.0), np.round(1 + y / 1e7, 7)]), y, weights(rng, 6)
    )
    yield presorted(np.zeros((4, 2)), np.array([1.0, -1, 1, -1]), np.full(4, 0.25), loose=True)


EXERCISES = [
    Exercise(
        "fast_stump",
        [
            Part(
                distinct_cases,
                "the ten points, uneven weights, both polarities, up to four features",
                "distinct values",
            ),
            Part(
                repeated_cases,
                "the five points, runs of equal values, constant features",
                "repeated values",
            ),
        ],
        fields=["stump", "error"],
        view=stump_by_error,
        nodes=True,
        hints=[
            "Take one feature, and rebuild the table's last two columns as arrays. Indexing an "
            "array with a column of `order` puts it in that feature's sorted order.",
            "The best cut for polarity +1 has the lowest of those errors. Which of them marks the "
            "best cut for polarity -1? Keep the best so far from one feature to the next.",
            "A position is a real cut if the next sorted value differs from its own, or if there "
            "is no next value. Compare the sorted column with itself, shifted by one.",
        ],
        mistakes=[
            Mistake(
                "changes_not_sorted",
                "it sums the points in their original order, not in the feature's",
                "Which point does the cut pass first? Are y and D read in the same order as the "
                "feature's sorted values?",
                edit("changes[order[:, dim]]", "changes"),
            ),
            Mistake(
                "weights_not_sorted",
                "the labels are put in the feature's order, but the weights are not",
                "Each point has to keep its own weight when it moves.",
                edit("changes[order[:, dim]]", "D * y[order[:, dim]]"),
                edit(
                    "start + np.cumsum(changes[order[:, dim]])",
                    "D @ (y[order[:, dim]] < 0) + np.cumsum(D * y[order[:, dim]])",
                ),
            ),
            Mistake(
                "running_sum_start",
                "the running sum starts from the wrong error",
                "With the cut below every point, what does polarity +1 say, and about which "
                "points is it wrong?",
                edit("D @ (y < 0)", "0"),
                edit("D @ (y < 0)", "D @ (y > 0)"),
            ),
            Mistake(
                "one_polarity",
                "it only tries polarity +1",
                "An error of 0.9 in the running sum is good news. For which stump?",
                edit("np.abs(errors - 0.5)", "0.5 - errors", "if errors[k] < 0.5 else -1", ""),
            ),
            Mistake(
                "polarity_reversed",
                "the error is right, but the stump faces the wrong way",
                "The running sum is the error of one polarity. Which one?",
                edit("errors[k] < 0.5", "errors[k] > 0.5"),
                edit("1 if errors[k] < 0.5 else -1", "1"),
            ),
            Mistake(
                "threshold_off_by_one",
                "the error is right, but the threshold is one point away from that cut",
                "In the table, the error 0.2 stands in the row of the last point that the cut has "
                "passed. Which value puts that point, and no later one, on the low side?",
                edit("values[k]", "values[min(k + 1, len(y) - 1)]"),
                edit("values[k]", "values[k - 1]"),
            ),
            Mistake(
                "largest_value_skipped",
                "it never tries the stump that says the same about every point",
                "The largest value has no neighbour above it, and is a threshold all the same.",
                edit("np.argmax(distance)", "np.argmax(distance[:-1])"),
            ),
            Mistake(
                "cuts_between_equals",
                "it counts cuts between equal values",
                "Look at the bracketed errors in the table. Could any threshold give them?",
                edit("distance[:-1][values[:-1] == values[1:]] = -np.inf", "pass"),
            ),
            Mistake(
                "first_of_equals",
                "among equal values it cuts after the first, not after the last",
                "In the table, two points have the value 1.0. Which one's error is in brackets?",
                edit("distance[:-1][values", "distance[1:][values"),
            ),
            Mistake(
                "error_not_flipped",
                "for polarity -1 it returns the error of polarity +1",
                "Turning a stump round changes its error too. What does 0.9 become?",
                edit("float(0.5 - best_distance)", "0.5 - polarity * best_distance"),
            ),
            Mistake(
                "order_carried_over",
                "each feature reorders labels and weights that the feature before has already "
                "reordered",
                "`order` refers to the original rows. Are y and D still in that order when the "
                "second feature's turn comes?",
                edit("changes[order[:, dim]]", "changes := changes[order[:, dim]]"),
            ),
            Mistake(
                "ruled_out_cuts_win",
                "the cuts between equal values are ruled out for one polarity, and then win for "
                "the other",
                "How do you rule a cut out? If it gets an infinite or a huge error, what does "
                "turning the stump round make of that?",
                edit(
                    "values[1:]] = -np.inf",
                    "values[1:]] = np.inf",
                    "1 if errors[k] < 0.5 else -1",
                    "-1",
                ),
                body("""
                    errors = D @ (y < 0) + np.cumsum((D * y)[order], axis=0)
                    errors[:-1][sorted_X[:-1] == sorted_X[1:]] = np.inf
                    both = np.stack([errors, 1 - errors])
                    turned, k, dim = np.unravel_index(both.argmin(), both.shape)
                    stump = dict(dim=dim, thresh=sorted_X[k, dim], polarity=1 - 2 * turned)
                    return stump, both.min()
                """),
            ),
            Mistake(
                "position_as_threshold",
                "the error is right, but the threshold is a position, not a value",
                "You have found the right row of the sorted table. Which value stands in it?",
                edit("float(values[k])", "float(k)"),
                edit("float(values[k])", "float(order[k, dim])"),
            ),
            Mistake(
                "labels_not_sorted",
                "the weights are put in the feature's order, but the labels are not",
                "Each point has to keep its own label when it moves.",
                edit("changes[order[:, dim]]", "y * D[order[:, dim]]"),
                edit(
                    "start + np.cumsum(changes[order[:, dim]])",
                    "D[order[:, dim]] @ (y < 0) + np.cumsum(y * D[order[:, dim]])",
                ),
            ),
        ],
    ),
]
