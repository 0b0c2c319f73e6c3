"""The weighted median and the prediction, as students might write them."""

import math
import statistics

import numpy as np
import pandas as pd

from boostlab.answers.adaboost_r2 import weighted_median
from boostlab.answers.regression_trees import predict_tree
from boostlab.authoring.samples import right, wrong

from .samples_training import shares


def first_to_reach(pairs, bar):
    total = 0
    for value, weight in pairs:
        total += weight
        if total >= bar:
            return value
    return value


@right("weighted_median")
def walked(values, weights):
    return first_to_reach(sorted(zip(values, weights, strict=True)), sum(weights) / 2)


@right("weighted_median")
def searched(values, weights):
    order = values.argsort(kind="stable")
    return values[order[np.searchsorted(shares(weights)[order].cumsum(), 0.5)]]


@right("weighted_median")
def as_a_quantile(values, weights):
    return np.quantile(values, 0.5, weights=weights, method="inverted_cdf")


@right("weighted_median")
def without_sorting(values, weights):
    return min(v for v in values if weights[values <= v].sum() >= weights[values > v].sum() - 1e-12)


@right("weighted_median")
def grouped(values, weights):
    reached = pd.Series(weights).groupby(values).sum().cumsum()
    return reached.ge(weights.sum() / 2).idxmax()


@right("weighted_median")
def normalised_in_place(values, weights):
    order = np.argsort(values)
    in_order = weights[order]
    in_order /= in_order.sum()
    return values[order][np.searchsorted(np.cumsum(in_order), 0.5)]


@wrong("weighted_median", "weights_sorted_apart")
def both_sorted(values, weights):
    return walked(sorted(values), sorted(weights))


@wrong("weighted_median", "strictly_past_half")
def past_half(values, weights):
    return min(v for v in values if weights[values <= v].sum() > weights.sum() / 2)


@wrong("weighted_median", "weights_not_sorted")
def parted_from_weights(values, weights):
    return walked(np.sort(values), weights)


@wrong("weighted_median", "values_not_sorted")
def as_they_come(values, weights):
    return first_to_reach(zip(values, weights, strict=True), sum(weights) / 2)


@wrong("weighted_median", "half_of_one")
def to_one_half(values, weights):
    return first_to_reach(sorted(zip(values, weights, strict=True)), 0.5)


@wrong("weighted_median", "between_two_values")
def splits_the_difference(values, weights):
    return (walked(values, weights) + past_half(values, weights)) / 2


@wrong("weighted_median", "median_ignores_weights")
def ordinary(values, weights):
    return statistics.median(values)


@wrong("weighted_median", "heaviest_value")
def heaviest(values, weights):
    return values[weights.argmax()]


@wrong("weighted_median", "position_not_value")
def where_it_is(values, weights):
    return list(values).index(weighted_median(values, weights))


@wrong("weighted_median", "weighted_mean")
def centre_of_mass(values, weights):
    return sum(values * weights) / sum(weights)


@wrong("weighted_median", "stops_before_half")
def nearest_to_half(values, weights):
    order = values.argsort()
    return values[order][abs(weights[order].cumsum() - sum(weights) / 2).argmin()]


@wrong("weighted_median", "ordered_by_weight")
def lightest_first(values, weights):
    pairs = sorted(zip(weights, values, strict=True), key=lambda pair: pair[0])
    return pairs[np.searchsorted(np.cumsum(sorted(weights)), sum(weights) / 2)][1]


def table_of(X, rounds):
    return np.column_stack([predict_tree(step["tree"], X) for step in rounds])


def betas_of(rounds):
    return np.array([step["beta"] for step in rounds])


@right("r2_predict")
def point_by_point(X, rounds):
    answers = []
    for row in X:
        values = [predict_tree(step["tree"], row.reshape(1, -1))[0] for step in rounds]
        answers.append(walked(values, [-math.log(step["beta"]) for step in rounds]))
    return answers


@right("r2_predict")
def along_an_axis(X, rounds):
    return np.apply_along_axis(weighted_median, 1, table_of(X, rounds), -np.log2(betas_of(rounds)))


@right("r2_predict")
def all_at_once(X, rounds):
    says = shares(np.log(1 / betas_of(rounds)))
    return np.quantile(table_of(X, rounds), 0.5, axis=1, weights=says, method="inverted_cdf")


@right("r2_predict")
def in_pandas(X, rounds):
    says = np.log(1 / (betas_of(rounds) + 1e-10))
    return pd.DataFrame(table_of(X, rounds)).apply(lambda row: walked(row, says), axis=1)


@wrong("r2_predict", "sum_times_median")
def tutorial_prediction(X, rounds):
    betas = betas_of(rounds)
    return sum(np.log(1 / beta) * np.median(betas * table_of(X, rounds), axis=1) for beta in betas)


@wrong("r2_predict", "mean_for_median")
def weighted_mean(X, rounds):
    return table_of(X, rounds) @ shares(np.log(betas_of(rounds)))


@wrong("r2_predict", "say_is_beta")
def by_beta(X, rounds):
    return [walked(row, betas_of(rounds)) for row in table_of(X, rounds)]


@wrong("r2_predict", "negative_says")
def by_log_beta(X, rounds):
    return [weighted_median(row, np.log(betas_of(rounds))) for row in table_of(X, rounds)]


@wrong("r2_predict", "say_without_log")
def by_reciprocal(X, rounds):
    return [walked(row, 1 / betas_of(rounds)) for row in table_of(X, rounds)]


@wrong("r2_predict", "says_ignored")
def plain_median(X, rounds):
    return np.median(table_of(X, rounds), axis=1)


@wrong("r2_predict", "one_tree_decides")
def last_tree(X, rounds):
    return predict_tree(rounds[-1]["tree"], X)


@wrong("r2_predict", "predictions_times_says")
def median_of_products(X, rounds):
    says = -np.log([r["beta"] for r in rounds])
    table = np.array([predict_tree(r["tree"], X) for r in rounds])
    return [weighted_median(row, says) for row in table.T * says]


@wrong("r2_predict", "reshaped_not_transposed")
def reshapes_the_predictions(X, rounds):
    says = -np.log([r["beta"] for r in rounds])
    table = np.array([predict_tree(r["tree"], X) for r in rounds])
    return [weighted_median(row, says) for row in table.reshape(-1, len(rounds))]


@wrong("r2_predict", "median_of_the_says")
def says_first(X, rounds):
    says = -np.log([r["beta"] for r in rounds])
    table = np.array([predict_tree(r["tree"], X) for r in rounds])
    return [weighted_median(says, row) for row in table.T]


@wrong("weighted_median", "no_running_total")
def one_weight_at_a_time(values, weights):
    pairs = sorted(zip(values, weights, strict=True))
    return next((v for v, w in pairs if 2 * w >= sum(weights)), pairs[0][0])


@wrong("weighted_median", "repeats_lose_weight")
def weights_found_by_value(values, weights):
    return weighted_median(values, weights[[list(values).index(value) for value in values]])


@wrong("weighted_median", "original_position_in_sorted")
def label_as_position(values, weights):
    table = pd.DataFrame({"v": values, "w": weights}).sort_values("v")
    return table["v"].iloc[(table["w"].cumsum() >= weights.sum() / 2).idxmax()]


@wrong("r2_predict", "median_per_tree")
def along_each_tree(X, rounds):
    says = -np.log([step["beta"] for step in rounds])
    return [weighted_median(predict_tree(step["tree"], X), says) for step in rounds]


@wrong("r2_predict", "beta_as_error")
def alphas_of_the_betas(X, rounds):
    says = np.arctanh([1 - 2 * step["beta"] for step in rounds])
    table = np.column_stack([predict_tree(step["tree"], X) for step in rounds])
    return [weighted_median(row, says) for row in table]


@wrong("r2_predict", "one_tree_decides")
def the_median_tree(X, rounds):
    ranked = sorted(rounds, key=lambda step: -step["beta"])
    return predict_tree(ranked[len(ranked) // 2]["tree"], X)


@wrong("weighted_median", "always_the_largest")
def loop_without_a_break(values, weights):
    total = 0
    for value, weight in sorted(zip(values, weights, strict=True)):
        total += weight
        if total >= sum(weights) / 2:
            median = value
    return median


@wrong("weighted_median", "median_of_products")
def weighted_then_median(values, weights):
    return statistics.median(values * weights)


@wrong("r2_predict", "sign_of_a_vote")
def as_for_labels(X, rounds):
    return np.sign(sum(-math.log(step["beta"]) * predict_tree(step["tree"], X) for step in rounds))
