"""Inputs for the checks of lesson 5."""

from collections.abc import Iterator

import numpy as np

from boostlab.answers.residuals import fit_residual_trees
from boostlab.authoring import Case, Rng
from boostlab.authoring.inputs import features
from boostlab.authoring.regression_inputs import (
    CANCELLING,
    FOUR_POINTS,
    TEN_POINTS,
    random_tree,
    regression_data,
    targets,
)


def rounded(tree: dict) -> dict:
    """Drop the rounding error from the leaves, which would fill a message."""
    if "value" in tree:
        return {"value": round(tree["value"], 9) + 0.0}
    return tree | {side: rounded(tree[side]) for side in ("left", "right")}


FOUR_TREES = [rounded(tree) for tree in fit_residual_trees(*TEN_POINTS, 4, 2)]


def step_cases(rng: Rng) -> Iterator[Case]:
    after_one, after_two = np.array([4.0, 4, 4, 16]), {"the new prediction": [2, 2, 6, 18]}
    yield Case(*FOUR_POINTS, after_one, 1, label="the four points", printed=after_two)
    for n, d, depth, shift in [(5, 1, 1, 3), (8, 2, 2, -20), (8, 3, 3, 3)]:
        yield Case(*regression_data(rng, n, d, shift), targets(rng, n, shift=shift), depth)
    yield Case(*regression_data(rng, 9, 3, 500), np.zeros(9), 1, loose=True)
    X, y = regression_data(rng, 4, 1)
    yield Case(X, np.round(y / 700, 8), np.round(targets(rng, 4) / 700, 8), 1, loose=True)
    yield Case(X[:2], y[:2], y[:2], 1, label="a prediction that is already perfect", loose=True)
    yield Case(np.arange(5.0)[:, None], CANCELLING, CANCELLING * [0, 1, 0.5, -1, 2], 1, loose=True)


def two_tree_cases(rng: Rng) -> Iterator[Case]:
    yield Case(*FOUR_POINTS, 2, 1, label="the four points")
    for n, d, n_trees, depth in [(5, 1, 1, 1), (9, 2, 1, 2), (7, 2, 2, 1), (11, 3, 2, 3)]:
        yield Case(*regression_data(rng, n, d, shift=10), n_trees, depth)
    yield Case(*regression_data(rng, 6, 1, shift=-500), 2, 1)


def many_tree_cases(rng: Rng) -> Iterator[Case]:
    yield Case(*FOUR_POINTS, 3, 1, label="the four points")
    yield Case(*TEN_POINTS, 4, 2, label="the ten points")
    yield Case(*TEN_POINTS, 6, 1, label="the ten points")
    for n, d, n_trees, depth in [(12, 3, 3, 2), (10, 2, 12, 1)]:
        yield Case(*regression_data(rng, n, d), n_trees, depth)
    X = features(rng, 5, 1)  # the first stump leaves nothing over
    yield Case(X, np.where(X[:, 0] > np.median(X), 4.0, -1.0), 3, 1, loose=True)
    yield Case(features(rng, 1, 1), np.array([2.5]), 2, 1, loose=True)  # every tree is a leaf
    X, y = regression_data(rng, 6, 1)
    yield Case(X, np.round(y / 1000, 5), 3, 1, loose=True)


def trees_and_rows(rng: Rng) -> Iterator[tuple[list[dict], np.ndarray]]:
    """Yield fewer trees than rows, as many, and more."""
    for n_trees, depth, n, d in [(2, 1, 3, 1), (3, 1, 3, 2), (4, 2, 7, 3), (11, 1, 5, 2)]:
        yield [random_tree(rng, d, depth) for _ in range(n_trees)], features(rng, n, d)
    yield [random_tree(rng, 2, depth) for depth in (0, 2, 1)], features(rng, 6, 2)


def awkward_trees(rng: Rng) -> tuple[list[dict], np.ndarray, np.ndarray]:
    """Return trees that repeat, or say nothing, little or much, and points that the first fits.

    One point is on the stump's threshold, and the other is just above it.
    """
    cut, *y = rng.uniform(-2, 2, 3).round(6).tolist()
    stump = {"dim": 0, "thresh": cut, "left": {"value": y[0]}, "right": {"value": y[1]}}
    trees = [stump, {"value": 0.0}, stump, {"value": 0.004}, {"value": -150.0}]
    return trees, np.array([[cut], [cut + 1e-9]]).round(9), np.array(y)


def sum_cases(rng: Rng) -> Iterator[Case]:
    printed = [5.56, 5.7, 5.91, 6.4, 6.9, 6.9, 8.95, 8.76666667, 8.99166667, 8.99166667]
    yield Case(FOUR_TREES, TEN_POINTS[0], label="the ten points' four trees", printed=printed)
    for trees, X in trees_and_rows(rng):
        yield Case(trees, X)
    yield Case(*awkward_trees(rng)[:2])
    yield Case([random_tree(rng, 2, 1)], features(rng, 1, 2), loose=True)


def error_cases(rng: Rng) -> Iterator[Case]:
    printed = [0.02983167, 0.01049833, 0.00649667, 0.00429167]
    yield Case(FOUR_TREES, *TEN_POINTS, label="the ten points' four trees", printed=printed)
    for trees, X in trees_and_rows(rng):
        yield Case(trees, X, targets(rng, len(X)))
    yield Case(*awkward_trees(rng))
    yield Case([random_tree(rng, 2, 1)], *regression_data(rng, 1, 2), loose=True)
    yield Case([random_tree(rng, 1, 1)], CANCELLING[:, None], CANCELLING, loose=True)
