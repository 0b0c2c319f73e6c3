"""Pruning, predicting, and the boosting loop."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, body, edit
from boostlab.authoring.inputs import features
from boostlab.authoring.xgboost_inputs import every_turn, holed_rows, random_model, tree_with_gains
from boostlab.student.checks.views.xgboost import model_nodes, tree_nodes

# A cut is (gain, left, right), or just its gain if both children are leaves. Gamma is 2.
SHAPES: list[Any] = [
    1,
    3,
    2,
    (0.5, 6, 1),
    (0.5, None, 4),
    (1.5, 0.5, 1.9999999),
    (5, (1, None, (1, (1, 1, None), None)), None),
    (3, (1, None, 1.5), (0.5, (1, None, 4), 1)),
    (1, (1, 2, None), (1, None, 2)),
    (3, (1, (1, 1, 1), None), (1, None, (1, 1, 1))),
]


def long_number(rng: Rng) -> float:
    """Return a number that neither rounding nor clipping leaves as it is."""
    return round(float(rng.integers(11, 20)) + 0.12345, 5)


def prune_cases(rng: Rng) -> Iterator[Case]:
    for shape in SHAPES:
        yield Case(tree_with_gains(rng, shape), 2.0)
    yield Case(tree_with_gains(rng, (3e-5, 1e-5, 4e-5)), 2e-5)
    tree = tree_with_gains(rng, (900.0, 4000.0, 700.0))
    tree["right"]["value"] = long_number(rng)
    tree["right"]["left"]["cover"] += 0.03125
    tree["right"]["cover"] += 0.03125
    tree["cover"] += 0.03125
    yield Case(tree, 1000.0)
    yield Case(tree_with_gains(rng, (0.5, 0.25, None)), 0.0)
    yield Case(tree_with_gains(rng, None), 2.0)


def margin_cases(rng: Rng) -> Iterator[Case]:
    for depths, d, rate, scale in [
        ([1], 1, 1.0, 1),
        ([2], 2, 0.1, 2**-9),
        ([2, 0, 3], 3, 0.3, 2**20),
    ]:
        model = random_model(rng, depths, d, rate, scale)
        yield Case(model, holed_rows(rng, model, d, scale))
    stump = random_model(rng, [1], 1, 0.5)["trees"][0]
    for side in (True, False):  # a hole against the way that a 0 would go, and a value on the cut
        thresh = -2.0 if side else 2.0
        model = {"learning_rate": 0.5, "trees": [stump | {"missing_left": side, "thresh": thresh}]}
        yield Case(model, np.array([[np.nan], [thresh], [-5], [5], [-5]]))
    # One row, a hair below a threshold, and a tree that comes twice.
    at_zero = stump | {"thresh": 0.0, "left": stump["left"] | {"value": long_number(rng)}}
    trees = [at_zero, stump | {"dim": 1, "thresh": 2e-5}, stump["right"], at_zero]
    yield Case({"learning_rate": 0.54321, "trees": trees}, np.array([[-1e-9, 1e-5]]))
    for side in (True, False):
        tree, X = every_turn(rng, side)
        yield Case({"learning_rate": 0.5, "trees": [tree]}, X)
    yield Case(random_model(rng, [0], 2, 0.5), features(rng, 3, 2), loose=True)


def fit_case(rng: Rng, n: int, d: int, scale: float, *settings: Any) -> Case:
    """One end of feature 0 is mostly 1s, so that there is a cut worth keeping."""
    X = features(rng, n, d, scale)
    y = (X[:, 0] > np.sort(X[:, 0])[n // 2]).astype(float)
    flipped = np.argsort(X[:, 0])[[1, -2][: n // 7]]
    y[flipped] = 1 - y[flipped]
    X[rng.integers(n), -1] = np.nan
    return Case(X, y, *settings)


def fit_cases(rng: Rng) -> Iterator[Case]:
    # A repeated row, a hole that no 0 could stand for, and steps that soon make the model sure.
    low, high = rng.integers(1, 50, 2) / 1e5
    X = np.array([[np.nan], [-low], [high], [-low]])
    yield Case(X, np.array([1.0, 0, 0, 0]), 3, 2.34567, 1, 0.01234, 0.0, 0.0)
    yield fit_case(rng, 9, 1, 5000, 2, 0.8, 2, 0.1, 0.0, 0.6)
    yield fit_case(rng, 14, 2, 5, 2, 0.3, 2, 0.3, 0.913, 0.2)
    yield fit_case(rng, 6, 1, 5, 2, 0.7, 1, 1.5, 9.0, 0.3)  # pruned to the root
    X = np.sort(features(rng, 4, 1), axis=0)
    yield Case(X, np.array([0.0, 1, 0, 1]), 1, 0.5, 3, 0.1, 0.0, 0.0)  # needs all three levels
    yield Case(X[:1], np.zeros(1), 1, 0.5, 1, 1.0, 0.0, 0.0)  # nothing to cut


EXERCISES = [
    Exercise(
        "prune_tree",
        [Part(prune_cases, "weak cuts above strong ones, chains of weak cuts, a gain of gamma")],
        view=tree_nodes,
        hints=[
            "Use recursion, as in lesson 4. A leaf has nothing to prune.",
            "'From the bottom up' means that a cut's two children are pruned before the cut "
            "itself is judged. Judge it by what they have become.",
        ],
        mistakes=[
            Mistake(
                "stops_early",
                "a weak cut is undone even if there is a cut below it",
                "With gamma 2, the made-up tree's root cannot pay. Why does it stay?",
                edit(' and "left" not in left and "left" not in right', ""),
            ),
            Mistake(
                "judged_before_children",
                "a weak cut stays although both of its children have become leaves",
                "Are you looking at the children as they were, or as they are after pruning?",
                edit("not in left", 'not in tree["left"]', "not in right", 'not in tree["right"]'),
            ),
            Mistake(
                "one_leaf_enough",
                "a weak cut is undone when only one of its children is a leaf",
                "The other child is a cut that has earned its place, and would be lost.",
                edit(
                    '"left" not in left and "left" not in right',
                    '("left" not in left or "left" not in right)',
                ),
                edit(' and "left" not in right', ""),
                edit(' and "left" not in left', ""),
            ),
            Mistake(
                "gamma_not_enough",
                "a cut whose gain is exactly gamma is undone",
                "The rule undoes a cut whose gain is below gamma.",
                edit("< gamma", "<= gamma"),
            ),
            Mistake(
                "children_not_replaced",
                "a cut that stays keeps its old, unpruned children",
                "Where do the pruned children go? Does the node that you hand back hold them, or "
                "the old ones?",
                edit('{**tree, "left": left, "right": right}', "tree"),
            ),
            Mistake(
                "children_averaged",
                "the new leaf gets the mean of its children's values",
                "The children have unequal covers, and each paid its own lambda. The cut already "
                "holds the value that it would have had as a leaf.",
                edit('tree["value"]', '(left["value"] + right["value"]) / 2'),
            ),
            Mistake(
                "value_marks_leaf",
                "nothing is ever pruned",
                "How do you tell a leaf from a cut? In this lesson every node has a value. And is "
                "it the pruned tree that you hand back?",
                body("return tree"),
            ),
        ],
    ),
    Exercise(
        "xgb_margin",
        [Part(margin_cases, "holes sent both ways, values on a threshold, a tree of one leaf")],
        hints=[
            "Begin with a helper for one tree. With loops: for each row, start at the root, and "
            "step left or right for as long as the node is a cut.",
            "At each cut ask first whether the value is missing. Compare it with the threshold "
            "only if it is not.",
        ],
        mistakes=[
            Mistake(
                "threshold_goes_left",
                "a value exactly on the threshold goes left",
                "That is lesson 4's rule. Follow the row in the text through its second cut.",
                edit("column <", "column <="),
            ),
            Mistake(
                "direction_ignored",
                "the holes all go the same way, whatever the cut has learnt",
                "Each cut has its own missing_left. And which test is it that finds a hole?",
                edit('node["missing_left"]', "False"),
                edit('node["missing_left"]', "True"),
            ),
            Mistake(
                "direction_for_every_row",
                "missing_left also steers rows whose value is not missing",
                "A row that has the value goes by the threshold alone. Which rows is the default "
                "direction for?",
                edit('column < node["thresh"]', '(column < node["thresh"]) | node["missing_left"]'),
                edit('column < node["thresh"]', '(column < node["thresh"]) & node["missing_left"]'),
            ),
            Mistake(
                "direction_reversed",
                "the holes go to the wrong side",
                "Read the key's name as a statement: when it is true, where do they go?",
                edit('node["missing_left"]', 'not node["missing_left"]'),
            ),
            Mistake(
                "value_marks_leaf",
                "every row gets the value of the root",
                "In this lesson every node has a value. Which key does only a cut have?",
                edit('"left" not in node', '"value" in node'),
            ),
            Mistake(
                "rate_not_used",
                "the learning rate is left out",
                "The leaves are stored unshrunk.",
                edit('model["learning_rate"] * ', ""),
            ),
            Mistake(
                "gives_probabilities",
                "it gives probabilities",
                "The margin is the score before the sigmoid, and can be any number.",
                edit(
                    'return model["learning_rate"] *',
                    'return sigmoid(model["learning_rate"] *',
                    "np.zeros(len(X)))",
                    "np.zeros(len(X))))",
                ),
            ),
        ],
    ),
    Exercise(
        "xgb_fit",
        [Part(fit_cases, "every node of every tree, for several values of each setting")],
        view=model_nodes,
        item="tree",
        hints=[
            "This is lesson 12's loop under log loss. Keep one margin for each training row, and "
            "turn the margins into probabilities at the start of each round.",
            "xgb_grow takes g, which is minus the pull. gamma is not among its arguments: which "
            "function does take it?",
            "xgb_margin already multiplies by the learning rate of the model that you hand it.",
        ],
        mistakes=[
            Mistake(
                "pull_for_gradient",
                "the trees push the margins the wrong way",
                "xgb_grow takes the gradient, not the pull. What is g for a survivor at p = 0.5?",
                edit("p - y", "y - p"),
            ),
            Mistake(
                "starts_from_log_odds",
                "the margins do not start from 0",
                "This model has no init. A probability of 0.5 is a margin of 0.",
                edit("np.zeros(len(y))", "np.full(len(y), np.log(y.mean() / (1 - y.mean())))"),
                edit("np.zeros(len(y))", "np.full(len(y), 0.5)"),
            ),
            Mistake(
                "never_pruned",
                "the trees are not pruned",
                "Does gamma come in, and is it the pruned tree that you keep? prune_tree hands "
                "back a new one.",
                edit("prune_tree(grown, gamma)", "grown"),
            ),
            Mistake(
                "moved_by_unpruned_tree",
                "the margins move by the tree as it was before pruning",
                "The next round has to mend the model that you are really keeping.",
                edit("trees[-1:]", "[grown]"),
            ),
            Mistake(
                "rate_not_once",
                "the margins feel the learning rate twice, or not at all",
                "Count the places where it is multiplied in. xgb_margin is one of them.",
                edit("+ xgb_margin", "+ learning_rate * xgb_margin"),
                edit('learning_rate, "trees": trees[-1:]', '1.0, "trees": trees[-1:]'),
            ),
            Mistake(
                "trees_added_again",
                "the margins are not the sum of the trees so far",
                "Either add the newest tree to the margins, or work them out afresh from all the "
                "trees. Which of the two does your loop do?",
                edit("trees[-1:]", "trees"),
                edit("margins + xgb_margin", "xgb_margin"),
            ),
            Mistake(
                "margins_never_move",
                "every tree is the same as the first",
                "Are the margins, p, g and h all renewed in each round?",
                edit("margins = margins +", "_ = margins +"),
            ),
            Mistake(
                "hessian_ignored",
                "every row gets an h of 1",
                "That is squared loss's. Under log loss h depends on p.",
                edit("p * (1 - p)", "np.ones(len(y))"),
            ),
        ],
    ),
]
