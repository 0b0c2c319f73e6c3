"""Regression data for the checks. Short decimals keep them easy to paste."""

import numpy as np

from boostlab.authoring.inputs import features
from boostlab.authoring.terms import Rng
from boostlab.student import data

TEN_POINTS = data.ten_point_regression()
FOUR_POINTS = np.array([[1.0], [2.0], [3.0], [4.0]]), np.array([1.0, 3.0, 8.0, 16.0])
# A 0, a repeat and a total of 0: code that mistakes one of these for "nothing there" fails.
CANCELLING = np.array([0.0, -1.5, 2.0, -1.5, 1.0])


def targets(rng: Rng, n: int, scale: float = 5.0, shift: float = 0.0) -> np.ndarray:
    """Return numbers of both signs, in no order and all different."""
    return features(rng, n, 1, scale, shift)[:, 0]


def regression_data(rng: Rng, n: int, d: int, shift: float = 3.0) -> tuple[np.ndarray, np.ndarray]:
    """Return `X`, and a noisy `y` that depends on every feature and lies around `shift`."""
    X = features(rng, n, d)
    signal = np.sin(X * rng.uniform(0.4, 0.9, d) + rng.uniform(0, 6, d)).sum(axis=1)
    return X, np.round(shift + 3 * signal + rng.normal(0, 1, n), 2)


def random_tree(rng: Rng, d: int, depth: int) -> dict:
    """Return a full tree whose cuts divide the range of `features` fairly evenly."""

    def grow(lows: np.ndarray, highs: np.ndarray, depth: int) -> dict:
        if depth == 0:
            return {"value": float(targets(rng, 1)[0])}
        dim = int(rng.integers(d))
        thresh = round(float(lows[dim] + rng.uniform(0.3, 0.7) * (highs - lows)[dim]), 1)
        cut = np.arange(d) == dim
        return {
            "dim": dim,
            "thresh": thresh,
            "left": grow(lows, np.where(cut, thresh, highs), depth - 1),
            "right": grow(np.where(cut, thresh, lows), highs, depth - 1),
        }

    return grow(np.full(d, -5.0), np.full(d, 5.0), depth)
