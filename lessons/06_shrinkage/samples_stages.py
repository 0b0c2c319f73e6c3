"""The stages and the best round, as students might write them."""

import itertools
import math

import numpy as np
import pandas as pd

from boostlab.answers.regression_trees import predict_tree
from boostlab.answers.shrinkage import staged_predict
from boostlab.authoring.samples import right, samples_of, wrong

regression_trees = samples_of("regression_trees")
row_by_row = regression_trees.row_by_row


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


@wrong("best_round", "settles_too_soon")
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


@wrong("staged_predict", "stages_yielded")
def as_scikit_learn(model, X):
    yield from with_copies(model, X)


@wrong("staged_predict", "axis_dropped")
def squeezed(model, X):
    return np.array([[row] for row in with_copies(model, X)]).squeeze()


@wrong("staged_predict", "first_tree_unshrunk")
def first_tree_in_the_start(model, X):
    first = predict_tree(model["trees"][0], X)
    return np.cumsum([model["init"] + first, *steps(model, X)[1:]], axis=0)


@wrong("staged_predict", "rate_decays")
def powers_of_the_rate(model, X):
    powers = model["learning_rate"] ** np.arange(len(model["trees"]))
    return model["init"] + np.cumsum(powers[:, None] * steps(model, X), axis=0)


@wrong("staged_predict", "stage_found_by_value")
def up_to_each_tree(model, X):
    return [
        model["init"] + sum(steps(model, X)[: model["trees"].index(t) + 1]) for t in model["trees"]
    ]


@wrong("staged_predict", "stages_left_out")
def real_steps_only(model, X):
    return model["init"] + np.cumsum([step for step in steps(model, X) if any(step)], axis=0)


@wrong("best_round", "always_first_round")
def errors_pile_up(model, X_val, y_val):
    return np.cumsum(errors(model, X_val, y_val)).argmin() + 1


@wrong("best_round", "not_the_misses")
def targets_added(model, X_val, y_val):
    return by_rmse(model, X_val, -y_val)


@wrong("best_round", "offset_ignored")
def by_spread(model, X_val, y_val):
    return misses(model, X_val, y_val).std(axis=1).argmin() + 1


@wrong("best_round", "another_measure")
def by_worst_miss(model, X_val, y_val):
    return np.abs(misses(model, X_val, y_val)).max(axis=1).argmin() + 1


@wrong("best_round", "not_the_stages")
def without_the_start(model, X_val, y_val):
    return ((np.cumsum(steps(model, X_val), axis=0) - y_val) ** 2).mean(axis=1).argmin() + 1


@wrong("best_round", "largest_gain")
def at_the_elbow(model, X_val, y_val):
    curve = errors(model, X_val, y_val)
    return np.argmax([0, *(a - b for a, b in itertools.pairwise(curve))]) + 1


@wrong("best_round", "settles_too_soon")
def close_will_do(model, X_val, y_val):
    curve = errors(model, X_val, y_val)
    return np.isclose(curve, min(curve)).argmax() + 1


@wrong("staged_predict", "stages_rounded")
def four_decimals(model, X):
    return np.round(with_copies(model, X), 4)


@wrong("best_round", "end_stage_skipped")
def from_the_second_stage(model, X_val, y_val):
    curve = errors(model, X_val, y_val)
    return min(range(1, len(curve)), key=curve.__getitem__, default=0) + 1


@wrong("best_round", "position_misread")
def rank_of_the_first(model, X_val, y_val):
    curve = errors(model, X_val, y_val)
    return sorted(curve).index(curve[0]) + 1
