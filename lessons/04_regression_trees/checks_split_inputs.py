"""The inputs on which one cut is scored, and the best one found."""

from collections.abc import Iterator

import numpy as np

from boostlab.answers.regression_trees import best_split
from boostlab.authoring import (
    Case,
    Rng,
)
from boostlab.authoring.inputs import features
from boostlab.authoring.regression_inputs import (
    TEN_POINTS,
    regression_data,
    targets,
)
from boostlab.authoring.split_ties import tied_splits


def sse_cases(rng: Rng) -> Iterator[Case]:
    X, y = TEN_POINTS
    yield Case(X[:, 0], y, 6.5, label="the ten points", printed=1.930008, printed_within=5e-7)
    for n, on_left, scale, shift in [
        (5, 2, 5, 0),
        (5, 1, 5, 0),
        (6, 5, 5, -20),
        (7, 3, 5000, 0),
        (8, 5, 0.5, 100),
        (20, 7, 5, 0),
    ]:
        column = features(rng, n, 1)[:, 0]
        last = np.sort(column)[on_left - 1]
        yield Case(column, targets(rng, n, scale, shift), round(last + 0.005, 3))
    for n in (5, 6, 9):
        column = rng.permutation(np.arange(n) // 2 - 1.0)
        yield Case(column, targets(rng, n), 0.0)
    # Nothing here survives rounding or a tolerance, and targets recur within and across sides.
    column = np.array([3.00002, 3.0, 3.00001, 3.1, 2.0, 4.0])
    for values, scale in [([9, 1, 1, 9, 2, 4], 1e-3), ([3, 0, -4, 0, 3, -2], 1e7)]:
        yield Case(column, np.round(np.array(values) * scale, 9), 3.00001)


def one_best_split(rng: Rng, n: int, d: int, dim: int, scale: float = 1) -> Case:
    """Return data whose one best split is on this feature, and has two points or more a side."""
    while True:
        X, y = regression_data(rng, n, d)
        split, *others = tied_splits(best_split(X, y), X, y)
        if split and not others and split[0] == dim and 2 <= np.sum(X[:, dim] < split[1]) <= n - 2:
            return Case(np.round(X * scale, 9), np.round(y * scale, 9))


def one_feature_cases(rng: Rng) -> Iterator[Case]:
    printed = {"thresh": 6.5, "sse": 1.930008}
    yield Case(*TEN_POINTS, label="the ten points", printed=printed, printed_within=5e-7)
    for n, scale in [(5, 1), (7, 1), (8, 10_000), (9, 0.01), (24, 1)]:
        yield one_best_split(rng, n, 1, 0, scale)
    for scale in (1e10, 1e-3):  # past any fixed "best so far", and below any fixed least gain
        X, y = one_best_split(rng, 6, 1, 0).arguments
        yield Case(X, np.round(y * scale, 5 if scale < 1 else 0), loose=True)
    for end in (np.argmin, np.argmax):  # the best cut is in the first gap, then in the last
        X, y = features(rng, 6, 1), targets(rng, 6, shift=100)
        y[end(X)] = 130.0
        yield Case(X, y)
    yield Case(features(rng, 2, 1), targets(rng, 2), loose=True)
    yield Case(np.arange(5.0)[:, None], np.array([0, 0, 0, 0.002, 0.002]), loose=True)
    close = np.round(10 + 1.7e-5 * np.arange(5.0), 6)  # but different, so there is a cut
    yield Case(close[:, None], np.array([1.0, 2, 1, 8, 9]) + rng.integers(9), loose=True)
    for sliver in (1e-4, -1e-4):  # two cuts that nearly tie
        yield Case(np.arange(4.0)[:, None], np.array([-2, 0, 0, 2 + sliver]) + 1, loose=True)


def repeated_values(rng: Rng, d: int) -> Case:
    """Return data in which the targets jump between two rows that no threshold can part."""
    X = np.full((7, d), 2.0)
    X[:, -1] = np.array([0, 1, 3, 3, 3, 5, 5]) + rng.integers(-9, 9)
    return Case(X, np.round(np.sort(targets(rng, 7, 1)) + np.repeat([0, 20], [4, 3]), 3))


def exclusive_or(rng: Rng) -> tuple[np.ndarray, np.ndarray]:
    """Return four rows on which no single split lowers the squared error."""
    X = rng.permutation(np.array([[0.0, 0], [0, 2], [2, 0], [2, 2]]))
    return X, np.where(X[:, 0] == X[:, 1], rng.integers(1, 9), -rng.integers(1, 9)) * 1.0


def many_feature_cases(rng: Rng) -> Iterator[Case]:
    for n, d, dim in [(6, 2, 0), (7, 2, 1), (9, 3, 1), (10, 3, 0), (7, 8, 7)]:
        yield one_best_split(rng, n, d, dim)
    for d in (1, 2, 3):
        yield repeated_values(rng, d)
    X, y = one_best_split(rng, 8, 2, 1).arguments
    yield Case(np.column_stack([X[:, 0], np.full(8, 3.0), X[:, 1]]), y)
    yield Case(X[:, [1, 0, 1]], y, loose=True)
    yield Case(*exclusive_or(rng))
    yield Case(features(rng, 5, 2), np.append(targets(rng, 4), 90.0), loose=True)
    yield Case(np.tile(features(rng, 1, 2), (3, 1)), targets(rng, 3))
    yield Case(features(rng, 1, 3), targets(rng, 1), loose=True)
    yield Case(np.column_stack([np.ones(4), features(rng, 4, 1)]), np.full(4, 2.0))
