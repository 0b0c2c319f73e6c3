"""Checks for growing a tree, and for predicting with it."""

from collections.abc import Iterator

import numpy as np

from boostlab.authoring import (
    Case,
    Exercise,
    Mistake,
    Part,
    Rng,
    Version,
    body,
    edit,
)
from boostlab.authoring.inputs import features
from boostlab.authoring.regression_inputs import (
    FOUR_POINTS,
    TEN_POINTS,
    random_tree,
    regression_data,
    targets,
)
from boostlab.authoring.split_ties import tied_partitions
from boostlab.student.checks.views.trees import tree_values_and_cuts

from .checks_split_inputs import exclusive_or, one_best_split


def stump_cases(rng: Rng) -> Iterator[Case]:
    yield Case(*TEN_POINTS, 1, label="the ten points")
    for n, d, dim in [(6, 1, 0), (7, 2, 1), (9, 3, 2), (12, 3, 0)]:
        yield Case(*one_best_split(rng, n, d, dim).arguments, 1)
    x, y = np.arange(6.0)[:, None] / 4000, np.array([2.0, 2, 3, 9, 8, 2])  # close, and repeated
    yield Case(x, y + rng.integers(9), 1)
    for n, d in [(5, 1), (6, 2)]:
        yield Case(*regression_data(rng, n, d), 0)


def deeper_cases(rng: Rng) -> Iterator[Case]:
    yield Case(*FOUR_POINTS, 2, label="the four points")
    yield Case(*TEN_POINTS, 2, label="the ten points")
    for n, d, depth in [(8, 1, 3), (12, 2, 2), (16, 4, 3), (5, 2, 9)]:
        yield Case(*regression_data(rng, n, d), depth)
    x = rng.permutation(8)  # each split peels off one point, so the tree uses all of its depth
    yield Case(x[:, None] - 3.0, 4.0**x, 6)
    for d in (1, 2):  # rows that no split can part, with different targets
        yield Case(np.repeat(features(rng, 2, d), [3, 2], axis=0), targets(rng, 5), 3)
    yield Case(*exclusive_or(rng), 2)
    x = rng.permutation(10)  # one split that leaves no error
    yield Case(x[:, None] - 4.0, np.where(x < 5, 1.0, 6.0), 2)
    for scale in (1e10, 1e-4):
        X, y = regression_data(rng, 6, 1)
        yield Case(X, np.round(y * scale, 6 if scale < 1 else 0), 1, loose=True)
    yield Case(features(rng, 4, 2), np.full(4, -1.5), 1, loose=True)
    X = features(rng, 6, 1)
    yield Case(X, np.where(X[:, 0] > np.median(X), 2.5, 0.0), 2, loose=True)


def thresholds(tree: dict) -> list[float]:
    if "value" in tree:
        return []
    return [tree["thresh"], *thresholds(tree["left"]), *thresholds(tree["right"])]


def rows_between_cuts(rng: Rng, n: int, d: int) -> np.ndarray:
    return np.round(features(rng, n, d) + 0.005, 3)


def prediction_cases(rng: Rng) -> Iterator[Case]:
    for n, d, depth in [(4, 1, 1), (5, 2, 1), (8, 3, 1), (6, 2, 2), (12, 4, 3)]:
        yield Case(random_tree(rng, d, depth), rows_between_cuts(rng, n, d))
    for d, depth in [(1, 1), (2, 2), (1, 3)]:
        tree = random_tree(rng, d, depth)
        yield Case(tree, np.tile(rng.permutation([-9.0, 9, *thresholds(tree)])[:, None], d))
    chain: dict = {"value": 0.0}  # lopsided and deep, with a threshold and a leaf of 0
    for thresh, value in enumerate(targets(rng, 7)):
        chain = {"dim": 1, "thresh": float(thresh), "left": chain, "right": {"value": value}}
    yield Case(chain, np.column_stack([np.full(8, 9.0), rng.permutation(8) - 0.5]))
    for n, d in [(3, 2), (2, 1)]:
        yield Case(random_tree(rng, d, 0), features(rng, n, d), loose=True)
    yield Case(random_tree(rng, 3, 2), rows_between_cuts(rng, 1, 3), loose=True)
    # Nothing here survives rounding or a tolerance, and one row comes twice.
    low, high = ({"value": float(value)} for value in targets(rng, 2, 5e-4, 1))
    close = np.array([[3.00002], [3.00001], [3.0], [3.00002]])
    yield Case({"dim": 0, "thresh": 3.00001, "left": low, "right": high}, close)


LEFT_CALL, RIGHT_CALL = "y[left], max_depth - 1", "y[~left], max_depth - 1"
STOP = "best_split(X, y) if max_depth > 0 else None"
SHARED_COUNTER = """
def grow(X, y):
    nonlocal max_depth
    split = best_split(X, y) if max_depth > 0 else None
    if split is None:
        return {"value": y.mean()}
    max_depth -= 1
    dim, thresh, _ = split
    left = X[:, dim] <= thresh
    branches = {"left": grow(X[left], y[left]), "right": grow(X[~left], y[~left])}
    return {"dim": dim, "thresh": thresh} | branches
return grow(X, y)
"""


WHILE_NOT_A_LEAF = 'while "value" not in node:'


def walk(
    start: str, steps: str = WHILE_NOT_A_LEAF, asked: str = "node", feature: str = "node"
) -> Version:
    """Return a `predict_tree` that walks each row down, with this line at the head of its loop."""
    return body(
        f"""
        found, node = [], tree
        for row in X:
            node = {start}
            {steps}
                node = node["left" if row[{feature}["dim"]] <= {asked}["thresh"] else "right"]
            found.append(node["value"])
        return found
        """
    )


BUILD_TREE = Exercise(
    "build_tree",
    [
        Part(stump_cases, "depths 0 and 1, the ten points, up to three features", "stumps"),
        Part(
            deeper_cases,
            "depths 2 to 9, lopsided trees, identical rows, equal targets",
            "deeper trees",
        ),
    ],
    view=tree_values_and_cuts,
    nodes=True,
    ties={"best_split": tied_partitions},
    hints=[
        "Use the plan of count_leaves. First deal with the two cases in which the tree is a leaf.",
        "Otherwise, work out which rows go left. An array of True and False picks rows out of X "
        "just as it picks entries out of y.",
        "Trust build_tree to grow each branch from that side's rows and targets. What must be "
        "different about the depth that you hand it, so that the calls come to an end?",
    ],
    mistakes=[
        Mistake(
            "one_level_too_deep",
            "the tree is one level too deep",
            "With a max_depth of 0, how many questions may the tree ask?",
            edit("max_depth > 0", "max_depth >= 0"),
        ),
        Mistake(
            "one_level_too_shallow",
            "the tree is one level too shallow",
            "Depth counts questions, not rows of boxes. "
            "A tree of depth 1 is a stump, with two leaves.",
            edit("max_depth > 0", "max_depth > 1"),
        ),
        Mistake(
            "depth_never_falls",
            "the tree grows until it runs out of points, whatever max_depth is",
            "A node uses up one question. How many are left for its branches?",
            edit(LEFT_CALL, "y[left], max_depth", RIGHT_CALL, "y[~left], max_depth"),
            edit(STOP, "best_split(X, y)"),
        ),
        Mistake(
            "none_not_handled",
            "it fails when a node's rows cannot be split",
            "What does best_split return for one row, or for identical rows? What should the "
            "tree be then?",
            *(
                edit(STOP, f"tuple(best_split(X, y)) if max_depth > 0 and {guard} else None")
                for guard in ("True", "len(y) > 1")
            ),
            any_failure=True,
        ),
        Mistake(
            "shared_depth_counter",
            "the two branches do not get the same depth",
            "Each branch has one question fewer than its parent, whatever the other branch asks. "
            "Print the depth that each of your two calls gets.",
            body(SHARED_COUNTER),
            edit(RIGHT_CALL, "y[~left], max_depth - 2"),
            edit(RIGHT_CALL, "y[~left], max_depth"),
            edit(LEFT_CALL, "y[left], max_depth"),
        ),
        Mistake(
            "branches_get_all_rows",
            "the branches are grown from all the points, not from their own side",
            "Then both branches are the same tree. Which rows of X and y belong to each?",
            edit("X[left], y[left]", "X, y", "X[~left], y[~left]", "X, y"),
        ),
        Mistake(
            "children_swapped",
            "the left and right branches are swapped",
            "Which branch is for the points whose feature is at most the threshold?",
            edit("<= thresh", "> thresh"),
        ),
        Mistake(
            "leaf_is_median",
            "a leaf holds the median of its targets",
            "Which single number has the least squared error? See the first table of this lesson.",
            edit("y.mean()", "np.median(y)"),
        ),
        Mistake(
            "leaf_is_sum",
            "a leaf holds the sum of its targets",
            "A leaf's value is its prediction for each one of its points. What should the targets "
            "1 and 3 give?",
            edit("y.mean()", "y.sum()"),
        ),
        Mistake(
            "stops_at_depth_one",
            "it stops when max_depth is 1, not when it is 0",
            "So each tree is one level too shallow, except that a max_depth of 0 never stops. "
            "How many questions may a tree of depth 1 ask?",
            edit("max_depth > 0", "max_depth != 1"),
        ),
        Mistake(
            "stops_without_gain",
            "it makes a leaf when the best split gains little or nothing",
            "A split that gains nothing now can prepare a good one below it, and small "
            "targets make small gains. Only the depth, or having nothing to try, ends a "
            "branch.",
            *(
                edit(
                    "if split is None", f"if split is None or len(y) * y.var() - split[2] < {gain}"
                )
                for gain in (1e-9, 1e-4, 1e-2, 1)
            ),
        ),
        Mistake(
            "stops_when_targets_close",
            "it makes a leaf when a node's targets are close together",
            "Some books stop below a fixed error. But what is small depends on the targets' unit, "
            "and this exercise has no such rule.",
            *(
                edit("max_depth > 0", f"max_depth > 0 and y.var() > {least}")
                for least in (1e-4, 0.1)
            ),
        ),
        Mistake(
            "feature_used_once",
            "a feature that has been asked about is never asked about again",
            "Trees over categories use a feature up. One threshold does not: a branch may cut the "
            "same feature somewhere else.",
            edit(
                "left = X[:, dim] <= thresh",
                "left = X[:, dim] <= thresh; X = X * (np.arange(X.shape[1]) != dim)",
            ),
        ),
        Mistake(
            "stops_at_small_nodes",
            "it makes a leaf of a node that has only a few points",
            "Some books set a least size for a node. Here even two points can still be parted.",
            *(edit("max_depth > 0", f"max_depth > 0 and len(y) > {size}") for size in (2, 3, 4)),
        ),
        Mistake(
            "leaf_not_mean_target",
            "a leaf does not hold the mean of its targets",
            "A leaf's value is one prediction for all of its points. Which array is it the "
            "mean of?",
            edit("y.mean()", "y[0]"),
            edit("y.mean()", "X.mean()"),
            edit("y.mean()", "y.var() * len(y)"),
            edit("y.mean()", "round(y.mean())"),
            edit("y.mean()", "int(y.mean())"),
        ),
        Mistake(
            "both_branches_one_side",
            "both branches are grown from the same side's points",
            "If you copied the line for one branch, did you change every name in it?",
            edit("X[~left], y[~left]", "X[left], y[left]"),
        ),
        Mistake(
            "feature_zero_is_no_split",
            "it takes a split on feature 0 for no split at all",
            "Feature 0 is a feature like any other. How do you test for no split? In an `if`, the "
            "number 0 counts as False.",
            edit("if split is None", "if split is None or not split[0]"),
        ),
        Mistake(
            "rows_parted_wrongly",
            "the rows are parted by something else than the split's own feature",
            "The node asks about column `dim` of X. Is that what you compare with the threshold?",
            edit("X[:, dim] <=", "X[:, 0] <="),
            edit("X[:, dim] <=", "y <="),
        ),
        Mistake(
            "perfect_split_dropped",
            "it makes a leaf when the best split leaves no error",
            "The third item of a split is the error that is left after it. If that is 0, it "
            "is the best split there could be.",
            edit("if split is None", "if split is None or split[2] < 1e-12"),
        ),
    ],
)

PREDICT_TREE = Exercise(
    "predict_tree",
    [Part(prediction_cases, "depths 0 to 7, up to four features, rows on a threshold")],
    hints=[
        "Solve it for one row first. Then do that for each row, and collect the results.",
        "Keep a variable for the node that you have reached. While it is not a leaf, answer its "
        "question and move to one of its branches. count_leaves shows how to recognise a leaf.",
    ],
    mistakes=[
        Mistake(
            "on_threshold_goes_right",
            "a row exactly on a threshold goes right",
            "Try 3.5 with the tree by_hand. Does 'at most' include equality?",
            edit("<=", "<"),
        ),
        Mistake(
            "branches_swapped",
            "rows go down the wrong branch",
            "In the drawing of the tree, which way does 'yes' lead?",
            edit("<=", ">"),
            edit("<=", ">="),
        ),
        Mistake(
            "integer_output",
            "the predictions lose their decimals",
            "Does `int`, or an array made of whole numbers, cut off the fractions? If you fill an "
            "array, print its dtype.",
            edit("np.empty(len(X))", "np.empty(len(X), int)"),
            edit('float(tree["value"])', 'int(tree["value"])'),
        ),
        Mistake(
            "root_leaf_fails",
            "it fails when the whole tree is one leaf",
            "A tree of depth 0 has no question to ask, and every row still needs a prediction. "
            "Do you test for a leaf before the first step?",
            walk('tree if "dim" in tree else None'),
            any_failure=True,
        ),
        Mistake(
            "fixed_number_of_steps",
            "it only follows the first question or two",
            "A branch is a whole tree, which may ask more questions. How do you know when a row "
            "has arrived?",
            walk("tree", 'if "value" not in node:'),
            walk("tree", "for _ in range(1):"),
            walk("tree", 'for _ in (_ for _ in range(2) if "value" not in node):'),
        ),
        Mistake(
            "never_back_to_root",
            "every row gets the first row's prediction",
            "Does each row start again at the root, or at the leaf where the last one ended? And "
            "is it that row's own values that you compare?",
            walk("node"),
        ),
        Mistake(
            "root_threshold_reused",
            "every question uses the root's threshold",
            "Each node has its own. Do you read it from the node that you have reached?",
            walk("tree", asked="tree"),
        ),
        Mistake(
            "root_feature_reused",
            "every question is put to the root's feature",
            "Each node has its own. Do you read it from the node that you have reached?",
            walk("tree", feature="tree"),
        ),
        Mistake(
            "dim_ignored",
            "every question is put to the first feature",
            "Each node says which feature it asks about.",
            edit('tree["dim"]', "0"),
        ),
        Mistake(
            "rows_reordered",
            "the predictions come out in the order of the leaves, not of the rows",
            "Each result has to go back to its own row's place. Joining the left results to the "
            "right ones, or collecting them leaf by leaf, loses track of that.",
            edit("return prediction", "return np.append(prediction[left], prediction[~left])"),
        ),
        Mistake(
            "one_branch_only",
            "every row goes down the same branch",
            "Can your comparison send a row either way? And do its two outcomes lead to different "
            "branches?",
            edit('tree["right"]', 'tree["left"]'),
            edit('tree["left"]', 'tree["right"]'),
        ),
    ],
)
