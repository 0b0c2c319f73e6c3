"""Checks for classifying with a stump, and for scoring it."""

from collections.abc import Iterator

import numpy as np

from boostlab.answers.stump import stump_classify
from boostlab.authoring import (
    Case,
    Exercise,
    Mistake,
    Part,
    Rng,
    body,
    edit,
)
from boostlab.authoring.inputs import features, labels, weights
from boostlab.student import data

X5, Y5 = data.five_points()
ROUNDS = data.printed("five_points")["rounds"]
CUTS = [(0, 1.3), (1, 1.0), (0, 0.9)]  # the stumps of the three rounds


def classify_cases(rng: Rng) -> Iterator[Case]:
    for step, (dim, cut) in zip(ROUNDS, CUTS, strict=True):
        label = f"the five points, with feature {dim} cut at {cut}"
        yield Case(X5, dim, cut, label=label, printed=step["class_est"])
    for n, d, scale in [(4, 2, 5), (5, 1, 5), (6, 3, 5000), (7, 4, 0.00005), (4, 4, 5)]:
        X = features(rng, n, d, scale)
        for polarity in (1, -1):
            dim = int(rng.integers(d // 2, d))
            ordered = np.sort(X[:, dim])
            yield Case(X, dim, ordered[n // 2], polarity)
            yield Case(X, dim, round(ordered[1] - scale / 1000, 12), polarity)
    yield Case(rng.permutation([[0.0], [0.0], [-2.0], [3.0]]), 0, 0.0, -1)
    yield Case(features(rng, 6, 2), 1, 9.0, -1)
    yield Case(np.array([[2.0000000001], [2.0], [1.9999999999]]), 0, 2.0, 1, loose=True)
    yield Case(features(rng, 1, 3), 2, -9.0, 1, loose=True)


def error_cases(rng: Rng) -> Iterator[Case]:
    for number, step in enumerate(ROUNDS, 1):
        for dim, cut, error in step["scan"]:
            if (dim, cut) in [*CUTS, (0, 2.0)]:
                yield Case(
                    Y5,
                    stump_classify(X5, dim, cut),
                    np.array(step["D"]),
                    label=f"round {number} of the five points, with feature {dim} cut at {cut}",
                    printed=error,
                    printed_within=5e-4,
                )
    for n in (3, 4, 6, 9, 20):
        y = labels(rng, n)
        yield Case(y, y * labels(rng, n), weights(rng, n))
    y = labels(rng, 6)
    yield Case(y, y, weights(rng, 6))
    yield Case(y[:3], y[:3] * [1, -1, 1], np.array([0.5, 0.00002, 0.49998]), loose=True)
    yield Case(y, -y, weights(rng, 6))


EXERCISES = [
    Exercise(
        "stump_classify",
        [
            Part(
                classify_cases,
                "the printed stumps, both polarities, points on the threshold",
            )
        ],
        hints=[
            "Start with polarity +1. Which part of X holds feature `dim` for every point?",
            "Comparing an array with a number gives an array of True and False. NumPy has a "
            "function that picks one of two values for each of them.",
            "Once polarity +1 works, ask what simple arithmetic swaps -1 and +1.",
        ],
        mistakes=[
            Mistake(
                "strict_comparison",
                "points exactly on the threshold land on the high side",
                "Look at point 2 in the table above the exercise. Does 'at most' include equality?",
                edit("<=", "<"),
            ),
            Mistake(
                "polarity_ignored",
                "polarity -1 gives the same labels as polarity +1",
                "Call it with each polarity. What should happen to every label between the two?",
                edit("polarity * labels", "labels"),
            ),
            Mistake(
                "polarity_in_comparison",
                "polarity -1 flips every point except those on the threshold",
                "Turning a comparison round leaves equality where it was. Flip the answers, not "
                "the question.",
                body("return np.where(polarity * X[:, dim] <= polarity * thresh, -1, 1)"),
            ),
            Mistake(
                "one_side_left_zero",
                "the points on one side of the cut get 0",
                "Every point needs a label, -1 or +1. What do the points that your comparison "
                "does not select end up with?",
                edit("-1.0, 1.0", "-1.0, 0.0"),
                edit("-1.0, 1.0", "0.0, 1.0"),
                body("return 1 * (X[:, dim] > thresh) - (polarity == 1)"),
                body("return -1 * ((X[:, dim] <= thresh) == (polarity == 1))"),
                body("return (X[:, dim] > thresh) == (polarity == 1)"),
                body("return X[:, dim] > thresh"),
                body("return (X[:, dim] <= thresh) == (polarity == 1)"),
            ),
            Mistake(
                "zero_on_threshold",
                "points exactly on the threshold get 0",
                "The sign of a difference has three possible values, and a label has two. Which "
                "side does the threshold itself belong to?",
                body("return polarity * np.sign(X[:, dim] - thresh)"),
            ),
            Mistake(
                "sides_swapped",
                "every label is the opposite of what it should be",
                "Reread the docstring: with polarity +1, which label does the low side get?",
                edit("-1.0, 1.0", "1.0, -1.0"),
            ),
            Mistake(
                "row_for_column",
                "it looks at one point's row, not at one feature's column",
                "You need one value from every row of X. Which of its two indices is `dim` in "
                "your code?",
                edit("X[:, dim]", "X[dim]"),
            ),
            Mistake(
                "strict_for_one_polarity",
                "with polarity +1, points exactly on the threshold land on the high side",
                "Polarity -1 is right. The opposite of 'above the threshold' is 'at most the "
                "threshold': does your other comparison include equality?",
                body("return np.where(polarity * X[:, dim] < polarity * thresh, -1, 1)"),
            ),
            Mistake(
                "one_side_flipped",
                "polarity -1 flips only one side, so every point gets the same label",
                "Both sides change their label when the stump turns round. What do the points "
                "that your comparison leaves out get?",
                body("return np.where(X[:, dim] <= thresh, -polarity, 1)"),
                body("return np.where(X[:, dim] <= thresh, -1, polarity)"),
            ),
            Mistake(
                "polarity_moves_the_cut",
                "polarity -1 moves the cut",
                "The cut stays where it is, whichever way the stump faces. Polarity acts on the "
                "labels, not on the feature or the threshold.",
                body("return np.where(polarity * X[:, dim] <= thresh, -1, 1)"),
                body("return np.where(X[:, dim] <= polarity * thresh, -1, 1)"),
            ),
            Mistake(
                "wrong_column",
                "it looks at another column than `dim`",
                "Print the values that you compare with the threshold. Are they column `dim` of "
                "X, counted from 0?",
                edit("X[:, dim]", "X[:, dim - 1]"),
                edit("X[:, dim]", "X[:, dim + 1]"),
                edit("X[:, dim]", "X"),
            ),
            Mistake(
                "comparison_reversed",
                "the high side gets the low side's label",
                "With polarity +1, which points get -1: those at most the threshold, or those at "
                "least?",
                edit("<=", ">="),
            ),
            Mistake(
                "always_flipped",
                "polarity +1 flips the labels too",
                "Polarity +1 should leave the labels alone. Follow it through your code. If an "
                "`if` tests it, note that both +1 and -1 count as True.",
                edit("polarity * labels", "-labels"),
            ),
            Mistake(
                "polarity_added",
                "the polarity is added to the labels",
                "A label is -1 or +1. Which operation flips it for one polarity, and keeps it "
                "for the other?",
                edit("polarity * labels", "polarity + labels"),
            ),
        ],
    ),
    Exercise(
        "weighted_error",
        [Part(error_cases, "the printed scans, uneven weights, all points right and all wrong")],
        hints=[
            "There are two steps: find the points that are wrong, then total something about them.",
            "Comparing two arrays gives True or False for each point. Such an array can pick "
            "entries out of another.",
        ],
        mistakes=[
            Mistake(
                "weights_ignored",
                "it gives the share of wrong points, whatever their weights",
                "In the table above the exercise, both stumps make one mistake. Why do their "
                "errors differ?",
                body("return np.mean(class_est != y)"),
            ),
            Mistake(
                "sums_right_points",
                "it totals the weight of the right points",
                "A perfect stump should have error 0. What does yours give it?",
                edit("!=", "=="),
            ),
            Mistake(
                "divided_by_n",
                "the error is too small by a factor of the number of points",
                "The weights already add up to 1. Is there anything left to average?",
                edit("np.dot(D, wrong)", "np.mean(D * wrong)"),
            ),
            Mistake(
                "wrong_weights_averaged",
                "it averages the weights of the wrong points",
                "Should two mistakes cost more than one of them alone?",
                body("return np.mean(D[class_est != y])"),
            ),
            Mistake(
                "label_distance",
                "the error is twice what it should be",
                "A wrong point counts its weight once. If you subtract or multiply labels, how "
                "far apart do a right and a wrong point come out?",
                edit("class_est != y", "np.abs(class_est - y)"),
            ),
            Mistake(
                "mistakes_counted",
                "it counts the wrong points, whatever their weights",
                "Each wrong point should add its own entry of D, not 1. If you do multiply by D, "
                "are both arrays of shape (n,)?",
                body("return np.sum(class_est != y)"),
            ),
            Mistake(
                "one_mistake_kept",
                "only one wrong point counts",
                "Does each wrong point's weight join the total, or replace it, as with `=` or "
                "`=+`? Does a `return` come too early?",
                body("return D[class_est != y][-1:].sum()"),
                body("return D[class_est != y][:1].sum()"),
            ),
            Mistake(
                "signed_labels_summed",
                "it adds up signed numbers, so that points cancel each other",
                "A difference or a product of labels can be negative. Each point should add "
                "either its weight or nothing.",
                edit("class_est != y", "y - class_est"),
                edit("class_est != y", "class_est - y"),
                edit("class_est != y", "y * class_est"),
                edit("class_est != y", "(y - class_est) / 2"),
            ),
            Mistake(
                "one_class_only",
                "it counts the mistakes on one class only",
                "A point can be wrong in two ways: -1 called +1, and +1 called -1.",
                edit("!=", ">"),
                edit("!=", "<"),
            ),
            Mistake(
                "error_folded",
                "an error above 0.5 is turned into 1 minus itself",
                "Turning a bad stump round is the search's job. This function scores the labels "
                "that it is given.",
                body("return 0.5 - abs(0.5 - np.dot(D, class_est != y))"),
            ),
            Mistake(
                "wrong_weights_picked",
                "each wrong point is not counted with its own weight",
                "Which entries of D go into your total? Hold their positions against those of "
                "the wrong points.",
                body("""
                    return float(D[: np.sum(class_est != y)].sum())
                """),
                body("""
                    return float(D[(class_est != y).astype(int)].sum())
                """),
            ),
        ],
    ),
]
