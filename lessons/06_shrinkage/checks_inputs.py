"""Inputs for the checks of lesson 6."""

from collections.abc import Iterator

import numpy as np

from boostlab.answers.shrinkage import gbdt_fit, staged_predict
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
from boostlab.student.checks.compare import one_of


def one_tree_cases(rng: Rng) -> Iterator[Case]:
    yield Case(*FOUR_POINTS, 1, 0.5, 1, label="the four points", printed={"init": 7})
    for n, d, rate, depth, shift in [(5, 1, 0.1, 1, 9), (9, 2, 0.3, 2, -50), (14, 3, 1.0, 3, 500)]:
        yield Case(*regression_data(rng, n, d, shift), 1, rate, depth)
    yield Case(features(rng, 3, 1), targets(rng, 3, scale=5000), 1, 0.5, 1)
    yield Case(CANCELLING[:, None], CANCELLING, 1, 0.5, 1, loose=True)


def many_tree_cases(rng: Rng) -> Iterator[Case]:
    yield Case(*FOUR_POINTS, 2, 0.5, 1, label="the four points")
    yield Case(*TEN_POINTS, 4, 0.1, 3, label="the ten points")
    for n, d, n_trees, rate, depth in [(6, 1, 3, 0.3, 1), (12, 3, 3, 0.7, 2), (9, 2, 14, 0.005, 1)]:
        yield Case(*regression_data(rng, n, d), n_trees, rate, depth)
    X = features(rng, 5, 1)  # the first stump leaves nothing over
    yield Case(X, np.where(X[:, 0] > np.median(X), 4.0, -1.0), 3, 1.0, 1, loose=True)
    yield Case(features(rng, 1, 1), np.array([2.5]), 2, 0.5, 1, loose=True)  # every tree is a leaf


def random_model(
    rng: Rng, n_trees: int, rate: float, d: int, depth: int, shift: float = 10
) -> dict:
    trees = [random_tree(rng, d, depth) for _ in range(n_trees)]
    return {"init": float(targets(rng, 1, shift=shift)[0]), "learning_rate": rate, "trees": trees}


def stage_cases(rng: Rng) -> Iterator[Case]:
    by_hand = [[5.5, 5.5, 5.5, 11.5], [3.75, 3.75, 7.25, 13.25]]
    model = gbdt_fit(*FOUR_POINTS, 2, 0.5, 1)
    yield Case(model, FOUR_POINTS[0], label="the four points", printed=by_hand)
    for n_trees, rate, n, d, depth in [
        (3, 0.1, 3, 2, 1),
        (4, 0.3, 7, 3, 2),
        (3, 1.0, 5, 2, 3),
        (15, 0.02, 4, 2, 1),
    ]:
        yield Case(random_model(rng, n_trees, rate, d, depth), features(rng, n, d))
    for n_trees, n in [(1, 3), (3, 1)]:
        yield Case(random_model(rng, n_trees, 0.2, 2, 1), features(rng, n, 2), loose=True)
    # Trees that repeat or say nothing, many decimals, and points on a threshold and just above it.
    cut, init, left, right = rng.uniform(-2, 0, 4).round(6).tolist()
    stump = {"dim": 0, "thresh": cut, "left": {"value": left}, "right": {"value": -right}}
    trees = [stump, {"value": 0.0}, stump, {"value": -150.0}]
    model = {"init": init, "learning_rate": 0.125, "trees": trees}
    yield Case(model, np.array([[cut], [cut + 1e-9]]).round(9))


def best_at(
    rng: Rng, best: int, n_trees: int, n: int, misleading: str = "", shift: float = 10
) -> Case:
    """Return a run whose best round is clearly this one, though the named measure picks another."""
    while True:
        model, X = random_model(rng, n_trees, 0.5, 2, 1, shift), features(rng, n, 2)
        stages = staged_predict(model, X)
        for y in np.round(stages[best - 1] + rng.normal(0, 1.5, (20, n)), 2):
            mse = np.mean((stages - y) ** 2, axis=1)
            picks = {
                "": -1,
                "absolute error": np.abs(stages - y).mean(axis=1).argmin(),
                "mean miss": np.abs((stages - y).mean(axis=1)).argmin(),
                "variance": (stages - y).var(axis=1).argmin(),
                "first rise": np.argmax(np.diff(mse, append=np.inf) > 0),
            }
            is_clear = np.flatnonzero(mse < mse.min() + 1e-3).tolist() == [best - 1]
            if is_clear and picks[misleading] != best - 1:
                return Case(model, X, y)


def round_cases(rng: Rng) -> Iterator[Case]:
    # With so few possible results, mistakes are told apart only by several stages in each case,
    # and by predictions of both signs.
    yield best_at(rng, 1, 4, 2, shift=-10)
    yield best_at(rng, 5, 5, 3, shift=0)
    for misleading in ("absolute error", "mean miss", "variance", "first rise"):
        for best, n_trees, n, shift in [(3, 5, 5, -10), (4, 7, 4, 0), (5, 6, 6, 10)]:
            yield best_at(rng, best, n_trees, n, misleading, shift)
    yield Case(*best_at(rng, 1, 1, 3).arguments, loose=True)
    # The trees only do harm, yet the answer is never 0.
    model = {"init": 2.0, "learning_rate": 0.5, "trees": [{"value": 1.0}] * 2}
    yield Case(model, features(rng, 3, 1), np.full(3, 2.0), loose=True)
    # A long wait, on a nearly level curve, before the best round comes.
    values = [4.0, -1.0, *[0.0] * 50, 1.0001, -3.0]
    model = {"init": 0.0, "learning_rate": 1.0, "trees": [{"value": value} for value in values]}
    yield Case(model, features(rng, 2, 1), np.array([4.5, 3.6]), loose=True)
    for scale in (1e10, 1e-5):  # past any fixed "best so far", and below any fixed least gain
        trees = [{"value": value * scale} for value in (1.0, 2.0, 4.0)]
        model = {"init": 0.0, "learning_rate": 1.0, "trees": trees}
        yield Case(model, features(rng, 2, 1), np.array([2.0, 5.0]) * scale, loose=True)
    model, X, y = best_at(rng, 2, 3, 4).arguments
    model["trees"].insert(2, {"value": 0.0})
    yield Case(model, X, y, relax=lambda _: one_of(2, 3), loose=True)
