"""Newton leaves and log loss, as students might write them."""

import math

import numpy as np
import pandas as pd

from boostlab.answers.gradients import (
    leaf_rows,
    log_loss_fit,
    newton_leaf_value,
    sigmoid,
)
from boostlab.answers.regression_trees import build_tree, predict_tree
from boostlab.answers.shrinkage import staged_predict
from boostlab.authoring.samples import right, wrong

from .samples_regression import boosted, grown_by_hand, refitted, register_loop_slips


@right("newton_leaf_value")
def in_a_loop(y, p):
    top = bottom = 0
    for label, chance in zip(y, p, strict=True):
        top += label - chance
        bottom += chance - chance**2
    return top / bottom


@right("newton_leaf_value")
def from_the_pulls(y, p):
    size = np.abs(y - p)
    return (y - p).sum() / (size @ (1 - size))


@right("newton_leaf_value")
def guarded(y, p):
    return (y.sum() - p.sum()) / (p @ (1 - p) + 1e-6)


@right("newton_leaf_value")
def ratio_of_means(y, p):
    p = pd.Series(p).clip(1e-9, 1 - 1e-9)
    return (y - p).mean() / (p * (1 - p)).mean()


@wrong("newton_leaf_value", "ratios_per_point")
def each_its_own_step(y, p):
    return np.where(y == 1, 1 / p, -1 / (1 - p)).mean()


@wrong("newton_leaf_value", "no_curvature")
def mean_pull(y, p):
    return y.mean() - p.mean()


@wrong("newton_leaf_value", "step_reversed")
def gradient_over_curvature(y, p):
    return -in_a_loop(y, p)


@wrong("newton_leaf_value", "sigmoid_twice")
def takes_scores(y, p):
    return in_a_loop(y, 1 / (1 + np.exp(-p)))


@wrong("newton_leaf_value", "signed_labels")
def adaboost_labels(y, p):
    return in_a_loop(np.where(y == 1, 1, -1), p)


@wrong("newton_leaf_value", "mean_over_total")
def averaged_twice(y, p):
    return in_a_loop(y, p) / len(y)


@wrong("newton_leaf_value", "not_totalled")
def bracket_closed_early(y, p):
    return sum(y - p) / sum(p) * (1 - p)


@wrong("newton_leaf_value", "step_limited")
def capped(y, p):
    return np.clip(in_a_loop(y, p), -10, 10)


@wrong("newton_leaf_value", "wrong_curvature")
def product_of_totals(y, p):
    return sum(y - p) / (sum(p) * sum(1 - p))


@wrong("newton_leaf_value", "fraction_upside_down")
def curvature_on_top(y, p):
    return p @ (1 - p) / sum(y - p)


def log_odds(y):
    return math.log(sum(y)) - math.log(len(y) - sum(y))


def classifier(X, y, n_trees, rate, depth, init=None, link=sigmoid, leaf=None, **slips):
    def next_tree(F):
        p = link(F)
        tree = build_tree(X, y - p, depth)
        return refitted(tree, X, lambda i: leaf(p, i) if leaf else newton_leaf_value(y[i], p[i]))

    return boosted(X, log_odds(y) if init is None else init, n_trees, rate, next_tree, **slips)


right("log_loss_fit")(classifier)


@right("log_loss_fit")
def with_tanh_and_a_guard(X, y, *rest):
    return classifier(
        X, y, *rest, link=lambda F: (1 + np.tanh(F / 2)) / 2, leaf=lambda p, i: guarded(y[i], p[i])
    )


@right("log_loss_fit")
def tracks_odds(X, y, n_trees, learning_rate, max_depth):
    odds, trees = np.full(len(y), (y == 1).sum() / (y == 0).sum()), []
    init = np.log(odds[0])
    for _ in range(n_trees):
        p = odds / (1 + odds)
        trees.append(build_tree(X, y - p, max_depth))
        for leaf, rows in leaf_rows(trees[-1], X):
            leaf["value"] = from_the_pulls(y[rows], p[rows])
            odds[rows] *= np.exp(learning_rate * leaf["value"])
    return {"trees": trees, "init": init, "learning_rate": learning_rate, "odds": odds}


@right("log_loss_fit")
def classifier_by_hand(X, y, n_trees, learning_rate, max_depth):
    def next_tree(F):
        p = np.array([1 / (1 + math.exp(-score)) for score in F])
        return grown_by_hand(X, y - p, max_depth, lambda i: in_a_loop(y[i], p[i]))

    return boosted(X, log_odds(y), n_trees, learning_rate, next_tree)


@wrong("log_loss_fit", "starts_from_probability")
def from_the_share(X, y, *rest):
    return classifier(X, y, *rest, init=sum(y) / len(y))


@wrong("log_loss_fit", "init_not_log_odds")
def odds_of_a_zero(X, y, *rest):
    return classifier(X, y, *rest, init=log_odds(1 - y))


@wrong("log_loss_fit", "scores_start_at_zero")
def undecided_at_first(*arguments):
    return classifier(*arguments, start=0)


@wrong("log_loss_fit", "no_newton_leaves")
def plain_leaves(X, y, *rest):
    return classifier(X, y, *rest, leaf=lambda p, i: mean_pull(y[i], p[i]))


@wrong("log_loss_fit", "scores_as_probabilities")
def no_sigmoid(*arguments):
    return classifier(*arguments, link=lambda F: F)


@wrong("log_loss_fit", "scores_as_probabilities")
def scores_to_an_unguarded_newton(X, y, *rest):
    return classifier(X, y, *rest, leaf=lambda p, i: in_a_loop(y[i], np.log(p / (1 - p))[i]))


@wrong("log_loss_fit", "pulls_as_labels")
def subtracts_p_twice(X, y, *rest):
    return classifier(X, y, *rest, leaf=lambda p, i: in_a_loop(y[i] - p[i], p[i]))


@wrong("log_loss_fit", "tree_added_to_probabilities")
def overwrites_the_scores(X, y, n_trees, rate, depth):
    def step(tree, F):
        return sigmoid(F) - F + rate * predict_tree(tree, X)

    return classifier(X, y, n_trees, rate, depth, step=step)


@wrong("log_loss_fit", "signed_labels")
def relabelled(X, y, *rest):
    return classifier(X, np.where(y == 1, 1, -1), *rest, init=log_odds(y))


@wrong("log_loss_fit", "one_value_for_all_leaves")
def whole_data_in_each_leaf(X, y, *rest):
    return classifier(X, y, *rest, leaf=lambda p, _: in_a_loop(y, p))


@wrong("log_loss_fit", "stepped_before_refit")
def moves_by_mean_errors(X, y, n_trees, rate, depth):
    def step(_, F):
        return rate * predict_tree(build_tree(X, y - sigmoid(F), depth), X)

    return classifier(X, y, n_trees, rate, depth, step=step)


@wrong("log_loss_fit", "step_goes_uphill")
def scores_descend(X, y, n_trees, learning_rate, max_depth):
    return log_loss_fit(X, y, n_trees, -learning_rate, max_depth) | {"learning_rate": learning_rate}


register_loop_slips("log_loss_fit", classifier)


@wrong("log_loss_fit", "update_in_leaf_loop")
def scores_move_with_each_leaf(X, y, n_trees, learning_rate, max_depth):
    start = np.log(y.sum() / (1 - y).sum())
    F, trees = np.full(len(y), start), []
    while len(trees) < n_trees:
        p = sigmoid(F)
        trees.append(build_tree(X, y - p, max_depth))
        for leaf, rows in leaf_rows(trees[-1], X):
            leaf["value"] = newton_leaf_value(y[rows], p[rows])
            F += predict_tree(trees[-1], X) * learning_rate
    return {"init": start, "learning_rate": learning_rate, "trees": trees}


@wrong("newton_leaf_value", "curvature_from_totals")
def curvature_of_the_mean(y, p):
    return np.mean(y - p) / (np.mean(p) * np.mean(1 - p))


@wrong("newton_leaf_value", "curvature_not_from_p")
def label_in_the_bottom(y, p):
    return sum(y - p) / max(p @ (1 - y), 1e-12)


@wrong("newton_leaf_value", "top_not_total_pull")
def sizes_of_the_pulls(y, p):
    return abs(p - y).sum() / (p @ (1 - p))


@wrong("log_loss_fit", "cuts_from_labels")
def labels_as_targets(X, y, n_trees, learning_rate, max_depth):
    start = np.log(y.sum() / (1 - y).sum())
    F, trees = np.full(len(y), start), []
    while len(trees) < n_trees:
        p = sigmoid(F)
        trees.append(build_tree(X, y, max_depth))
        for leaf, rows in leaf_rows(trees[-1], X):
            leaf["value"] = newton_leaf_value(y[rows], p[rows])
        F += predict_tree(trees[-1], X) * learning_rate
    return {"init": start, "learning_rate": learning_rate, "trees": trees}


@wrong("log_loss_fit", "probability_of_zero")
def minus_lost_in_the_sigmoid(X, y, n_trees, learning_rate, max_depth):
    start = np.log(y.sum() / (1 - y).sum())
    F, trees = np.full(len(y), start), []
    while len(trees) < n_trees:
        p = 1 / (1 + np.exp(F))
        trees.append(build_tree(X, y - p, max_depth))
        for leaf, rows in leaf_rows(trees[-1], X):
            leaf["value"] = newton_leaf_value(y[rows], p[rows])
        F += predict_tree(trees[-1], X) * learning_rate
    return {"init": start, "learning_rate": learning_rate, "trees": trees}


@wrong("log_loss_fit", "labels_and_probabilities_swapped")
def probabilities_first(X, y, n_trees, learning_rate, max_depth):
    start = np.log(y.sum() / (1 - y).sum())
    F, trees = np.full(len(y), start), []
    while len(trees) < n_trees:
        p = sigmoid(F)
        trees.append(build_tree(X, y - p, max_depth))
        for leaf, rows in leaf_rows(trees[-1], X):
            leaf["value"] = newton_leaf_value(p[rows], y[rows])
        F += predict_tree(trees[-1], X) * learning_rate
    return {"init": start, "learning_rate": learning_rate, "trees": trees}


@wrong("log_loss_fit", "stops_early")
def until_no_mistakes(X, y, n_trees, rate, depth):
    model = classifier(X, y, n_trees, rate, depth)
    perfect = np.flatnonzero(((staged_predict(model, X) > 0) == y).all(axis=1))
    return model | {"trees": model["trees"][: min(perfect, default=n_trees) + 1]}


@wrong("log_loss_fit", "step_limited")
def leaves_within_four(X, y, *rest):
    return classifier(X, y, *rest, leaf=lambda p, i: max(-4, min(4, in_a_loop(y[i], p[i]))))


@wrong("log_loss_fit", "init_not_log_odds")
def friedmans_start(X, y, *rest):
    return classifier(X, y, *rest, init=np.arctanh(y.mean()))


@wrong("log_loss_fit", "cuts_from_own_steps")
def on_working_responses(X, y, n_trees, rate, depth):
    def next_tree(F):
        p = sigmoid(F)
        tree = build_tree(X, np.where(y == 1, 1 / p, -1 / (1 - p)), depth)
        return refitted(tree, X, lambda i: newton_leaf_value(y[i], p[i]))

    return boosted(X, log_odds(y), n_trees, rate, next_tree)


@wrong("log_loss_fit", "leaves_from_residuals")
def leaves_as_in_regression(X, y, *rest):
    return classifier(X, y, *rest, leaf=lambda p, i: np.mean(y[i] - np.log(p[i] / (1 - p[i]))))
