"""Lesson 6, as students might write it."""

import numpy as np

from boostlab.answers.regression_trees import build_tree, predict_tree
from boostlab.answers.shrinkage import gbdt_fit, staged_predict
from boostlab.authoring.samples import right, samples_of, wrong

from . import samples_stages  # noqa: F401 (importing registers them)

regression_trees = samples_of("regression_trees")
row_by_row = regression_trees.row_by_row
slow_and_last_of_ties = regression_trees.slow_and_last_of_ties

HARMLESS = {
    "the exercise promises an array": ["without X = np.asarray(X)"],
    "the total squared error picks the same round as the mean": [
        "mse = np.sum((staged_predict(model, X_val) - y_val) ** 2, axis=1)",
    ],
}


def model_of(init, learning_rate, trees):
    return {"init": init, "learning_rate": learning_rate, "trees": trees}


def grown(X, residuals, n_trees, rate, max_depth):
    trees = []
    for _ in range(n_trees):
        trees.append(build_tree(X, residuals, max_depth))
        residuals = residuals - rate * predict_tree(trees[-1], X)
    return trees


@right("gbdt_fit")
def tracking_residuals(X, y, n_trees, learning_rate, max_depth):
    trees = grown(X, y - y.mean(), n_trees, learning_rate, max_depth)
    return model_of(y.mean(), learning_rate, trees)


@right("gbdt_fit")
def with_other_ties(X, y, n_trees, learning_rate, max_depth):
    def mirrored(tree):
        if "value" in tree:
            return tree
        branches = {side: mirrored(tree[side]) for side in ("left", "right")}
        return tree | branches | {"dim": X.shape[1] - 1 - tree["dim"]}

    init, trees = sum(y) / len(y), []
    left = [target - init for target in y]
    for _ in range(n_trees):
        trees.append(mirrored(build_tree(X[:, ::-1], np.array(left), max_depth)))
        left = [r - learning_rate * s for r, s in zip(left, row_by_row(trees[-1], X), strict=True)]
    return model_of(init, learning_rate, tuple(trees))


@right("gbdt_fit")
def with_a_history(X, y, M, eta, depth):
    model = {"trees": [], "mse": [], "learning_rate": eta, "init": np.average(y)}
    F = np.ones_like(y) * model["init"]
    while len(model["trees"]) < M:
        model["trees"] += [build_tree(X, y - F, depth)]
        F += predict_tree(model["trees"][-1], X) * eta
        model["mse"].append(np.mean((y - F) ** 2))
    return model


@right("gbdt_fit")
def by_its_own_stages(X, y, n_trees, learning_rate, max_depth):
    model = model_of(build_tree(X, y, 0)["value"], learning_rate, [])
    for m in range(n_trees):
        so_far = staged_predict(model, X)[-1] if m else model["init"]
        model["trees"].append(build_tree(X, y - so_far, max_depth))
    return model


@wrong("gbdt_fit", "rate_not_used")
def full_steps(X, y, n_trees, learning_rate, max_depth):
    return gbdt_fit(X, y, n_trees, 1, max_depth) | {"learning_rate": learning_rate}


@wrong("gbdt_fit", "leaves_stored_shrunk")
def fits_shrunk_residuals(X, y, n_trees, learning_rate, max_depth):
    trees = grown(X, learning_rate * (y - y.mean()), n_trees, learning_rate, max_depth)
    return model_of(y.mean(), learning_rate, trees)


@wrong("gbdt_fit", "init_not_subtracted")
def residuals_start_as_y(X, y, n_trees, learning_rate, max_depth):
    return model_of(y.mean(), learning_rate, grown(X, y, n_trees, learning_rate, max_depth))


@wrong("gbdt_fit", "init_is_zero")
def from_zero(X, y, n_trees, learning_rate, max_depth):
    return model_of(0, learning_rate, grown(X, y, n_trees, learning_rate, max_depth))


@wrong("gbdt_fit", "init_is_median")
def from_the_median(X, y, n_trees, learning_rate, max_depth):
    init = np.median(y)
    return model_of(init, learning_rate, grown(X, y - init, n_trees, learning_rate, max_depth))


@wrong("gbdt_fit", "init_is_an_array")
def start_for_each_row(X, y, n_trees, learning_rate, max_depth):
    return gbdt_fit(X, y, n_trees, learning_rate, max_depth) | {"init": [y.mean()] * len(y)}


@wrong("gbdt_fit", "residual_reversed")
def mean_minus_target(X, y, n_trees, learning_rate, max_depth):
    trees = grown(X, y.mean() - y, n_trees, -learning_rate, max_depth)
    return model_of(y.mean(), learning_rate, trees)


@wrong("gbdt_fit", "prediction_not_kept")
def residuals_worked_out_once(X, y, n_trees, learning_rate, max_depth):
    return model_of(y.mean(), learning_rate, [build_tree(X, y - y.mean(), max_depth)] * n_trees)


@wrong("gbdt_fit", "old_prediction_shrunk")
def bracket_round_both(X, y, n_trees, learning_rate, max_depth):
    trees, total = [], y.mean()
    while len(trees) < n_trees:
        trees.append(build_tree(X, y - total, max_depth))
        total = (total + predict_tree(trees[-1], X)) * learning_rate
    return model_of(y.mean(), learning_rate, trees)


@wrong("gbdt_fit", "stepped_along_residuals")
def residuals_decay(X, y, n_trees, learning_rate, max_depth):
    shares = (1 - learning_rate) ** np.arange(n_trees)
    trees = [build_tree(X, share * (y - y.mean()), max_depth) for share in shares]
    return model_of(y.mean(), learning_rate, trees)


@wrong("gbdt_fit", "changed_argument")
def centres_in_place(X, y, n_trees, learning_rate, max_depth):
    init = y.mean()
    y -= init
    return model_of(init, learning_rate, grown(X, y, n_trees, learning_rate, max_depth))


@wrong("gbdt_fit", "rate_misplaced")
def usual_rate_written_in(X, y, n_trees, learning_rate, max_depth):
    return gbdt_fit(X, y, n_trees, 0.1, max_depth) | {"learning_rate": learning_rate}


@wrong("gbdt_fit", "step_subtracted")
def moving_away(X, y, n_trees, learning_rate, max_depth):
    return gbdt_fit(X, y, n_trees, -learning_rate, max_depth) | {"learning_rate": learning_rate}


@wrong("gbdt_fit", "wrong_number_of_trees")
def start_counts_as_a_tree(X, y, n_trees, learning_rate, max_depth):
    return gbdt_fit(X, y, n_trees - 1, learning_rate, max_depth)


@wrong("gbdt_fit", "rate_misplaced")
def rate_squared(X, y, n_trees, learning_rate, max_depth):
    return gbdt_fit(X, y, n_trees, learning_rate**2, max_depth) | {"learning_rate": learning_rate}


@wrong("gbdt_fit", "start_truncated")
def whole_number_start(X, y, n_trees, learning_rate, max_depth):
    F, trees = np.full(len(y), y.mean(), dtype=int), []
    while len(trees) < n_trees:
        trees.append(build_tree(X, y - F, max_depth))
        F = F + predict_tree(trees[-1], X) * learning_rate
    return {"init": y.mean(), "learning_rate": learning_rate, "trees": trees}


def boosted(X, y, n_trees, learning_rate, max_depth, move=None, target=np.subtract):
    F, trees = np.full(len(y), y.mean()), []
    for m in range(n_trees):
        trees.append(build_tree(X, target(y, F), max_depth))
        says = predict_tree(trees[-1], X)
        F = move(F, says, m) if move else F + learning_rate * says
    return model_of(y.mean(), learning_rate, trees)


@wrong("gbdt_fit")
def until_nothing_is_left(X, y, n_trees, learning_rate, max_depth):
    model = gbdt_fit(X, y, n_trees, learning_rate, max_depth)
    return model | {"trees": [tree for tree in model["trees"] if predict_tree(tree, X).any()]}


@wrong("gbdt_fit", "leaves_left_out")
def real_trees_only(X, y, n_trees, learning_rate, max_depth):
    model = gbdt_fit(X, y, n_trees, learning_rate, max_depth)
    return model | {"trees": [tree for tree in model["trees"] if "dim" in tree]}


@wrong("gbdt_fit", "first_tree_unshrunk")
def whole_first_step(X, y, n_trees, rate, max_depth):
    return boosted(X, y, n_trees, rate, max_depth, lambda F, h, m: F + h * rate ** (m > 0))


@wrong("gbdt_fit", "rate_decays")
def on_a_schedule(X, y, n_trees, rate, max_depth):
    return boosted(X, y, n_trees, rate, max_depth, lambda F, h, m: F + h * rate / (1 + m))


@wrong("gbdt_fit", "prediction_blended")
def moving_average(X, y, n_trees, rate, max_depth):
    return boosted(X, y, n_trees, rate, max_depth, lambda F, h, m: F + rate * (h - F))


@wrong("gbdt_fit", "fitted_to_signs")
def up_or_down(X, y, *settings):
    return boosted(X, y, *settings, target=lambda y, F: np.sign(y - F))


@wrong("gbdt_fit", "fit_rounded")
def as_in_the_tables(X, y, *settings):
    return boosted(X, y, *settings, target=lambda y, F: (y - F).round(2))
