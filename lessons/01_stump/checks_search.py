"""Checks for `build_stump`."""

from collections.abc import Iterator

import numpy as np

from boostlab.answers.stump import build_stump
from boostlab.authoring import (
    Case,
    Exercise,
    Mistake,
    Part,
    Rng,
    Version,
    edit,
)
from boostlab.authoring.inputs import features, labels, noisy_labels, weights
from boostlab.authoring.stump_ties import tied_labellings, tied_stumps
from boostlab.student import data

X5, Y5 = data.five_points()
ROUNDS = data.printed("five_points")["rounds"]


def stump_case(rng: Rng, n: int, d: int, steps: int, polarity: int, scale: float = 5) -> Case:
    """Return data whose one best stump has this polarity, and weights that decide which it is."""
    while True:
        X, D = features(rng, n, d, scale), weights(rng, n)
        y = noisy_labels(rng, polarity * X[:, rng.integers(d)], flips=n // 4)
        equal = np.full(n, 1 / n)
        best, unweighted = build_stump(X, y, D, steps), build_stump(X, y, equal, steps)
        if (
            best[0]["polarity"] == polarity
            and np.ptp(best[2]) > 0
            and not np.array_equal(best[2], unweighted[2])
            and len(tied_labellings(best, X, y, D, steps)) == 1
            and len(tied_labellings(unweighted, X, y, equal, steps)) == 1
        ):
            return Case(X, y, D, steps)


def one_feature_cases(rng: Rng) -> Iterator[Case]:
    X, y = data.ten_points()
    first_error = data.printed("ten_points")["first_error"]
    yield Case(X, y, np.full(10, 0.1), label="the ten points", printed={"error": first_error})
    for n, steps, scale in [(6, 4, 5), (8, 5, 0.05), (12, 3, 5000)]:
        for polarity in (1, -1):
            yield stump_case(rng, n, 1, steps, polarity, scale)
    yield stump_case(rng, 16, 1, 13, -1)
    # Whole numbers on a grid of whole numbers: the points on the cut are on its low side.
    x = rng.permutation(np.arange(9.0)) - rng.integers(9)
    yield Case(x[:, None], np.where(x <= np.median(x), 1.0, -1.0), weights(rng, 9), 4)
    yield Case(features(rng, 6, 1), np.full(6, -1.0), weights(rng, 6), 3, loose=True)


def many_feature_cases(rng: Rng) -> Iterator[Case]:
    for number, step in enumerate(ROUNDS, 1):
        label = f"the five points with the weights of round {number}"
        printed = {"error": min(line[2] for line in step["scan"]), "class_est": step["class_est"]}
        yield Case(X5, Y5, np.array(step["D"]), label=label, printed=printed, printed_within=5e-4)
    for n, d, steps, polarity in [(6, 2, 3, 1), (6, 2, 3, -1), (9, 3, 3, -1), (14, 5, 2, 1)]:
        yield stump_case(rng, n, d, steps, polarity)
    for dim in range(4):  # each feature in turn separates perfectly, beside a constant one
        X, y = features(rng, 12, 4), labels(rng, 12)
        X[:, dim] = np.round(X[:, dim] + 12 * y * (-1) ** dim, 2)
        X[:, (dim + 1) % 4] = 3.0
        yield Case(X, y, weights(rng, 12), 2)
    X, y, D, steps = stump_case(rng, 10, 2, 2, -1).arguments
    yield Case(X[:, [0, 1, 0, 1]], y, D, steps)
    X, y = np.array([[0.0, 0], [0, 2], [2, 0], [2, 2]]), np.array([1.0, -1, -1, 1])
    yield Case(
        X, y, np.full(4, 0.25), 2, label="points on which every stump is a tossed coin", loose=True
    )
    # More features than points. The first is nearly perfect, and only the last one is.
    X = np.column_stack([[0.0, 4, 4], np.ones((3, 3)), [0.0, 4, 0]])
    yield Case(X, np.array([-1.0, 1, -1]), np.array([0.5, 0.495, 0.005]), 1)
    # Two stumps that differ by a sliver of weight, as they do late in a long run.
    X, y = np.array([[0.0, 0], [4, 4], [0, 4], [0, 4]]), np.array([-1.0, 1, 1, -1])
    for sliver in (2e-5, -2e-5):
        yield Case(X, y, np.round([0.3, 0.3, 0.2 + sliver, 0.2 - sliver], 5), 1)


def either_tie(*changes: str) -> list[Version]:
    """Return two wrong versions of `build_stump`, keeping the first and the last of ties."""
    return [edit(*changes), edit(*changes, "< best_error - 1e-12", "<= best_error + 1e-12")]


EXERCISES = [
    Exercise(
        "build_stump",
        [
            Part(
                one_feature_cases,
                "the ten points, uneven weights, both polarities, other grids",
                "one feature",
            ),
            Part(
                many_feature_cases,
                "the three printed rounds, up to five features, repeated columns",
                "many features",
            ),
        ],
        fields=["stump", "error", "class_est"],
        ties={"build_stump": tied_stumps},
        nodes=True,
        hints=[
            "A stump is three choices, so the search is three loops, one inside the other. The "
            "scan above already has two of them.",
            "Keep the best so far, as you would when looking for the smallest number in a list. "
            "What should the best error be before you have tried anything?",
            "Whenever a stump beats the best so far, remember all three things that you have to "
            "return, at that moment.",
        ],
        mistakes=[
            Mistake(
                "one_polarity",
                "it only tries one polarity",
                "Look again at the two curves for the ten points. Which of them dips lowest?",
                *either_tie("in (1, -1)", "in (1,)"),
                *either_tie("in (1, -1)", "in (-1,)"),
            ),
            Mistake(
                "two_features_only",
                "it tries only the first two features",
                "The five points have two. How can your function learn how many any X has?",
                *either_tie("range(X.shape[1])", "range(min(2, X.shape[1]))"),
            ),
            Mistake(
                "counts_mistakes",
                "it picks the stump with the fewest mistakes, whatever their weight",
                "One heavy mistake can cost more than several light ones. Where does D come into "
                "your comparison?",
                *either_tie("weighted_error(y, class_est, D)", "np.mean(class_est != y)"),
                *either_tie("weighted_error(y, class_est, D)", "np.sum(class_est != y)"),
                *either_tie(
                    "weighted_error(y, class_est, D)",
                    "np.mean(class_est != y)",
                    "return stump, best_error,",
                    "return stump, weighted_error(y, best_class_est, D),",
                ),
            ),
            Mistake(
                "last_class_est",
                "class_est belongs to the last stump tried, not to the best one",
                "When you find a better stump, do you keep its labels too? Are those the ones "
                "that you return, and can a later pass overwrite them?",
                *either_tie("stump, best_error, best_class_est", "stump, best_error, class_est"),
                *either_tie("stump, best_error, best_class_est", "stump, best_error, -class_est"),
            ),
            Mistake(
                "last_error",
                "the error belongs to the last stump tried, not to the best one",
                "Your stump is right. Which variable holds the error that went with it?",
                *either_tie("return stump, best_error,", "return stump, error,"),
                *either_tie("return stump, best_error,", "return stump, 1 - error,"),
            ),
            Mistake(
                "best_reset_per_feature",
                "it always returns a stump on the last feature",
                "The best so far has to survive from one feature to the next. Where is it set up?",
                *either_tie(
                    "        for thresh in", "        best_error = np.inf\n        for thresh in"
                ),
            ),
            Mistake(
                "num_steps_not_passed",
                "it uses a grid of ten steps, whatever num_steps is",
                "Follow num_steps to where your grid is made. candidate_thresholds falls back on "
                "its default unless it is told otherwise.",
                *either_tie("dim], num_steps)", "dim])"),
            ),
            Mistake(
                "one_grid_for_all",
                "a feature is cut on a grid that does not come from its own column",
                "Each feature has its own minimum and maximum. Which column does your grid come "
                "from?",
                *either_tie("X[:, dim], num_steps", "X[:, 0], num_steps"),
                *either_tie("X[:, dim], num_steps", "X, num_steps"),
                *either_tie("X[:, dim], num_steps", "X[dim], num_steps"),
            ),
            Mistake(
                "flip_not_applied",
                "for polarity -1 it returns the labels of polarity +1",
                "Everything that you return has to describe the same stump. When polarity -1 "
                "wins, are the labels turned round too?",
                *either_tie("= error, class_est", "= error, polarity * class_est"),
                *either_tie(
                    "= error, class_est",
                    "= error, polarity * class_est",
                    '"polarity": polarity',
                    '"polarity": 1',
                ),
            ),
            Mistake(
                "data_values_as_thresholds",
                "it cuts at the data's own values, not on the grid",
                "That is a reasonable stump, but not this lesson's. Which of your functions "
                "says where to cut?",
                *either_tie("candidate_thresholds(X[:, dim], num_steps)", "np.unique(X[:, dim])"),
            ),
            Mistake(
                "keeps_the_worst",
                "it keeps the stump with the highest error",
                "Is a better stump's error larger or smaller? Look at your comparison, and at "
                "what you add up.",
                *(
                    edit("= np.inf", "= -1", "< best_error - 1e-12", f"> best_error {slack}")
                    for slack in ("+ 1e-12", "- 1e-12")
                ),
            ),
            Mistake(
                "last_stump_tried",
                "the stump is the last one tried, not the best",
                "When a stump beats the best so far, do you remember its error as the new best? "
                "And do you copy its three values at that moment, inside the `if`?",
                *(
                    edit(
                        "if error < best_error - 1e-12:",
                        "if True:",
                        "(1, -1)",
                        order,
                        "stump, best_error,",
                        f"stump, {error},",
                    )
                    for order in ("(1, -1)", "(-1, 1)")
                    for error in ("error", "np.inf")
                ),
                *(
                    edit("return stump,", f"return dict(dim=dim, thresh=thresh, polarity={side}),")
                    for side in (1, -1)
                ),
            ),
            Mistake(
                "features_skipped",
                "it does not try every feature",
                "Does your loop run over all the columns of X, and is the `return` outside it?",
                *either_tie("range(X.shape[1])", "range(1)"),
                *either_tie("range(X.shape[1])", "range(max(1, X.shape[1] - 1))"),
                *either_tie("range(X.shape[1])", "range(X.shape[1] > 1, X.shape[1])"),
            ),
            Mistake(
                "polarity_not_used",
                "the stump's polarity does not go with its labels",
                "Follow the polarity from your loop into stump_classify, and into the dict that "
                "you return.",
                *either_tie('"polarity": polarity', '"polarity": 1'),
                *either_tie('"polarity": polarity', '"polarity": -polarity'),
                *either_tie('"polarity": polarity', '"polarity": -1'),
            ),
            Mistake(
                "needs_better_than_half",
                "it goes wrong when no stump beats a tossed coin",
                "What is the best error before you have tried anything? Any stump should beat it.",
                edit("= np.inf", "= 0.5"),
                any_failure=True,
            ),
        ],
    ),
]
