"""Lesson 5, as students might write it."""

import numpy as np
import pandas as pd

from boostlab.answers.regression_trees import build_tree, predict_tree
from boostlab.answers.residuals import fit_residual_trees, residual_step, sum_trees
from boostlab.authoring.samples import right, samples_of, wrong

from . import samples_sums  # noqa: F401 (importing registers them)

regression_trees = samples_of("regression_trees")
row_by_row = regression_trees.row_by_row
slow_and_last_of_ties = regression_trees.slow_and_last_of_ties


@right("residual_step")
def on_a_copy(X, y, prediction, max_depth):
    updated = prediction.copy()
    tree = build_tree(X, y - updated, max_depth)
    updated += predict_tree(tree, X)
    return [tree, updated]


@right("residual_step")
def step_in_plain_python(X, y, prediction, max_depth):
    residuals = [target - guess for target, guess in zip(y, prediction, strict=True)]
    tree = slow_and_last_of_ties(X, np.array(residuals), max_depth)
    return tree, [a + b for a, b in zip(prediction, row_by_row(tree, X), strict=True)]


@right("residual_step")
def from_what_remains(X, y, prediction, max_depth):
    residuals = -(prediction - y)
    tree = build_tree(X, residuals, max_depth=max_depth)
    return tree, pd.Series(y - (residuals - predict_tree(tree, X)))


@right("residual_step")
def with_a_note(rows, targets, so_far, depth):
    tree = build_tree(rows, targets - so_far, depth)
    print(tree)
    return tree | {"depth": depth}, tuple(sum_trees([tree], rows) + so_far)


def step(X, targets, base, max_depth, sign=1):
    tree = build_tree(X, targets, max_depth)
    return tree, base + sign * predict_tree(tree, X)


@wrong("residual_step", "residual_reversed")
def fits_the_overshoot(X, y, prediction, max_depth):
    return step(X, prediction - y, prediction, max_depth)


@wrong("residual_step", "fitted_to_targets")
def fits_y(X, y, prediction, max_depth):
    return step(X, y, prediction, max_depth)


@wrong("residual_step", "residual_sign_lost")
def fits_squared_errors(X, y, prediction, max_depth):
    return step(X, np.square(prediction - y), prediction, max_depth)


@wrong("residual_step", "old_prediction_dropped")
def correction_alone(X, y, prediction, max_depth):
    return step(X, y - prediction, 0, max_depth)


@wrong("residual_step", "correction_subtracted")
def moves_away(X, y, prediction, max_depth):
    return step(X, y - prediction, prediction, max_depth, sign=-1)


@wrong("residual_step", "residuals_added")
def copies_the_targets(X, y, prediction, max_depth):
    return build_tree(X, y - prediction, max_depth), y


@wrong("residual_step", "added_to_targets")
def corrects_y(X, y, prediction, max_depth):
    tree = build_tree(X, y - prediction, max_depth)
    return tree, predict_tree(tree, X) + y


@wrong("residual_step", "depth_not_passed")
def always_a_stump(X, y, prediction, max_depth):
    return residual_step(X, y, prediction, 1)


@wrong("residual_step", "changed_argument")
def adds_in_place(X, y, prediction, max_depth):
    tree = build_tree(X, y - prediction, max_depth)
    prediction += predict_tree(tree, X)
    return tree, prediction


@wrong("residual_step", "results_swapped")
def in_the_other_order(X, y, prediction, max_depth):
    return residual_step(X, y, prediction, max_depth)[::-1]


@wrong("residual_step", "returns_residuals")
def what_is_left(X, y, prediction, max_depth):
    tree, new = residual_step(X, y, prediction, max_depth)
    return tree, y - new


@wrong("residual_step", "prediction_not_moved")
def old_prediction_back(X, y, prediction, max_depth):
    return build_tree(X, y - prediction, max_depth), prediction


@right("fit_residual_trees")
def tracking_residuals(X, y, n_trees, max_depth):
    trees, residuals = [], y.copy()
    while len(trees) < n_trees:
        trees.append(build_tree(X, residuals, max_depth))
        residuals -= predict_tree(trees[-1], X)
    return trees


@right("fit_residual_trees")
def slow_with_other_ties(X, y, n_trees, max_depth):
    trees = []
    for _ in range(n_trees):
        left = [y[i] - sum(row_by_row(tree, [X[i]])[0] for tree in trees) for i in range(len(y))]
        trees.append(slow_and_last_of_ties(X, np.array(left), max_depth))
    return trees


@right("fit_residual_trees")
def recursively(X, y, n_trees, max_depth):
    if n_trees == 0:
        return ()
    tree = build_tree(X, y, max_depth)
    return tree, *recursively(X, y - predict_tree(tree, X), n_trees - 1, max_depth)


@right("fit_residual_trees")
def from_a_scalar_zero(X, y, n_trees, max_depth):
    steps = [(None, 0)]
    for _ in range(n_trees):
        steps.append(residual_step(X, y, steps[-1][1], max_depth))
    return [tree for tree, _ in steps[1:]]


def boost(X, y, n_trees, max_depth, next_targets):
    trees, targets = [], y
    for _ in range(n_trees):
        trees.append(build_tree(X, targets, max_depth))
        targets = next_targets(targets, predict_tree(trees[-1], X), sum_trees(trees, X))
    return trees


@wrong("fit_residual_trees", "only_latest_tree_subtracted")
def forgets_earlier_trees(X, y, n_trees, max_depth):
    return boost(X, y, n_trees, max_depth, lambda targets, latest, total: y - latest)


@wrong("fit_residual_trees", "starts_from_mean")
def centred(X, y, n_trees, max_depth):
    return tracking_residuals(X, y - np.mean(y), n_trees, max_depth)


@wrong("fit_residual_trees", "residual_reversed")
def prediction_minus_target(X, y, n_trees, max_depth):
    return boost(X, y, n_trees, max_depth, lambda targets, latest, total: latest - targets)


@wrong("fit_residual_trees", "residual_reversed")
def total_minus_target(X, y, n_trees, max_depth):
    return boost(X, y, n_trees, max_depth, lambda targets, latest, total: total - y)


@wrong("fit_residual_trees", "every_tree_fitted_to_y")
def all_alike(X, y, n_trees, max_depth):
    return [build_tree(X, y, max_depth)] * n_trees


@wrong("fit_residual_trees", "subtracted_twice")
def total_off_the_residuals(X, y, n_trees, max_depth):
    return boost(X, y, n_trees, max_depth, lambda targets, latest, total: targets - total)


@wrong("fit_residual_trees", "old_prediction_added_twice")
def adds_the_whole_prediction(X, y, n_trees, max_depth):
    trees, total = [], 0
    while len(trees) < n_trees:
        tree, update = residual_step(X, y, total, max_depth)
        trees, total = [*trees, tree], total + update
    return trees


@wrong("fit_residual_trees")
def keeps_the_pairs(X, y, n_trees, max_depth):
    return [(tree, predict_tree(tree, X)) for tree in fit_residual_trees(X, y, n_trees, max_depth)]


@wrong("fit_residual_trees", "wrong_number_of_trees")
def first_tree_extra(X, y, n_trees, max_depth):
    return tracking_residuals(X, y, n_trees + 1, max_depth)


@wrong("fit_residual_trees", "changed_argument")
def eats_the_targets(X, y, n_trees, max_depth):
    trees = fit_residual_trees(X, y, n_trees, max_depth)
    y -= sum_trees(trees, X)
    return trees


@wrong("fit_residual_trees")
def newest_first(X, y, n_trees, max_depth):
    return fit_residual_trees(X, y, n_trees, max_depth)[::-1]


@wrong("fit_residual_trees", "stops_when_perfect")
def until_perfect(X, y, n_trees, max_depth):
    trees = fit_residual_trees(X, y, n_trees, max_depth)
    return trees[:1] if np.allclose(predict_tree(trees[0], X), y) else trees


@wrong("fit_residual_trees", "starts_from_targets")
def nothing_left(X, y, n_trees, max_depth):
    return fit_residual_trees(X, y - y, n_trees, max_depth)


@wrong("residual_step", "added_to_residuals")
def corrects_the_residuals(X, y, prediction, max_depth):
    left = y - prediction
    tree = build_tree(X, left, max_depth)
    return tree, predict_tree(tree, X) + left


@wrong("residual_step", "prediction_added_to_targets")
def sum_for_difference(X, y, prediction, max_depth):
    tree = build_tree(X, np.add(prediction, y), max_depth)
    return tree, predict_tree(tree, X) + prediction


@wrong("residual_step", "step_rounded")
def as_in_the_tables(X, y, prediction, max_depth):
    return step(X, (y - prediction).round(2), prediction, max_depth)


@wrong("residual_step", "fitted_to_signs")
def up_or_down(X, y, prediction, max_depth):
    return step(X, np.sign(y - prediction), prediction, max_depth)


@wrong("residual_step", "residuals_from_a_mean")
def from_the_average(X, y, prediction, max_depth):
    return step(X, y - np.mean(y), prediction, max_depth)


@wrong("residual_step", "no_step_when_perfect")
def nothing_to_do(X, y, prediction, max_depth):
    return residual_step(X, y, prediction, max_depth) if any(y != prediction) else ({}, y)


@wrong("fit_residual_trees", "leaves_left_out")
def real_trees_only(X, y, n_trees, max_depth):
    return [tree for tree in fit_residual_trees(X, y, n_trees, max_depth) if "dim" in tree]


@wrong("fit_residual_trees", "trees_shrunk")
def a_tenth_of_each(X, y, n_trees, max_depth):
    return boost(X, y, n_trees, max_depth, lambda targets, latest, total: y - total / 10)


@wrong("fit_residual_trees", "first_tree_is_the_mean")
def leaf_first(X, y, n_trees, max_depth):
    return [{"value": y.mean()}, *fit_residual_trees(X, y - y.mean(), n_trees - 1, max_depth)]
