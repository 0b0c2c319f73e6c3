"""Checks for the pulls, and for boosting a loss on numeric targets."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from boostlab.answers.gradients import gradient_boost_fit, negative_gradient
from boostlab.answers.regression_trees import best_split
from boostlab.answers.shrinkage import staged_predict
from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, edit
from boostlab.authoring.boosting_loops import (
    EXAMPLE,
    FOUR_ROWS,
    LOOP_MISTAKES,
    NO_REFIT,
    REFIT,
)
from boostlab.authoring.regression_inputs import regression_data, targets
from boostlab.authoring.split_ties import tied_partitions
from boostlab.student.checks.views.trees import model_by_values

Loss = dict[str, Any]
SQUARED: Loss = {"name": "squared"}
ABSOLUTE: Loss = {"name": "absolute"}
REPEATS = np.array([1.0, 4, 4, 1, 9, 4]), np.array([3.0, 3, 3, 0, 3, 7])
NEAR_MISSES = np.array([1000.001, 999.999, 0.00001]), np.array([1000.0, 1000, 0])


def huber(delta: float) -> Loss:
    return {"name": "huber", "delta": delta}


def quantile(q: float) -> Loss:
    return {"name": "quantile", "q": q}


def pull_case(rng: Rng, loss: Loss, scale: float, exact: bool = False) -> Case:
    """Return residuals of both signs, below and above `scale`, and one of 0 if `exact`."""
    sizes = np.append(rng.integers(10, 90, 2), rng.integers(120, 480, 2)) * scale / 100
    r = rng.permutation(np.append(sizes * [1, -1, 1, -1], [0.0] * exact))
    F = targets(rng, len(r), 5 * scale)
    return Case(np.round(F + r, 9), F, loss)


def plain_pull_cases(rng: Rng) -> Iterator[Case]:
    for loss in (SQUARED, ABSOLUTE):
        for scale, exact in [(1, False), (1000, False), (0.001, False), (1, True), (10, True)]:
            yield pull_case(rng, loss, scale, exact)
    yield Case(*REPEATS, SQUARED, loose=True)
    yield Case(*NEAR_MISSES, ABSOLUTE, loose=True)
    yield Case(np.array([50000.0]), np.array([2.5]), SQUARED, loose=True)


def huber_pull_cases(rng: Rng) -> Iterator[Case]:
    for delta in (1.0, 2.0, 0.5, 300.0, 0.003):
        yield pull_case(rng, huber(delta), delta, exact=delta == 0.5)
    F = rng.permutation(5) - 2.0
    yield Case(F + [3, -3, 0, 2, -7], F, huber(3.0))


def quantile_pull_cases(rng: Rng) -> Iterator[Case]:
    for q, scale in [(0.9, 1), (0.25, 1000), (0.5, 1), (0.6, 0.001)]:
        yield pull_case(rng, quantile(q), scale)
    for q in (0.1, 0.975):
        yield pull_case(rng, quantile(q), 1, exact=True)
    yield Case(*NEAR_MISSES, quantile(0.75), loose=True)


def squared_fit_cases(rng: Rng) -> Iterator[Case]:
    for n, d, n_trees, rate, depth in [
        (4, 1, 2, 0.5, 1),
        (5, 1, 1, 0.1, 1),
        (7, 2, 3, 1.0, 1),
        (9, 3, 2, 0.3, 2),
        (12, 2, 2, 0.2, 3),
    ]:
        yield Case(*regression_data(rng, n, d), SQUARED, n_trees, rate, depth)
    # Nothing is left to learn, and still every tree is due.
    yield Case(np.ones((2, 1)), np.full(2, -300.0), SQUARED, 11, 0.5, 1, loose=True)


def robust_case(
    rng: Rng, n: int, d: int, loss: Loss, n_trees: int, rate: float, depth: int
) -> Case:
    """Return data with an outlier, on which neither rounding nor a choice of style matters."""
    while True:
        X, y = regression_data(rng, n, d)
        y[rng.integers(n)] = rng.choice([-1, 1]) * rng.integers(20, 40)
        model = gradient_boost_fit(X, y, loss, n_trees, rate, depth)
        before = np.vstack([np.full(n, model["init"]), staged_predict(model, X)[:-1]])
        # A residual that has only just reached 0 gets its sign from the last bit.
        is_on_a_corner = (np.abs(y - before) < 1e-6) & (before != model["init"])
        if not is_on_a_corner.any() and not any(
            leaves_a_choice(tree, X, negative_gradient(y, F, loss))
            for tree, F in zip(model["trees"], before, strict=True)
        ):
            return Case(X, y, loss, n_trees, rate, depth)


def leaves_a_choice(tree: dict, X: np.ndarray, pulls: np.ndarray) -> bool:
    """Return whether a split is tied, or divides equal pulls and so is optional.

    Leaving out an optional split changes the predictions here, since leaves are not mean pulls.
    """
    if "value" in tree:
        return False
    left = X[:, tree["dim"]] <= tree["thresh"]
    if np.ptp(pulls) < 1e-9 or len(tied_partitions(best_split(X, pulls), X, pulls)) > 1:
        return True
    return any(
        leaves_a_choice(tree[child], X[side], pulls[side])
        for child, side in (("left", left), ("right", ~left))
    )


def other_fit_cases(rng: Rng) -> Iterator[Case]:
    yield Case(FOUR_ROWS, np.array([1.0, 2, 4, 9]), ABSOLUTE, 1, 0.1, 1, label=EXAMPLE)
    yield robust_case(rng, 6, 1, ABSOLUTE, 2, 0.7, 1)
    yield robust_case(rng, 11, 2, ABSOLUTE, 3, 0.3, 1)
    yield robust_case(rng, 7, 1, huber(2.0), 3, 0.7, 1)
    yield robust_case(rng, 12, 3, huber(3.5), 2, 0.3, 2)
    yield robust_case(rng, 9, 1, quantile(0.7), 2, 0.7, 1)
    yield robust_case(rng, 11, 2, quantile(0.3), 2, 0.3, 1)
    # The pulls' signs alone would cut elsewhere, and row 0 gets a leaf to itself.
    y = np.array([254.0, 4, 4, 1, 0])
    yield Case(np.arange(5.0)[:, None], y, quantile(0.7), 1, 0.5, 1, loose=True)


HUBER = 'np.clip(r, -loss["delta"], loss["delta"])'

NEGATIVE_GRADIENT = Exercise(
    "negative_gradient",
    [
        Part(
            plain_pull_cases,
            "small, large and zero residuals of both signs",
            "squared and absolute",
        ),
        Part(huber_pull_cases, "several deltas, residuals within, on and past them", "huber"),
        Part(quantile_pull_cases, "several quantiles, residuals of each sign and 0", "quantile"),
    ],
    hints=[
        "Every pull in the table is written in terms of the residual, so work that out first. "
        "Then branch on the loss's name.",
        "NumPy has a function that gives each number's sign, and one that holds numbers "
        "between two limits. A loop over the points is fine too.",
        "Quantile loss has three cases: a residual above 0, below 0 and exactly 0.",
    ],
    mistakes=[
        Mistake(
            "gradient_not_negated",
            "the pulls point uphill: this is the gradient, not the negative gradient",
            "A prediction that is too low should be pulled up. Which sign does yours give it?",
            edit("y - F", "F - y"),
            edit("np.sign(r)", "-np.sign(r)"),
            edit("return r\n", "return -r\n"),
        ),
        Mistake(
            "half_left_out",
            "the pulls of squared loss are twice too large",
            "This lesson's squared loss has a half in front. What does that do to its slope?",
            edit("return r\n", "return 2 * r\n"),
        ),
        Mistake(
            "loss_not_slope",
            "it gives the loss itself, not its slope",
            "Which column of the table holds the pulls? Unlike losses, they can be negative.",
            edit("return r\n", "return r**2 / 2\n", "np.sign(r)", "np.abs(r)"),
            edit("np.sign(r)", "np.abs(r)"),
            edit("return r\n", "return r**2 / 2\n"),
            edit("return r\n", "return r**2\n"),
            edit("(r > 0)", "r * (r > 0)", "(r < 0)", "r * (r < 0)"),
        ),
        Mistake(
            "pull_at_the_corner",
            "a point that is exactly right does not get a pull of 0",
            "A residual can be positive, negative or zero. Follow a zero through your code: which "
            "branch does it take, and is anything divided by it?",
            edit("np.sign(r)", "np.where(r > 0, 1, -1)"),
            edit("np.sign(r)", "np.where(r >= 0, 1, -1)"),
            edit("np.sign(r)", "r / np.abs(r)"),
            edit("(r > 0)", "(r >= 0)"),
            edit("(r < 0)", "(r <= 0)"),
        ),
        Mistake(
            "huber_branches_swapped",
            "Huber's pull is capped for small residuals, and grows for large ones",
            "Which points should be treated as under squared loss: the near or the far ones?",
            edit(
                HUBER,
                'np.where(abs(r) > loss["delta"], r, loss["delta"] * np.sign(r))',
            ),
        ),
        Mistake(
            "huber_cap_is_one",
            "far points pull with 1, whatever delta is",
            "Huber's pull has no jump in it. How large is it just before the residual "
            "reaches delta?",
            edit('-loss["delta"], loss["delta"]', "-1, 1"),
            edit(
                HUBER,
                'np.where(abs(r) <= loss["delta"], r, np.sign(r))',
            ),
        ),
        Mistake(
            "huber_one_sided",
            "Huber's pull is wrong for large negative residuals",
            "A prediction can be far too high as well as far too low. Follow the residual -2 "
            "of the example through your code.",
            edit('-loss["delta"]', "None"),
            edit(
                HUBER,
                'np.where(abs(r) <= loss["delta"], r, loss["delta"])',
            ),
        ),
        Mistake(
            "quantile_sides_swapped",
            "the quantile's two sides are swapped",
            "With a high q the model should end up above most points. Which should pull "
            "harder, then: the points above it or those below?",
            edit('loss["q"] * (r', '(1 - loss["q"]) * (r', '(loss["q"] - 1)', '-loss["q"]'),
            edit('(r > 0) + (loss["q"] - 1) * (r < 0)', '(r < 0) + (loss["q"] - 1) * (r > 0)'),
        ),
        Mistake(
            "quantile_always_up",
            "under quantile loss, points below the prediction pull it up",
            "What sign should the pull have when the residual is negative?",
            edit('(loss["q"] - 1)', '(1 - loss["q"])'),
        ),
        Mistake(
            "quantile_fixed",
            "it only works for q = 0.9",
            "That was just the example's value. Where does the function learn which q is wanted?",
            edit('loss["q"] * (r', "0.9 * (r", '(loss["q"] - 1)', "-0.1"),
        ),
        Mistake(
            "quantile_pulls_equally",
            "under quantile loss, points below the prediction pull with the wrong strength",
            "The two sides' pulls are different, and their sizes add up to 1. See the last "
            "row of the table.",
            edit('(loss["q"] - 1)', '-loss["q"]'),
            edit('(loss["q"] - 1)', "-1"),
            edit('(loss["q"] - 1)', "0"),
        ),
        Mistake(
            "huber_pieces",
            "Huber's pull does not follow its two pieces",
            "Within delta it is the residual itself. Beyond, it has the size delta and the "
            "residual's sign.",
            *(
                edit(HUBER, wrong.replace("d", 'loss["delta"]'))
                for wrong in (
                    "d * np.sign(r)",
                    "np.where(abs(r) <= d, r, d * r)",
                    "np.where(abs(r) <= d, r, 0)",
                    "np.where(abs(r) <= d, r**2 / 2, d * (abs(r) - d / 2))",
                )
            ),
        ),
        Mistake(
            "sign_of_something_else",
            "under absolute loss the pull is not the direction of the residual",
            "Points above the prediction pull it up, and points below pull it down just as "
            "hard. Do yours?",
            edit("np.sign(r)", "np.sign(y)"),
            edit("np.sign(r)", "np.sign(F)"),
            edit("np.sign(r)", "1.0 * (r > 0)"),
            edit("np.sign(r)", "np.sign(y) - F"),
        ),
        Mistake(
            "quantile_pull_grows",
            "under quantile loss the pull grows with the residual",
            "That loss is made of two straight lines. Does the slope of a line depend on how "
            "far along it you are?",
            edit(
                'loss["q"] * (r > 0) + (loss["q"] - 1) * (r < 0)', 'abs(r) * (loss["q"] - (r < 0))'
            ),
        ),
    ],
)

GRADIENT_BOOST_FIT = Exercise(
    "gradient_boost_fit",
    [
        Part(squared_fit_cases, "several features, depths and learning rates", "squared loss"),
        Part(
            other_fit_cases,
            "absolute, Huber and quantile loss on data with an outlier",
            "other losses",
        ),
    ],
    item="tree",
    view=model_by_values,
    nodes=True,
    ties={"best_split": tied_partitions},
    hints=[
        "Start from lesson 6's loop, and keep an array of the predictions so far. Both the "
        "pulls and the residuals come from it.",
        "leaf_rows gives pairs to loop over. The row numbers in a pair can pick that leaf's "
        "entries out of any array that has one entry for each point.",
        "The pulls choose the cuts, and the residuals choose the leaf values. Ask the tree for "
        "its predictions only once its leaves have their new values.",
    ],
    mistakes=[
        Mistake(
            "leaves_not_replaced",
            "the leaves still hold the mean pull",
            "The pulls say which way to go, but not how far. Does step 2 change the tree that "
            "you store?",
            edit(REFIT, NO_REFIT),
        ),
        Mistake(
            "mean_leaves",
            "each leaf holds its mean or median residual, whatever the loss",
            "Look at the table for the residuals 20, 30 and 100. Which helper knows the best "
            "value for each loss?",
            edit("best_constant(y[rows] - F[rows], loss)", "np.mean(y[rows] - F[rows])"),
            edit("best_constant(y[rows] - F[rows], loss)", "np.median(y[rows] - F[rows])"),
        ),
        Mistake(
            "leaves_from_pulls",
            "the leaf values come from the pulls, not from the residuals",
            "Under absolute loss a pull is never larger than 1. Which numbers know how far "
            "off the points are?",
            edit("y[rows] - F[rows]", "negative_gradient(y, F, loss)[rows]"),
        ),
        Mistake(
            "leaves_from_targets",
            "the leaf values come from the targets, not from the residuals",
            "A tree is added to the predictions so far. What is left for it to make up?",
            edit("y[rows] - F[rows]", "y[rows]"),
        ),
        Mistake(
            "one_value_for_all_leaves",
            "all the leaves of a tree get the same value",
            "A leaf's value depends only on the rows that reach that leaf.",
            edit("y[rows] - F[rows]", "y - F"),
        ),
        Mistake(
            "cuts_from_residuals",
            "the trees are fitted to the residuals, not to the pulls",
            "That lets an outlier choose the cuts. Residuals and pulls are the same only "
            "under squared loss.",
            edit("negative_gradient(y, F, loss)", "y - F"),
        ),
        Mistake(
            "cuts_never_change",
            "every tree makes the same cuts as the first",
            "Each tree is fitted to fresh pulls, from predictions that the last tree has moved. "
            "Print what you hand to build_tree in each round, and what you add afterwards.",
            edit("negative_gradient(y, F, loss)", "y"),
            edit("negative_gradient(y, F, loss)", "negative_gradient(y, 0 * F + init, loss)"),
        ),
        Mistake(
            "starts_from_mean",
            "init is not the best constant for this loss",
            "Each loss has a best constant of its own: the mean suits only one of them. Does your "
            "start depend on `loss`, for every kind?",
            edit("best_constant(y, loss)", "y.mean()"),
            edit("best_constant(y, loss)", "0.0"),
            edit("best_constant(y, loss)", "np.median(y)"),
            edit("(y, loss)", '(y, {"name": "absolute"} if "delta" in loss else loss)'),
        ),
        Mistake(
            "init_not_used",
            "the predictions start from 0, not from init",
            "What does the model predict before it has any trees? The first pulls use that.",
            edit("np.full(len(y), init)", "np.zeros(len(y))"),
        ),
        *LOOP_MISTAKES,
        Mistake(
            "update_in_leaf_loop",
            "the scores move once for every leaf, not once for each tree",
            "Check the indentation of the update. Is the tree finished when you add it?",
            edit(
                "        F = F + learning_rate * predict_tree(tree, X)",
                "            F = F + learning_rate * predict_tree(tree, X)",
            ),
            edit(
                "        F = F + learning_rate * predict_tree(tree, X)",
                "            F = F + learning_rate * predict_tree(tree, X)",
                "        for leaf,",
                "        before = F\n        for leaf,",
                "F[rows]",
                "before[rows]",
            ),
        ),
        Mistake(
            "stale_residuals",
            "the leaf values always come from the first round's residuals",
            "The predictions move in every round. Where do you work the residuals out?",
            edit("y[rows] - F[rows]", "y[rows] - init"),
        ),
        Mistake(
            "stops_early",
            "it returns fewer than n_trees trees when there is nothing left to learn",
            "Stopping then is a fair idea, but how many trees does the exercise ask for?",
            edit(
                "        tree = build", "        if np.allclose(y, F): break\n        tree = build"
            ),
            edit("trees.append(tree)", "trees.append(tree)\n        if np.allclose(y, F): break"),
        ),
        Mistake(
            "cuts_from_signs",
            "the trees are fitted to the residuals' signs, whatever the loss",
            "Those are the pulls of one loss only. Which of your functions knows them all?",
            edit("negative_gradient(y, F, loss)", "np.sign(y - F)"),
        ),
    ],
)
