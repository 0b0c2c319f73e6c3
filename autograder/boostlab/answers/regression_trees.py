"""Written by `boostlab build` from lessons/04_regression_trees. Edit that."""

import numpy as np


def split_sse(column: np.ndarray, y: np.ndarray, thresh: float) -> float:
    """Return the sum of squared errors when each side of the cut predicts its own mean of y.

    Points whose value in `column` is at most `thresh` go left, and the rest go right.
    """
    goes_left = column <= thresh
    total = 0.0
    for side in (y[goes_left], y[~goes_left]):
        misses = side - side.mean()
        total += float(misses @ misses)
    return total


def best_split(X: np.ndarray, y: np.ndarray) -> tuple[int, float, float] | None:
    """Return (dim, thresh, sse) for the split with the lowest SSE, or None if no feature varies.

    A feature's thresholds are the midpoints between its neighbouring distinct values.
    """
    # A loop over split_sse is a full answer. Later lessons grow thousands of trees with this
    # version, so it scores every cut at once: row k of each table is the cut after k + 1 points.
    order = np.argsort(X, axis=0)
    values = X[order, np.arange(X.shape[1])]
    can_cut = values[:-1] < values[1:]
    if not can_cut.any():
        return None
    deviations = y - y.mean()  # they sum to 0, so the right side's sum is minus the left side's
    squares = deviations[order[:-1]].cumsum(axis=0) ** 2  # of the left side's sum
    n_left = np.arange(1, len(y))[:, None]
    saved = np.where(can_cut, squares / n_left + squares / (len(y) - n_left), -np.inf)
    is_best = saved >= saved.max() - 1e-10 * (deviations @ deviations)  # allows for rounding
    dim, k = divmod(int(is_best.T.argmax()), len(y) - 1)  # the first feature, then the lowest threshold
    thresh = float(values[k, dim] + values[k + 1, dim]) / 2
    return dim, thresh, split_sse(X[:, dim], y, thresh)


def build_tree(X: np.ndarray, y: np.ndarray, max_depth: int) -> dict:
    """Return a tree of best splits, at most `max_depth` questions deep.

    A leaf is {"value": ...}. Any other node is {"dim": ..., "thresh": ..., "left": ...,
    "right": ...}, where "left" is the tree for the points whose feature is at most the threshold.
    """
    y = np.asarray(y)  # later lessons may pass a list
    split = best_split(X, y) if max_depth > 0 else None
    if split is None:
        return {"value": float(y.mean())}
    dim, thresh, _ = split
    left = X[:, dim] <= thresh
    return {
        "dim": dim,
        "thresh": thresh,
        "left": build_tree(X[left], y[left], max_depth - 1),
        "right": build_tree(X[~left], y[~left], max_depth - 1),
    }


def predict_tree(tree: dict, X: np.ndarray) -> np.ndarray:
    """Return the value of the leaf that each row of X reaches, shape (n,).

    A row whose feature is at most a node's threshold goes left.
    """
    if "value" in tree:
        return np.full(len(X), float(tree["value"]))
    left = X[:, tree["dim"]] <= tree["thresh"]
    prediction = np.empty(len(X))
    prediction[left] = predict_tree(tree["left"], X[left])
    prediction[~left] = predict_tree(tree["right"], X[~left])
    return prediction
