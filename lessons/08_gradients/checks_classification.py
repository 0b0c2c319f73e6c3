"""Checks for Newton leaves, and for boosting log loss."""

from collections.abc import Iterator

import numpy as np

from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, body, edit
from boostlab.authoring.boosting_loops import (
    EXAMPLE,
    FOUR_ROWS,
    GUARD_TOLERANCE,
    LOOP_MISTAKES,
    NO_REFIT,
    REFIT,
)
from boostlab.authoring.inputs import features
from boostlab.authoring.split_ties import tied_partitions
from boostlab.student.checks.views.trees import model_by_values

NEWTON = "newton_leaf_value(y[rows], p[rows])"
# Scores can make the curvature negative, where only the course's own answer has a guard.
UNGUARDED_ON_SCORES = "np.sum((y - F)[rows]) / np.sum((F * (1 - F))[rows])"
RARE_CLASS = np.repeat([[0.0], [1]], [2, 22], axis=0), np.repeat([1.0, 0], [2, 22])


def newton_cases(rng: Rng) -> Iterator[Case]:
    yield Case(np.array([1.0, 0]), np.array([0.2, 0.5]), label=EXAMPLE)
    for y in ([1, 0, 1], [0, 0, 1, 0], [1, 1, 1], [0, 0], rng.integers(2, size=20)):
        yield Case(np.array(y, float), rng.choice(np.arange(5, 96), len(y), replace=False) / 100)
    # Confidently wrong: the step is large, and nothing in the exercise caps it.
    yield Case(np.array([1.0, 0, 1]), rng.integers(1, 4, 3) / 100)
    yield Case(np.array([0.0, 0, 0]), rng.integers(97, 100, 3) / 100)
    yield Case(np.array([1.0]), rng.integers(10, 40, 1) / 100, loose=True)
    # Very sure, rightly and then wrongly, with just enough curvature to dwarf a guard.
    yield Case(np.zeros(2), np.array([0.003, 0.004]), loose=True)
    yield Case(np.ones(25), np.full(25, 0.0008), loose=True)


def two_classes(rng: Rng, n: int, d: int, ones: int) -> tuple[np.ndarray, np.ndarray]:
    """Return `X` and labels 0 and 1 that depend on it, and that no single cut separates."""
    while True:
        X = features(rng, n, d)
        score = X @ rng.normal(0, 1, d) + rng.normal(0, 4, n)
        y = (score >= np.sort(score)[-ones]).astype(float)
        if all(np.count_nonzero(np.diff(y[np.argsort(column)])) > 1 for column in X.T):
            return X, y


def one_tree_cases(rng: Rng) -> Iterator[Case]:
    yield Case(FOUR_ROWS, np.array([0.0, 1, 1, 1]), 1, 0.1, 1, label=EXAMPLE)
    for n, d, ones, rate, depth in [(5, 1, 2, 0.5, 1), (8, 2, 5, 1.0, 1), (13, 3, 4, 0.3, 2)]:
        yield Case(*two_classes(rng, n, d, ones), 1, rate, depth)


def many_tree_cases(rng: Rng) -> Iterator[Case]:
    for n, d, ones, n_trees, rate, depth in [
        (5, 1, 3, 2, 0.5, 1),
        (11, 3, 4, 4, 0.2, 1),
        (13, 2, 8, 3, 0.3, 2),
    ]:
        yield Case(*two_classes(rng, n, d, ones), n_trees, rate, depth)
    # The second tree would cut elsewhere if each pull were divided by its curvature.
    yield Case(np.arange(6.0)[:, None], np.array([0.0, 0, 1, 1, 0, 1]), 3, 1.0, 1)
    # A rare class gets a large leaf, and then a probability above 0.99.
    yield Case(*RARE_CLASS, 2, 0.65, 1, loose=True)
    yield Case(np.ones((3, 1)), np.array([0.0, 1, 1]), 11, 0.5, 1, loose=True)  # no cut to make


NEWTON_LEAF_VALUE = Exercise(
    "newton_leaf_value",
    [Part(newton_cases, "mixed and pure leaves, uneven and confidently wrong probabilities")],
    tolerance=GUARD_TOLERANCE,
    hints=[
        "Work out two numbers for the whole leaf, one for each line of the fraction.",
        "In the example the pulls are 0.8 and -0.5, and the curvatures 0.16 and 0.25. Total "
        "first, and divide last.",
    ],
    mistakes=[
        Mistake(
            "ratios_per_point",
            "it divides point by point, and combines the results afterwards",
            "The leaf takes one step for all its points. How many divisions does the formula have?",
            body("return np.mean((y - p) / (p * (1 - p)))"),
            body("return np.sum((y - p) / (p * (1 - p)))"),
        ),
        Mistake(
            "no_curvature",
            "it uses the pulls alone, with no curvature",
            "The four points in the text have a mean pull of 0.25, yet need a step of 1. What "
            "says how fast their pull fades?",
            body("return np.mean(y - p)"),
            body("return np.sum(y - p)"),
        ),
        Mistake(
            "step_reversed",
            "the step goes the wrong way",
            "If a leaf's labels are all 1, should its scores rise or fall?",
            edit("y - p", "p - y"),
        ),
        Mistake(
            "sigmoid_twice",
            "it puts p through the sigmoid again",
            "Reread the docstring: does the function get scores or probabilities?",
            edit("    curvature =", "    p = sigmoid(p)\n    curvature ="),
        ),
        Mistake(
            "signed_labels",
            "it turns the labels into -1 and +1",
            "The pull compares a label with a probability, so both have to lie from 0 to 1.",
            edit("y - p", "2 * y - 1 - p"),
        ),
        Mistake(
            "mean_over_total",
            "the step is off by a factor of the number of points",
            "Are the top and the bottom of your fraction both totals?",
            edit("np.sum(y - p)", "np.mean(y - p)"),
            edit("np.sum(p *", "np.mean(p *"),
        ),
        Mistake(
            "not_totalled",
            "it gives a number for each point, not one for the leaf",
            "Are the top and the bottom of your fraction both totals?",
            body("return (y - p) / (p * (1 - p))"),
            body("return np.sum(y - p) / (p * (1 - p))"),
            body("return np.sum(y - p) / np.sum(p) * (1 - p)"),
        ),
        Mistake(
            "wrong_curvature",
            "the bottom of the fraction is not the total curvature",
            "In the example the curvatures are 0.16 and 0.25. Work out each point's from its "
            "p alone, and then add them up.",
            *(
                edit("np.sum(p * (1 - p))", wrong)
                for wrong in (
                    "np.sum(p)",
                    "np.sum(1 - p)",
                    "np.sum(p) * np.sum(1 - p)",
                    "np.sum(p) * (1 - np.sum(p))",
                    "np.sum(y * (1 - p))",
                    "np.sum(np.abs(y - p))",
                    "np.sum(p * (1 - p)) + 1",
                    "np.sum(p * (1 - p)) ** 0.5",
                    "np.sum(p * 1 - p)",
                    "np.sum(y * (1 - y))",
                )
            ),
            edit("p * (1 - p)", "abs(y - p) * (2 - abs(y - p))"),
            edit("p * (1 - p)", "(y - p) ** 2"),
        ),
        Mistake(
            "fraction_upside_down",
            "the fraction is upside down",
            "A stronger pull should give a longer step. Which total goes on top?",
            body("return np.sum(p * (1 - p)) / np.sum(y - p)"),
        ),
        Mistake(
            "curvature_from_totals",
            "it totals or averages the probabilities before it works out the curvature",
            "Each point has a curvature of its own. Which comes first, multiplying or adding up?",
            edit("np.sum(p * (1 - p))", "len(p) * p.mean() * (1 - p.mean())"),
        ),
        Mistake(
            "curvature_not_from_p",
            "a point's curvature is not as in the formula",
            "The curvature is largest where the model is least sure, and does not depend on "
            "the label. Is yours?",
            edit("p * (1 - p)", "p * (1 - y)"),
            edit("p * (1 - p)", "p * (1 + p)"),
        ),
        Mistake(
            "top_not_total_pull",
            "the top of the fraction is not the total pull",
            "Each point has one pull, with a sign, and opposite pulls cancel. Print yours.",
            edit("np.sum(y - p)", "np.sum(abs(y - p))"),
            edit("np.sum(y - p)", "np.sum((y - p) ** 2)"),
            edit("np.sum(y - p)", "(np.sum(y) - np.mean(p))"),
        ),
        Mistake(
            "step_limited",
            "it limits the step, or keeps the probabilities well away from 0 and 1",
            "Some libraries do, but the formula has no limit. A leaf that is confidently wrong "
            "needs a long step.",
            *(
                body(f"return np.clip(np.sum(y - p) / np.sum(p * (1 - p)), -{cap}, {cap})")
                for cap in (4, 5, 10, 100)
            ),
            *(
                edit("    curvature =", f"    p = np.clip(p, {low}, 1 - {low})\n    curvature =")
                for low in (0.01, 0.001)
            ),
        ),
    ],
)

LOG_LOSS_FIT = Exercise(
    "log_loss_fit",
    [
        Part(one_tree_cases, "the start and the first tree, for uneven classes", "one tree"),
        Part(many_tree_cases, "several trees, depths and learning rates", "many trees"),
    ],
    tolerance=GUARD_TOLERANCE,
    item="tree",
    view=model_by_values,
    nodes=True,
    ties={"best_split": tied_partitions},
    hints=[
        "Copy your loop from gradient_boost_fit. The array that it keeps now holds scores.",
        "The mean of labels that are 0 or 1 is the share of ones. That is a probability, and "
        "the text shows how to go back from a probability to a score.",
        "Work out the probabilities once, at the top of each round. The pulls and every leaf "
        "use those same probabilities.",
    ],
    mistakes=[
        Mistake(
            "starts_from_probability",
            "init is a probability, not a score",
            "The trees are added to init, and the sum goes through the sigmoid. Which score "
            "would come out as the share of ones?",
            edit("np.log(share / (1 - share))", "share"),
        ),
        Mistake(
            "init_not_log_odds",
            "init is not the log-odds of a 1",
            "Put your init through the sigmoid. It should give the share of labels that are 1. "
            "Check the odds and their logarithm: unlike alpha, init has no half.",
            edit("np.log(share / (1 - share))", "0"),
            edit("share / (1 - share)", "share"),
            edit("share / (1 - share)", "(1 - share) / share"),
            edit("np.log(share / (1 - share))", "share / (1 - share)"),
            edit("np.log(", "0.5 * np.log("),
            edit("np.log(share / (1 - share))", "sigmoid(share)"),
            edit("np.log(share /", "0.5 * np.log((1 + share) /"),
            edit("np.log(share /", "np.log((1 + share) /"),
        ),
        Mistake(
            "scores_start_at_zero",
            "the scores start from 0, not from init",
            "What probability does the model give before it has any trees?",
            edit("np.full(len(y), init)", "np.zeros(len(y))"),
        ),
        Mistake(
            "no_newton_leaves",
            "the leaves still hold the mean pull",
            "A pull is a difference of probabilities, and a leaf is added to a score. Which "
            "of your functions says how far to go?",
            edit(REFIT, NO_REFIT),
        ),
        Mistake(
            "scores_as_probabilities",
            "it uses scores where probabilities are due",
            "A score can be any number. What has to happen to it before it can be compared "
            "with a label, or passed to newton_leaf_value?",
            edit("sigmoid(F)", "F"),
            edit("X, y - p", "X, y - F"),
            edit("p[rows]", "F[rows]"),
            edit(NEWTON, UNGUARDED_ON_SCORES),
            edit(NEWTON, UNGUARDED_ON_SCORES, "sigmoid(F)", "F"),
        ),
        Mistake(
            "pulls_as_labels",
            "newton_leaf_value is given the pulls in place of the labels",
            "That function works out the pulls for itself. What does its docstring ask for?",
            edit("y[rows]", "(y - p)[rows]"),
        ),
        Mistake(
            "tree_added_to_probabilities",
            "each tree is added to the probabilities, not to the scores",
            "The probabilities serve one round only. Which array carries on to the next?",
            edit("F = F +", "F = p +"),
        ),
        Mistake(
            "signed_labels",
            "it turns the labels into -1 and +1",
            "That was AdaBoost's way. Log loss's pull compares a label with a probability.",
            edit("    trees = []", "    trees, y = [], 2 * y - 1"),
        ),
        Mistake(
            "one_value_for_all_leaves",
            "all the leaves of a tree get the same value",
            "A leaf's value depends only on the rows that reach that leaf. Which rows go into "
            "yours?",
            edit("y[rows], p[rows]", "y, p"),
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
        ),
        Mistake(
            "cuts_from_labels",
            "every tree is fitted to the same numbers: the labels, or the first round's pulls",
            "A point that the model already gets right should hardly matter to the next "
            "tree. What do you hand to build_tree?",
            edit("X, y - p", "X, y"),
        ),
        Mistake(
            "probability_of_zero",
            "it works with the probability of a 0, not of a 1",
            "A high score should give a probability near 1. Does yours?",
            edit("sigmoid(F)", "sigmoid(-F)"),
        ),
        Mistake(
            "labels_and_probabilities_swapped",
            "newton_leaf_value gets the labels and the probabilities in each other's places",
            "Run help(newton_leaf_value), and compare the order of its parameters with your call.",
            edit("(y[rows], p[rows])", "(p[rows], y[rows])"),
        ),
        Mistake(
            "stops_early",
            "it stops before it has n_trees trees, once every label is predicted rightly",
            "That was AdaBoost's rule. Log loss can still fall, as the model grows surer.",
            edit("trees.append(tree)", "trees.append(tree)\n        if all((F > 0) == y): break"),
        ),
        Mistake(
            "step_limited",
            "it limits the leaves, or keeps the probabilities well away from 0 and 1",
            "Some libraries do, but none of the three changes above the exercise asks for it.",
            *(edit(NEWTON, f"np.clip({NEWTON}, -{cap}, {cap})") for cap in (4, 5, 10)),
            edit("sigmoid(F)", "np.clip(sigmoid(F), 0.01, 0.99)"),
        ),
        Mistake(
            "cuts_from_own_steps",
            "the trees are fitted to each point's own Newton step, not to its pull",
            "That is LogitBoost's way. Here the curvature matters only once the cuts are made.",
            edit("X, y - p", "X, (y - p) / (p * (1 - p))"),
        ),
        Mistake(
            "leaves_from_residuals",
            "each leaf holds the mean of its labels minus their scores",
            "A label and a score are on different scales. Which of your functions gives a leaf's "
            "value under log loss?",
            edit(NEWTON, "np.mean((y - F)[rows])"),
        ),
    ],
)
