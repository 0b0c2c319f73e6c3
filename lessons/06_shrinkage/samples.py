"""Lesson 6, as students might write it."""

import itertools
import math

import numpy as np
import pandas as pd

from boostlab.answers.regression_trees import build_tree, predict_tree
from boostlab.answers.shrinkage import gbdt_fit, staged_predict
from boostlab.authoring.samples import right, samples_of, wrong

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


def steps(model, X):
    return [model["learning_rate"] * predict_tree(tree, X) for tree in model["trees"]]


@right("staged_predict")
def with_copies(model, X):
    rows, prediction = [], np.full(len(X), model["init"])
    for step in steps(model, X):
        prediction += step
        rows.append(prediction.copy())
    return rows


@right("staged_predict")
def afresh_in_plain_python(model, X):
    init, rate, trees = model["init"], model["learning_rate"], model["trees"]
    return [
        [init + rate * sum(row_by_row(tree, [row])[0] for tree in trees[: m + 1]) for row in X]
        for m in range(len(trees))
    ]


@right("staged_predict")
def by_accumulate(model, X):
    return tuple(itertools.accumulate(steps(model, X), initial=model["init"]))[1:]


@right("staged_predict")
def as_a_table(model, X):
    return pd.DataFrame(steps(model, X)).cumsum() + model["init"]


@wrong("staged_predict", "rows_share_one_array")
def without_copies(model, X):
    rows, prediction = [], np.full(len(X), model["init"])
    for step in steps(model, X):
        prediction += step
        rows.append(prediction)
    return np.array(rows)


@wrong("staged_predict", "init_left_out")
def trees_alone(model, X):
    return list(itertools.accumulate(steps(model, X)))


@wrong("staged_predict", "rate_left_out")
def unshrunk(model, X):
    return with_copies(model | {"learning_rate": 1}, X)


@wrong("staged_predict", "rate_written_in")
def always_half(model, X):
    return staged_predict(model | {"learning_rate": 1 / 2}, X)


@wrong("staged_predict", "rate_applied_to_init")
def all_shrunk(model, X):
    return model["learning_rate"] * np.array(unshrunk(model, X))


@wrong("staged_predict", "rows_one_tree_behind")
def with_the_start(model, X):
    return [np.full(len(X), model["init"]), *with_copies(model, X)]


@wrong("staged_predict", "rows_one_tree_behind")
def kept_before_the_step(model, X):
    return with_the_start(model, X)[:-1]


@wrong("staged_predict", "not_cumulative")
def one_step_each(model, X):
    return [model["init"] + step for step in steps(model, X)]


@wrong("staged_predict", "transposed")
def as_columns(model, X):
    return np.column_stack(with_copies(model, X))


@wrong("staged_predict", "summed_along_points")
def across(model, X):
    return [model["init"] + np.cumsum(step) for step in steps(model, X)]


@wrong("staged_predict", "last_stage_only")
def final_prediction(model, X):
    return model["init"] + sum(steps(model, X))


@wrong("staged_predict", "init_in_every_step")
def init_in_every_step(model, X):
    return np.cumsum(one_step_each(model, X), axis=0)


def misses(model, X_val, y_val):
    return y_val - staged_predict(model, X_val)


def errors(model, X_val, y_val):
    return [np.mean(row**2) for row in misses(model, X_val, y_val)]


@right("best_round")
def last_of_ties_in_plain_python(model, X_val, y_val):
    lowest = math.inf
    for count, row in enumerate(afresh_in_plain_python(model, X_val), 1):
        total = sum((a - b) ** 2 for a, b in zip(row, y_val, strict=True))
        if total <= lowest:
            best, lowest = count, total
    return best


@right("best_round")
def by_rmse(model, X_val, y_val):
    return 1 + np.linalg.norm(misses(model, X_val, y_val), axis=1).argmin()


@right("best_round")
def by_index(model, X_val, y_val):
    curve = errors(model, X_val, y_val)
    return curve.index(min(curve)) + 1.0


@right("best_round")
def by_idxmin(model, X_val, y_val):
    return pd.Series(errors(model, X_val, y_val), range(1, len(model["trees"]) + 1)).idxmin()


@wrong("best_round", "counts_from_zero")
def plain_argmin(model, X_val, y_val):
    return np.argmin(errors(model, X_val, y_val))


@wrong("best_round", "absolute_error")
def by_distance(model, X_val, y_val):
    return np.sqrt(misses(model, X_val, y_val) ** 2).sum(axis=1).argmin() + 1


@wrong("best_round", "squared_after_averaging")
def bracket_misplaced(model, X_val, y_val):
    return np.argmin([np.mean(row) ** 2 for row in misses(model, X_val, y_val)]) + 1


@wrong("best_round", "stops_at_first_rise")
def impatient(model, X_val, y_val):
    curve = errors(model, X_val, y_val)
    return next((m for m in range(1, len(curve)) if curve[m] > curve[m - 1]), len(curve))


@wrong("best_round", "picks_the_worst")
def highest(model, X_val, y_val):
    return np.argmax(errors(model, X_val, y_val)) + 1


@wrong("best_round", "mean_over_wrong_axis")
def best_point(model, X_val, y_val):
    return sum(misses(model, X_val, y_val) ** 2).argmin() + 1


@wrong("best_round", "returns_the_error")
def lowest_error(model, X_val, y_val):
    return min(errors(model, X_val, y_val))


@wrong("best_round")
def gives_up_after_ten(model, X_val, y_val):
    return np.argmin(errors(model, X_val, y_val)[:10]) + 1


@wrong("best_round")
def may_keep_no_tree(model, X_val, y_val):
    return np.argmin([np.mean((y_val - model["init"]) ** 2), *errors(model, X_val, y_val)])


@wrong("best_round", "always_last_round")
def all_the_trees(model, X_val, y_val):
    return len(staged_predict(model, X_val)) + 0 * len(y_val)


@wrong("best_round", "fixed_best_so_far")
def under_a_million(model, X_val, y_val):
    return int(np.argmin([1e6, *((staged_predict(model, X_val) - y_val) ** 2).mean(1)]))


@wrong("best_round", "misses_keep_sign")
def mean_miss_only(model, X_val, y_val):
    return np.argmin((y_val - staged_predict(model, X_val)).mean(1)) + 1


@wrong("staged_predict", "total_shrunk_again")
def shrinks_the_total(model, X):
    stages = [0]
    for tree in model["trees"]:
        stages.append((stages[-1] + predict_tree(tree, X)) * model["learning_rate"])
    return np.array(stages[1:]) + model["init"]


@wrong("staged_predict", "reshaped_not_transposed")
def reshapes_the_columns(model, X):
    table = np.column_stack([predict_tree(t, X) for t in model["trees"]]).cumsum(axis=1)
    return model["init"] + model["learning_rate"] * table.reshape(-1, len(X))


@wrong("best_round", "compared_with_previous")
def bar_moves_every_round(model, X_val, y_val):
    errors = [np.inf, *((staged_predict(model, X_val) - y_val) ** 2).mean(axis=1)]
    return max(m for m in range(1, len(errors)) if errors[m] < errors[m - 1])


@wrong("gbdt_fit", "start_truncated")
def whole_number_start(X, y, n_trees, learning_rate, max_depth):
    F, trees = np.full(len(y), y.mean(), dtype=int), []
    while len(trees) < n_trees:
        trees.append(build_tree(X, y - F, max_depth))
        F = F + predict_tree(trees[-1], X) * learning_rate
    return {"init": y.mean(), "learning_rate": learning_rate, "trees": trees}


@wrong("staged_predict", "steps_not_added")
def steps_taken_off(model, X):
    steps = np.array([predict_tree(tree, X) for tree in model["trees"]])
    return model["init"] - (model["learning_rate"] * steps).cumsum(0)


@wrong("staged_predict", "trees_averaged")
def mean_of_the_steps(model, X):
    steps = np.array([predict_tree(tree, X) for tree in model["trees"]])
    return [
        model["init"] + model["learning_rate"] * steps[: m + 1].mean(0) for m in range(len(steps))
    ]
