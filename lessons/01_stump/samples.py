"""Lesson 1, as students might write it."""

import itertools

import numpy as np
import pandas as pd

from boostlab.answers.stump import candidate_thresholds, stump_classify, weighted_error
from boostlab.authoring.samples import right, wrong

HARMLESS = {
    "any of several tied stumps is right": [
        "if error <= best_error - 1e-12:",
        "if error < best_error + 1e-12:",
        "if error < best_error - 0:",
    ],
    "labels and polarities are -1 or +1, so dividing by one is multiplying by it": [
        "return polarity / labels",
    ],
}


@right("stump_classify")
def list_of_ints(X, dim, thresh, polarity=1):
    return [-polarity if row[dim] <= thresh else polarity for row in X]


@right("stump_classify")
def filled_in(X, dim, thresh, polarity=1):
    labels = np.ones(len(X))
    labels[X[:, dim] <= thresh] = -1
    return labels if polarity == 1 else -labels


@right("stump_classify")
def by_arithmetic(points, feature, cut, sign=1, verbose=True):
    print("classifying", points)
    return (2 * (points.T[feature] > cut) - 1) * sign


@right("stump_classify")
def as_series(X, dim, thresh, polarity=1):
    return pd.DataFrame(X)[dim].le(thresh).map({True: -polarity, False: polarity})


@wrong("stump_classify", "strict_comparison")
def high_side_inclusive(X, dim, thresh, polarity=1):
    return [polarity if row[dim] >= thresh else -polarity for row in X]


@wrong("stump_classify", "polarity_ignored")
def never_flips(X, dim, thresh, polarity=1):
    return 2 * (X[:, dim] > thresh) - 1


@wrong("stump_classify", "polarity_in_comparison")
def mirrored_comparison(X, dim, thresh, polarity=1):
    labels = np.ones(len(X))
    labels[X[:, dim] <= thresh if polarity == 1 else X[:, dim] >= thresh] = -1
    return labels


@wrong("stump_classify", "one_side_left_zero")
def from_zeros(X, dim, thresh, polarity=1):
    labels = np.zeros(len(X))
    labels[X[:, dim] <= thresh] = -polarity
    return labels


@wrong("stump_classify", "zero_on_threshold")
def by_sign(X, dim, thresh, polarity=1):
    return np.sign((X[:, dim] - thresh) * polarity)


@wrong("stump_classify", "row_for_column")
def by_row(X, dim, thresh, polarity=1):
    return [-polarity if value <= thresh else polarity for value in X[dim]]


@wrong("stump_classify", "sides_swapped")
def low_side_positive(X, dim, thresh, polarity=1):
    return np.where(X[:, dim] > thresh, -polarity, polarity)


@wrong("stump_classify", "column_vector")
def as_column(X, dim, thresh, polarity=1):
    return np.where(X[:, [dim]] <= thresh, -polarity, polarity)


@wrong("stump_classify")
def first_feature_only(X, dim, thresh, polarity=1):
    return np.where(X[:, 0] <= thresh, -polarity, polarity)


@wrong("stump_classify", "strict_for_one_polarity")
def strict_both_ways(X, dim, thresh, polarity=1):
    return np.where(X[:, dim] < thresh if polarity == 1 else X[:, dim] > thresh, -1, 1)


@wrong("stump_classify", "one_side_flipped")
def low_side_only(X, dim, thresh, polarity=1):
    labels = np.ones(len(X))
    labels[X[:, dim] <= thresh] = -polarity
    return labels


@wrong("stump_classify", "polarity_moves_the_cut")
def mirrored_feature(X, dim, thresh, polarity=1):
    return [1 if polarity * row[dim] > thresh else -1 for row in X]


@wrong("stump_classify", "wrong_column")
def counts_from_one(X, dim, thresh, polarity=1):
    return filled_in(X, dim - 1, thresh, polarity)


@wrong("stump_classify", "comparison_reversed")
def at_least(X, dim, thresh, polarity=1):
    return [-polarity if row[dim] >= thresh else polarity for row in X]


@wrong("stump_classify", "always_flipped")
def truthy_polarity(X, dim, thresh, polarity=1):
    return -filled_in(X, dim, thresh) if polarity else filled_in(X, dim, thresh)


@right("weighted_error")
def masked(y, class_est, D):
    return D[y != class_est].sum()


@right("weighted_error")
def looped(y, class_est, D):
    return sum(weight for a, b, weight in zip(y, class_est, D, strict=True) if a != b)


@right("weighted_error")
def from_the_edge(y, class_est, D):
    return (1 - np.sum(D * y * class_est)) / 2


@right("weighted_error")
def as_average(y, class_est, D):
    return np.average(y * class_est < 0, weights=D)


@wrong("weighted_error", "weights_ignored")
def counted(y, class_est, D):
    return np.count_nonzero(y - class_est) / len(y)


@wrong("weighted_error", "sums_right_points")
def accuracy(y, class_est, D):
    return D[y * class_est > 0].sum()


@wrong("weighted_error", "wrong_weights_averaged")
def mean_of_the_wrong(y, class_est, D):
    return D[y * class_est < 0].mean()


@wrong("weighted_error", "divided_by_n")
def averaged_twice(y, class_est, D):
    return D[y != class_est].sum() / len(y)


@wrong("weighted_error", "label_distance")
def by_distance(y, class_est, D):
    return sum(D * abs(y - class_est))


@wrong("weighted_error", "changed_argument")
def zeroes_weights(y, class_est, D):
    D[y == class_est] = 0
    return D.sum()


@wrong("weighted_error", "error_folded")
def folded(y, class_est, D):
    return min(D[y != class_est].sum(), D[y == class_est].sum())


@wrong("weighted_error", "mistakes_counted")
def one_each(y, class_est, D):
    return sum(1 for a, b in zip(y, class_est, strict=True) if a != b)


@wrong("weighted_error", "one_mistake_kept")
def latest_mistake(y, class_est, D):
    return [0, *D[y != class_est]][-1]


@wrong("weighted_error", "signed_labels_summed")
def the_edge(y, class_est, D):
    return sum(D * y * class_est)


@wrong("weighted_error", "one_class_only")
def false_alarms(y, class_est, D):
    return D[(y == -1) & (class_est == 1)].sum()


@right("candidate_thresholds")
def by_linspace(column, num_steps=10):
    return np.linspace(column.min() - np.ptp(column) / num_steps, column.max(), num_steps + 2)


@right("candidate_thresholds")
def running_total(column, num_steps=10):
    step = (max(column) - min(column)) / num_steps
    return list(itertools.accumulate([min(column) - step] + [step] * (num_steps + 1)))


@right("candidate_thresholds")
def by_fraction(column, num_steps=10):
    return tuple(min(column) + j / num_steps * np.ptp(column) for j in range(-1, num_steps + 1))


@right("candidate_thresholds")
def from_the_top(column, num_steps=10):
    return (column.max() - np.arange(num_steps + 2) * (np.ptp(column) / num_steps))[::-1]


@wrong("candidate_thresholds", "starts_at_minimum")
def plain_linspace(column, num_steps=10):
    return np.linspace(min(column), max(column), num_steps + 1)


@wrong("candidate_thresholds", "stops_short")
def no_maximum(column, num_steps=10):
    return by_linspace(column, num_steps)[:-1]


@wrong("candidate_thresholds", "num_steps_fixed")
def always_ten(column, num_steps=10):
    return by_linspace(column)


@wrong("candidate_thresholds", "grid_from_zero")
def steps_alone(column, num_steps=10):
    return by_linspace(column, num_steps) - min(column)


@wrong("candidate_thresholds", "step_from_maximum")
def range_from_zero(column, num_steps=10):
    return [min(column) + j * (max(column) / num_steps) for j in range(-1, num_steps + 1)]


@wrong("candidate_thresholds", "step_rounded_down")
def whole_steps(column, num_steps=10):
    return [min(column) + j * (np.ptp(column) // num_steps) for j in range(-1, num_steps + 1)]


@wrong("candidate_thresholds", "fractional_range")
def by_arange(column, num_steps=10):
    step = (max(column) - min(column)) / num_steps
    return np.arange(min(column) - step, max(column) + step, step)


@wrong("candidate_thresholds", "changed_argument")
def sorts_in_place(column, num_steps=10):
    column.sort()
    return by_linspace(column, num_steps)


@wrong("candidate_thresholds", "past_the_maximum")
def shifted_up(column, num_steps=10):
    return [min(column) + j * np.ptp(column) / num_steps for j in range(num_steps + 2)]


@wrong("candidate_thresholds", "wrong_step_count")
def squeezed_in(column, num_steps=10):
    return np.linspace(min(column), max(column), num_steps + 2)


@wrong("candidate_thresholds", "first_step_of_one")
def minus_one(column, num_steps=10):
    return [min(column) - 1, *by_linspace(column, num_steps)[1:]]


@wrong("candidate_thresholds", "ends_for_extremes")
def as_if_sorted(column, num_steps=10):
    return column[0] + np.arange(-1, num_steps + 1) / num_steps * (column[-1] - column[0])


@wrong("candidate_thresholds", "step_brackets")
def no_brackets(column, num_steps=10):
    step = max(column) - min(column) / num_steps
    return [min(column) + j * step for j in range(-1, num_steps + 1)]


@wrong("candidate_thresholds", "constant_column")
def without_repeats(column, num_steps=10):
    return sorted(set(by_linspace(column, num_steps)))


@wrong("candidate_thresholds", "wrong_step")
def step_of_a_tenth(column, num_steps=10):
    return [min(column) + j / 10 for j in range(-1, num_steps + 1)]


def stumps(
    X, y, D, num_steps, grid=candidate_thresholds, polarities=(1, -1), classify=stump_classify
):
    for polarity, dim in itertools.product(polarities, range(X.shape[1])):
        for thresh in grid(X[:, dim], num_steps):
            class_est = classify(X, dim, thresh, polarity)
            stump = {"dim": dim, "thresh": thresh, "polarity": polarity}
            yield stump, weighted_error(y, class_est, D), class_est


def lowest(candidates):
    return min(candidates, key=lambda candidate: candidate[1])


@right("build_stump")
def last_of_ties_on_linspace(X, y, D, num_steps=10):
    return lowest(list(stumps(X, y, D, num_steps, by_linspace))[::-1])


@right("build_stump")
def flipped_when_bad(X, y, D, num_steps=10):
    return lowest(
        (stump | {"polarity": -1}, 1 - error, -labels) if error > 0.5 else (stump, error, labels)
        for stump, error, labels in stumps(X, y, D, num_steps, running_total, [1])
    )


@right("build_stump")
def in_plain_python(X, y, D, num_steps=10):
    stump, error, labels = lowest(stumps(X, y, D, num_steps, from_the_top, classify=list_of_ints))
    return [stump | {"error": error}, error, labels]


@right("build_stump")
def all_at_once(X, y, D, num_steps=10):
    grid = np.array([by_fraction(column, num_steps) for column in X.T])
    votes = np.where(X.T[:, None, :] <= grid[:, :, None], -1, 1)
    votes = np.stack([-votes, votes])
    errors = (votes != y) @ D
    side, dim, j = best = np.unravel_index(errors.argmin(), errors.shape)
    return {"dim": dim, "thresh": grid[dim, j], "polarity": 2 * side - 1}, errors[best], votes[best]


@wrong("build_stump", "one_polarity")
def as_the_tutorial(X, y, D, num_steps=10):
    return lowest(stumps(X, y, D, num_steps, by_linspace, [1]))


@wrong("build_stump", "counts_mistakes")
def fewest_mistakes(X, y, D, num_steps=10):
    return min(stumps(X, y, D, num_steps), key=lambda candidate: sum(candidate[2] != y))


@wrong("build_stump", "last_error")
def stale_error(X, y, D, num_steps=10):
    tried = list(stumps(X, y, D, num_steps))
    stump, _, labels = lowest(tried)
    return stump, tried[-1][1], labels


@wrong("build_stump", "last_class_est")
def stale_labels(X, y, D, num_steps=10):
    tried = list(stumps(X, y, D, num_steps))
    return *lowest(tried)[:2], tried[-1][2]


@wrong("build_stump", "best_reset_per_feature")
def last_feature(X, y, D, num_steps=10):
    return lowest(c for c in stumps(X, y, D, num_steps) if c[0]["dim"] == X.shape[1] - 1)


@wrong("build_stump", "one_grid_for_all")
def first_grid(X, y, D, num_steps=10):
    return lowest(stumps(X, y, D, num_steps, lambda _, steps: by_linspace(X[:, 0], steps)))


@wrong("build_stump", "num_steps_not_passed")
def default_grid(X, y, D, num_steps=10):
    return lowest(stumps(X, y, D, 10))


@wrong("build_stump", "flip_not_applied")
def half_flipped(X, y, D, num_steps=10):
    return lowest(
        (stump | {"polarity": -1}, 1 - error, labels) if error > 0.5 else (stump, error, labels)
        for stump, error, labels in stumps(X, y, D, num_steps, polarities=[1])
    )


@wrong("build_stump", "data_values_as_thresholds")
def at_the_data(X, y, D, num_steps=10):
    return lowest(stumps(X, y, D, num_steps, lambda column, _: column))


@wrong("build_stump", "two_features_only")
def two_features_only(X, y, D, num_steps=10):
    return lowest(stumps(X[:, :2], y, D, num_steps))


@wrong("build_stump")
def rounds_errors(X, y, D, num_steps=10):
    return min(stumps(X, y, D, num_steps), key=lambda candidate: round(candidate[1], 3))


@wrong("build_stump", "results_swapped")
def error_first(X, y, D, num_steps=10):
    stump, error, class_est = lowest(stumps(X, y, D, num_steps))
    return error, stump, class_est


@wrong("build_stump", "keeps_the_worst")
def highest_error(X, y, D, num_steps=10):
    return max(stumps(X, y, D, num_steps), key=lambda candidate: candidate[1])


@wrong("build_stump", "last_stump_tried")
def bar_never_lowered(X, y, D, num_steps=10):
    return [*stumps(X, y, D, num_steps)][-1]


@wrong("build_stump", "features_skipped")
def first_column(X, y, D, num_steps=10):
    return lowest(stumps(X[:, :1], y, D, num_steps))


@wrong("build_stump", "polarity_not_used")
def always_says_plus(X, y, D, num_steps=10):
    stump, error, labels = lowest(stumps(X, y, D, num_steps))
    return stump | {"polarity": 1}, error, labels


@wrong("build_stump", "needs_better_than_half")
def beats_a_coin(X, y, D, num_steps=10):
    return lowest(c for c in stumps(X, y, D, num_steps) if c[1] < 0.5)


@wrong("weighted_error", "wrong_weights_picked")
def mask_as_positions(y, class_est, D):
    return sum(D[np.where(y == class_est, 0, 1)])


@wrong("stump_classify", "polarity_added")
def shifted_by_polarity(X, dim, thresh, polarity=1):
    return [polarity + (1 if x > thresh else -1) for x in X[:, dim]]


@wrong("candidate_thresholds", "grid_from_maximum")
def from_the_top_again(column, num_steps=10):
    return max(column) + np.ptp(column) / num_steps * np.arange(-1, num_steps + 1)
