"""The loop over histogram trees, as students might write it."""

import math

import numpy as np

from boostlab.answers.fast_boosting import bin_edges, bin_features, grow_tree
from boostlab.answers.gradients import sigmoid
from boostlab.answers.regression_trees import predict_tree
from boostlab.authoring.samples import right, wrong

from .samples_histograms import counted_in_loops


def slopes(y, F, loss):
    if loss == "squared":
        return y - F, np.ones_like(F)
    p = (1 + np.tanh(F / 2)) / 2
    return y - p, p - p**2


def boost(
    X,
    y,
    n_trees,
    rate,
    depth,
    n_bins=256,
    lam=1.0,
    loss="squared",
    *,
    pace=None,
    of=slopes,
    **start,
):
    init = y.mean() if loss == "squared" else math.log(sum(y == 1) / sum(y == 0))
    init = start.get("init", init)
    edges, F, trees = bin_edges(X, n_bins), np.zeros(len(y)) + start.get("F", init), []
    while len(trees) < n_trees:
        tree, values = grow_tree(bin_features(X, edges), edges, *of(y, F, loss), depth, lam)
        F += (rate if pace is None else pace) * values
        trees += [tree]
    return {"trees": trees, "init": init, "learning_rate": rate}


@right("fast_gbdt")
def with_a_helper(*arguments):
    return boost(*arguments)


@right("fast_gbdt")
def with_extra_keys(*arguments):
    model = boost(*arguments)
    print("grew", len(model["trees"]))
    return model | {"trees": tuple(model["trees"]), "library": "mine"}


@right("fast_gbdt")
def predicting_afresh(X, y, n_trees, rate, depth, n_bins=256, lam=1.0, loss="squared"):
    edges, trees = bin_edges(X, n_bins), []
    bins = counted_in_loops(X, edges)
    init = np.mean(y) if loss != "log" else 2 * np.arctanh(2 * np.mean(y) - 1)
    for _ in range(n_trees):
        F = init + rate * sum((predict_tree(tree, X) for tree in trees), np.zeros(len(y)))
        trees.append(grow_tree(bins, edges, *slopes(y, F, loss), depth, lam)[0])
    return {"init": init, "learning_rate": rate, "trees": trees}


@right("fast_gbdt")
def point_by_point(*arguments):
    def of(y, F, loss):
        if loss == "squared":
            return np.array([a - b for a, b in zip(y, F, strict=True)]), np.array([1] * len(y))
        r = np.array([a - math.exp(b) / (1 + math.exp(b)) for a, b in zip(y, F, strict=True)])
        return r, abs(r) * (1 - abs(r))

    return boost(*arguments, of=of)


@wrong("fast_gbdt", "rate_not_used")
def full_steps(*arguments):
    return boost(*arguments, pace=1)


@wrong("fast_gbdt", "scores_never_move")
def standing_still(*arguments):
    return boost(*arguments, pace=0)


@wrong("fast_gbdt", "gradient_for_pull")
def uphill(*arguments):
    return boost(*arguments, of=lambda *at: (-slopes(*at)[0], slopes(*at)[1]))


@wrong("fast_gbdt", "setting_not_passed")
def usual_lambda(X, y, n_trees, rate, depth, n_bins=256, lam=1.0, loss="squared"):
    return boost(X, y, n_trees, rate, depth, n_bins, loss=loss)


@wrong("fast_gbdt", "scores_start_at_zero")
def init_only_stored(*arguments):
    return boost(*arguments, F=0)


@wrong("fast_gbdt", "starts_from_probability")
def always_the_mean(X, y, *settings):
    return boost(X, y, *settings, init=y.mean())


@wrong("fast_gbdt", "curvature_ignored")
def first_order(*arguments):
    return boost(*arguments, of=lambda y, F, loss: (slopes(y, F, loss)[0], np.ones(len(y))))


@wrong("fast_gbdt")
def loss_guessed_from_y(X, y, n_trees, rate, depth, n_bins=256, lam=1.0, loss="squared"):
    loss = "log" if set(y) == {0, 1} else "squared"
    return boost(X, y, n_trees, rate, depth, n_bins, lam, loss)


@wrong("fast_gbdt", "curvature_from_labels")
def label_in_the_curvature(
    X, y, n_trees, learning_rate, max_depth, n_bins=256, lam=1.0, loss="squared"
):
    edges = bin_edges(X, n_bins)
    bins, is_log = bin_features(X, edges), loss == "log"
    init = np.log(y.sum() / (1 - y).sum()) if is_log else y.mean()
    F, trees = np.full(len(y), init), []
    for _ in range(n_trees):
        p = sigmoid(F) if is_log else F
        c = y - y * p if is_log else np.ones(len(y))
        tree, step = grow_tree(bins, edges, y - p, c, max_depth, lam)
        trees.append(tree)
        F = F + learning_rate * step
    return {"init": init, "learning_rate": learning_rate, "trees": trees}


@wrong("fast_gbdt", "earlier_trees_dropped")
def always_from_the_start(
    X, y, n_trees, learning_rate, max_depth, n_bins=256, lam=1.0, loss="squared"
):
    edges = bin_edges(X, n_bins)
    bins, is_log = bin_features(X, edges), loss == "log"
    init = np.log(y.sum() / (1 - y).sum()) if is_log else y.mean()
    F, trees = np.full(len(y), init), []
    for _ in range(n_trees):
        p = sigmoid(F) if is_log else F
        c = p - p * p if is_log else np.ones(len(y))
        tree, step = grow_tree(bins, edges, y - p, c, max_depth, lam)
        trees.append(tree)
        F = init + learning_rate * step
    return {"init": init, "learning_rate": learning_rate, "trees": trees}


@wrong("fast_gbdt", "squared_curvature_wrong")
def curvature_of_two(X, y, n_trees, learning_rate, max_depth, n_bins=256, lam=1.0, loss="squared"):
    edges = bin_edges(X, n_bins)
    bins, is_log = bin_features(X, edges), loss == "log"
    init = np.log(y.sum() / (1 - y).sum()) if is_log else y.mean()
    F, trees = np.full(len(y), init), []
    for _ in range(n_trees):
        p = sigmoid(F) if is_log else F
        c = p - p * p if is_log else np.full(len(y), 2.0)
        tree, step = grow_tree(bins, edges, y - p, c, max_depth, lam)
        trees.append(tree)
        F = F + learning_rate * step
    return {"init": init, "learning_rate": learning_rate, "trees": trees}


@wrong("fast_gbdt", "stepped_along_pulls")
def moves_by_the_pulls(
    X, y, n_trees, learning_rate, max_depth, n_bins=256, lam=1.0, loss="squared"
):
    edges = bin_edges(X, n_bins)
    bins, is_log = bin_features(X, edges), loss == "log"
    init = np.log(y.sum() / (1 - y).sum()) if is_log else y.mean()
    F, trees = np.full(len(y), init), []
    for _ in range(n_trees):
        p = sigmoid(F) if is_log else F
        c = p - p * p if is_log else np.ones(len(y))
        tree, _ = grow_tree(bins, edges, y - p, c, max_depth, lam)
        trees.append(tree)
        F = F + learning_rate * (y - p)
    return {"init": init, "learning_rate": learning_rate, "trees": trees}


@wrong("fast_gbdt", "init_not_log_odds")
def log_of_the_share(X, y, n_trees, learning_rate, max_depth, n_bins=256, lam=1.0, loss="squared"):
    edges = bin_edges(X, n_bins)
    bins, is_log = bin_features(X, edges), loss == "log"
    init = np.log(y.mean()) if is_log else y.mean()
    F, trees = np.full(len(y), init), []
    for _ in range(n_trees):
        p = sigmoid(F) if is_log else F
        c = p - p * p if is_log else np.ones(len(y))
        tree, step = grow_tree(bins, edges, y - p, c, max_depth, lam)
        trees.append(tree)
        F = F + learning_rate * step
    return {"init": init, "learning_rate": learning_rate, "trees": trees}


@wrong("fast_gbdt", "pull_and_curvature_swapped")
def curvatures_first(X, y, n_trees, learning_rate, max_depth, n_bins=256, lam=1.0, loss="squared"):
    edges = bin_edges(X, n_bins)
    bins, is_log = bin_features(X, edges), loss == "log"
    init = np.log(y.sum() / (1 - y).sum()) if is_log else y.mean()
    F, trees = np.full(len(y), init), []
    for _ in range(n_trees):
        p = sigmoid(F) if is_log else F
        c = p - p * p if is_log else np.ones(len(y))
        tree, step = grow_tree(bins, edges, c, y - p, max_depth, lam)
        trees.append(tree)
        F = F + learning_rate * step
    return {"init": init, "learning_rate": learning_rate, "trees": trees}


@wrong("fast_gbdt", "curvature_from_scores")
def curvature_of_the_scores(
    X, y, n_trees, learning_rate, max_depth, n_bins=256, lam=1.0, loss="squared"
):
    edges = bin_edges(X, n_bins)
    bins, is_log = bin_features(X, edges), loss == "log"
    init = np.log(y.sum() / (1 - y).sum()) if is_log else y.mean()
    F, trees = np.full(len(y), init), []
    for _ in range(n_trees):
        p = sigmoid(F) if is_log else F
        c = F - F * F if is_log else np.ones(len(y))
        tree, step = grow_tree(bins, edges, y - p, c, max_depth, lam)
        trees.append(tree)
        F = F + learning_rate * step
    return {"init": init, "learning_rate": learning_rate, "trees": trees}


def with_other_rounds(change):
    """Return a fast_gbdt whose rounds use `change(y, r, c, first c)`, and end if that is None."""

    def fit(X, y, n_trees, rate, depth, n_bins=256, lam=1.0, loss="squared"):
        edges, trees, curvatures = bin_edges(X, n_bins), [], []
        init = math.log(sum(y) / sum(1 - y)) if loss == "log" else y.mean()
        F = np.full(len(y), init)
        for _ in range(n_trees):
            p = sigmoid(F) if loss == "log" else F
            curvatures.append(p * (1 - p) if loss == "log" else np.ones(len(y)))
            if (changed := change(y, y - p, curvatures[-1], curvatures[0])) is None:
                break
            tree, step = grow_tree(bin_features(X, edges), edges, *changed, depth, lam)
            trees.append(tree)
            F = F + rate * step
        return {"init": init, "learning_rate": rate, "trees": trees}

    return fit


wrong("fast_gbdt", "targets_for_pulls")(with_other_rounds(lambda y, r, c, first: (y, c)))
wrong("fast_gbdt", "curvature_not_renewed")(with_other_rounds(lambda y, r, c, first: (r, first)))
wrong("fast_gbdt", "half_left_out")(
    with_other_rounds(lambda y, r, c, first: (2 * r, 2 * c) if c[0] == 1 else (r, c))
)
wrong("fast_gbdt", "stops_early")(
    with_other_rounds(lambda y, r, c, first: (r, c) if r @ r > 1e-8 else None)
)


@wrong("fast_gbdt", "leaves_shrunk")
def pulls_shrunk_first(X, y, n_trees, rate, *rest):
    fit = with_other_rounds(lambda y, r, c, first: (rate * r, c))
    return fit(X, y, n_trees, 1.0, *rest) | {"learning_rate": rate}


@wrong("fast_gbdt", "squared_rounds_for_log_loss")
def loss_never_read(X, y, n_trees, rate, depth, n_bins=256, lam=1.0, loss="squared"):
    return boost(X, y, n_trees, rate, depth, n_bins, lam, "squared")
