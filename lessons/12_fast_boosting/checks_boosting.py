"""The boosting loop over histogram trees."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from boostlab.answers.fast_boosting import fast_gbdt
from boostlab.answers.shrinkage import staged_predict
from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, edit
from boostlab.authoring.inputs import features, noisy_labels
from boostlab.student.checks.views.trees import model_by_values

# Points, features, then the arguments from `n_trees` to `lam`.
SETTINGS = [
    (5, 1, 2, 0.5, 1, 3, 2.0),
    (7, 1, 3, 1.0, 1, 4, 0.5),
    (12, 2, 3, 0.3, 2, 4, 3.0),
    (18, 3, 2, 0.8, 3, 6, 0.01),
    (14, 2, 3, 0.1, 1, 5, 1.0),
]


def has_no_ties(rng: Rng, X: np.ndarray, y: np.ndarray, *settings: Any) -> bool:
    """Nudge the targets both ways: a tie between two cuts would fall differently each time."""
    nudge = rng.normal(0, 1e-7, len(y))
    up, down = (staged_predict(fast_gbdt(X, y + by, *settings), X) for by in (nudge, -nudge))
    return np.allclose(up, down, rtol=0, atol=1e-4)


def boosting_case(rng: Rng, n: int, d: int, *settings: Any) -> Case:
    while True:
        X = features(rng, n, d)
        y = np.round(X[:, -1] + np.abs(X[:, 0]) + rng.normal(3, 1, n), 1)
        if "log" in settings:
            y = (noisy_labels(rng, y, flips=n // 5) + 1) / 2
        if np.ptp(y) > 0 and y.mean() != 0.5 and has_no_ties(rng, X, y, *settings):
            return Case(X, y, *settings)


def squared_cases(rng: Rng) -> Iterator[Case]:
    for settings in SETTINGS:
        yield boosting_case(rng, *settings, "squared")
    yield boosting_case(rng, 8, 1, 2, 0.2, 1)
    X, y, *rest = boosting_case(rng, 6, 1, 2, 0.5, 1, 6, 1.0).arguments
    while not has_no_ties(rng, X, y := rng.permutation([0.0, 0, 0, 0, 1, 1]), *rest):
        pass
    yield Case(X, y, *rest, "squared")  # the loss is the caller's choice, whatever y holds
    # The default bins are fine enough to set the first of 33 points apart.
    yield Case(np.arange(33.0)[:, None], np.repeat([9.0, 2], [1, 32]), 1, 0.5, 1, loose=True)
    # One tree leaves nothing to learn, and still every tree is due.
    yield Case(np.array([[0.0], [1]]), np.array([-300.0, 100]), 11, 1.0, 1, 2, 1e-9, loose=True)


def log_cases(rng: Rng) -> Iterator[Case]:
    for settings in SETTINGS:
        yield boosting_case(rng, *settings, "log")
    # One tree gets every label right, with a large leaf and then a probability above 0.99.
    X, y = np.arange(12.0)[:, None], np.repeat([1.0, 0], [1, 11])
    yield Case(X, y, 3, 0.8, 1, 12, 0.001, "log", loose=True)


EXERCISES = [
    Exercise(
        "fast_gbdt",
        [
            Part(
                squared_cases,
                "every tree, for several rates, depths, bins and lambdas",
                "squared loss",
            ),
            Part(log_cases, "the starting score and every tree, on unequal classes", "log loss"),
        ],
        view=model_by_values,
        nodes=True,
        item="tree",
        hints=[
            "This is lesson 6's loop. Two lines go in front of it, for the edges and the bins, "
            "and grow_tree takes the place of both building a tree and predicting with it.",
            "Keep one score for each training point. grow_tree wants r and c as arrays with one "
            "entry a point, even where every entry is the same.",
            "The loss matters in two places only: the starting score, and the lines that turn the "
            "scores into r and c.",
        ],
        mistakes=[
            Mistake(
                "rate_not_used",
                "the scores do not move by the learning rate times each tree",
                "The model stores the learning rate. Do the training scores feel it too, and do "
                "they build up?",
                edit("learning_rate * step", "step"),
                edit("scores + learning_rate", "learning_rate"),
            ),
            Mistake(
                "scores_never_move",
                "every tree is the same as the first",
                "Both r and c depend on the current scores. Are all three renewed in each round?",
                edit("scores = scores + learning_rate * step", "pass"),
            ),
            Mistake(
                "gradient_for_pull",
                "the trees push the scores the wrong way",
                "XGBoost's papers use the gradient, but grow_tree takes the pull. If a score "
                "is too low, which sign should r have?",
                edit("y - scores", "scores - y", "y - p,", "p - y,"),
                edit("y - p,", "p - y,"),
                edit("scores + learning_rate", "scores - learning_rate"),
            ),
            Mistake(
                "setting_not_passed",
                "it ignores n_bins or lam",
                "Follow each parameter to the call that needs it.",
                edit("(X, n_bins)", "(X, 256)"),
                edit("max_depth, lam)", "max_depth, 1.0)"),
            ),
            Mistake(
                "scores_start_at_zero",
                "the training scores start from 0, not from the starting score",
                "The first tree should be fitted to what the starting score leaves over.",
                edit("np.full(len(y), init)", "np.zeros(len(y))"),
                edit("    scores, trees =", "    init = 0.0\n    scores, trees ="),
            ),
            Mistake(
                "starts_from_probability",
                "under log loss it starts from a probability, not from a score",
                "Which score does the formula for p turn into the share of 1s?",
                edit("float(np.log(mean / (1 - mean)))", "mean"),
            ),
            Mistake(
                "curvature_ignored",
                "under log loss the pull or the curvature is not that of the table",
                "Look again at its second row. How do r and c depend on p, and p on the score?",
                edit("p * (1 - p)", "np.ones(len(y))"),
                edit("p * (1 - p)", "p"),
                edit("sigmoid(scores)", "scores"),
                edit("y - p,", "y - scores,"),
                edit("p * (1 - p)", "y * (1 - y)"),
                edit("p * (1 - p)", "1 - p"),
            ),
            Mistake(
                "curvature_from_labels",
                "under log loss the curvature is made from the labels",
                "The curvature says how unsure the model is about a point. Does that depend on "
                "the point's label?",
                edit("p * (1 - p)", "y * (1 - p)"),
                edit("p * (1 - p)", "p * (1 - y)"),
            ),
            Mistake(
                "earlier_trees_dropped",
                "the scores do not keep all the earlier trees",
                "Each tree corrects all those before it. What do you add the new step to?",
                edit("scores = scores + l", "scores = init + l"),
            ),
            Mistake(
                "squared_curvature_wrong",
                "under squared loss a point's curvature is not that of the table",
                "Look the curvature up in the table above the exercise. This course's squared "
                "loss has a half in front.",
                edit("np.ones(len(y))", "np.zeros(len(y))"),
                edit("np.ones(len(y))", "2 * np.ones(len(y))"),
            ),
            Mistake(
                "stepped_along_pulls",
                "the scores move by a share of the pulls, not of what the tree says",
                "At prediction time there are only the trees. What else does grow_tree hand back?",
                edit("learning_rate * step", "learning_rate * r"),
            ),
            Mistake(
                "init_not_log_odds",
                "under log loss init is not the log-odds of a 1",
                "Put your init through the sigmoid. Do you get the share of ones back?",
                edit("np.log(mean / (1 - mean))", "np.log(mean)"),
                edit("np.log(mean / (1 - mean))", "np.log((1 - mean) / mean)"),
                edit("np.log(mean / (1 - mean))", "sigmoid(mean)"),
                edit("np.log(mean /", "0.5 * np.log(mean /"),
                edit("np.log(mean /", "0.5 * np.log((1 + mean) /"),
            ),
            Mistake(
                "pull_and_curvature_swapped",
                "grow_tree gets the pulls and the curvatures in each other's places",
                "Run help(grow_tree), and compare the order of its parameters with your call.",
                edit("edges, r, c", "edges, c, r"),
            ),
            Mistake(
                "curvature_from_scores",
                "under log loss the curvature is made from the scores, not the probabilities",
                "A score can be any number. Print your curvatures: can one be negative?",
                edit("p * (1 - p)", "scores * (1 - scores)"),
            ),
            Mistake(
                "targets_for_pulls",
                "the trees are fitted to y itself, not to the pulls",
                "Each tree should make up what the scores so far leave over. Does your r change "
                "from round to round?",
                edit("edges, r, c", "edges, y, c"),
            ),
            Mistake(
                "curvature_not_renewed",
                "under log loss the curvatures stay those of the first round",
                "They depend on p, as the pulls do. Where do you work them out?",
                edit("p * (1 - p)", "np.full(len(y), mean * (1 - mean))"),
            ),
            Mistake(
                "half_left_out",
                "under squared loss the pulls and curvatures are twice those of the table, or lam "
                "is halved",
                "This course's squared loss has a half in front. Doubling both is not harmless, "
                "since lam is added to only one of them.",
                edit("y - scores, np.ones", "2 * (y - scores), 2 * np.ones"),
            ),
            Mistake(
                "stops_early",
                "it returns fewer than n_trees trees when the fit is already good",
                "Stopping then is a fair idea, but how many trees does the exercise ask for?",
                *(
                    edit("        tree, step =", f"        if {test}: break\n        tree, step =")
                    for test in (
                        "abs(r).max() < 1e-4",
                        "len(trees) == 2 and abs(r).max() < 1e-4",
                        'loss == "log" and all((scores > 0) == y)',
                    )
                ),
            ),
            Mistake(
                "leaves_shrunk",
                "the leaves are stored already multiplied by the learning rate",
                "staged_predict applies the learning rate itself, so these trees would be shrunk "
                "twice.",
                edit("edges, r, c", "edges, learning_rate * r, c", "learning_rate * step", "step"),
            ),
            Mistake(
                "squared_rounds_for_log_loss",
                "under log loss the rounds use the pulls and curvatures of squared loss",
                "The loss matters inside the loop too. Which row of the table should each round "
                "follow?",
                edit('if loss == "squared":', "if True:"),
                edit(
                    'if loss == "squared":', "if True:", 'mean if loss == "squared"', "mean if True"
                ),
            ),
        ],
    ),
]
