"""The sum of the trees and its errors, as students might write them."""

import functools
import itertools

import numpy as np
import pandas as pd

from boostlab.answers.regression_trees import predict_tree
from boostlab.answers.residuals import sum_trees
from boostlab.authoring.samples import right, samples_of, wrong

regression_trees = samples_of("regression_trees")
row_by_row = regression_trees.row_by_row


@right("sum_trees")
def running_total(trees, X):
    total = np.zeros(X.shape[0])
    for tree in trees:
        total += predict_tree(tree, X)
    return total


@right("sum_trees")
def sum_in_plain_python(trees, X):
    return [sum(row_by_row(tree, [row])[0] for tree in reversed(trees)) for row in X]


@right("sum_trees")
def by_reduce(trees, X):
    return functools.reduce(np.add, (predict_tree(tree, X) for tree in trees))


@right("sum_trees")
def by_columns(trees, X):
    return pd.DataFrame({m: predict_tree(tree, X) for m, tree in enumerate(trees)}).sum(axis=1)


@wrong("sum_trees", "trees_averaged")
def like_a_forest(trees, X):
    return running_total(trees, X) / len(trees)


@wrong("sum_trees", "one_tree_only")
def last_tree(trees, X):
    return predict_tree(trees[-1], X)


@wrong("sum_trees", "wrong_axis")
def total_for_each_tree(trees, X):
    return [sum(predict_tree(tree, X)) for tree in trees]


@wrong("sum_trees", "first_tree_skipped")
def from_index_one(trees, X):
    return sum(predict_tree(trees[m], X) for m in range(1, len(trees)))


@wrong("sum_trees", "first_tree_twice")
def starts_from_the_first(trees, X):
    return predict_tree(trees[0], X) + running_total(trees, X)


@wrong("sum_trees")
def four_at_most(trees, X):
    return running_total(trees[:4], X)


@right("mse_after_each_tree")
def by_slices(trees, X, y):
    return [np.mean((sum_trees(trees[: m + 1], X) - y) ** 2) for m in range(len(trees))]


@right("mse_after_each_tree")
def by_cumsum(trees, X, y):
    return np.square(np.cumsum([predict_tree(tree, X) for tree in trees], 0) - y).mean(1)


@right("mse_after_each_tree")
def errors_in_plain_python(trees, X, y):
    stages = [sum_in_plain_python(trees[:m], X) for m in range(1, len(trees) + 1)]
    return tuple(sum((a - b) ** 2 for a, b in zip(y, s, strict=True)) / len(y) for s in stages)


@right("mse_after_each_tree")
def by_norm(trees, X, y):
    totals = itertools.accumulate(predict_tree(tree, X) for tree in trees)
    return pd.Series([np.linalg.norm(y - total) ** 2 / y.size for total in totals])


@wrong("mse_after_each_tree", "each_tree_alone")
def one_at_a_time(trees, X, y):
    return [by_slices([tree], X, y)[0] for tree in trees]


@wrong("mse_after_each_tree", "sum_not_mean")
def total_errors(trees, X, y):
    return by_cumsum(trees, X, y) * len(y)


@wrong("mse_after_each_tree", "squared_after_averaging")
def bracket_misplaced(trees, X, y):
    return [np.mean(sum_trees(trees[: m + 1], X) - y) ** 2 for m in range(len(trees))]


@wrong("mse_after_each_tree", "not_squared")
def root_taken(trees, X, y):
    return by_cumsum(trees, X, y) ** 0.5


@wrong("mse_after_each_tree", "scored_before_the_tree")
def slices_one_short(trees, X, y):
    return [np.mean((running_total(trees[:m], X) - y) ** 2) for m in range(len(trees))]


@wrong("mse_after_each_tree", "final_error_only")
def whole_list_each_time(trees, X, y):
    return [np.mean((sum_trees(trees, X) - y) ** 2) for _ in trees]


@wrong("mse_after_each_tree", "variance_of_misses")
def by_variance(trees, X, y):
    return [np.var(sum_trees(trees[: m + 1], X) - y) for m in range(len(trees))]


@wrong("mse_after_each_tree", "trees_averaged")
def scored_as_a_forest(trees, X, y):
    each = [predict_tree(tree, X) for tree in trees]
    return [np.mean((y - np.mean(each[: m + 1], 0)) ** 2) for m in range(len(each))]


@wrong("mse_after_each_tree", "wrong_count")
def per_tree(trees, X, y):
    return [sum((y - sum_trees(trees[: m + 1], X)) ** 2) / (m + 1) for m in range(len(trees))]


@wrong("sum_trees", "total_doubled")
def total_on_both_sides(trees, X):
    F = 0
    for tree in trees:
        F += predict_tree(tree, X) + F
    return F


@wrong("mse_after_each_tree", "summed_along_points")
def running_total_per_tree(trees, X, y):
    return [np.mean((np.cumsum(predict_tree(t, X)) - y) ** 2) for t in trees]


@wrong("mse_after_each_tree", "averaged_over_trees")
def mean_down_the_stages(trees, X, y):
    return sum((y - sum_trees(trees[: m + 1], X)) ** 2 for m in range(len(trees))) / len(trees)


@wrong("mse_after_each_tree", "earlier_trees_recounted")
def sums_of_sums(trees, X, y):
    F = np.cumsum([sum_trees(trees[: m + 1], X) for m in range(len(trees))], axis=0)
    return ((F - y) ** 2).mean(axis=1)


@wrong("mse_after_each_tree", "squares_subtracted")
def power_binds_first(trees, X, y):
    return [np.mean(y - sum_trees(trees[: m + 1], X) ** 2) for m in range(len(trees))]


@wrong("mse_after_each_tree", "variance_of_misses")
def spread_of_the_misses(trees, X, y):
    stages = [sum_trees(trees[: m + 1], X) for m in range(len(trees))]
    return np.var(y - np.array(stages), axis=1)


@wrong("mse_after_each_tree", "not_the_misses")
def targets_left_out(trees, X, y):
    stages = [sum_trees(trees[: m + 1], X) for m in range(len(trees))]
    return [np.mean(F**2) for F in stages]


@wrong("mse_after_each_tree", "errors_carried_over")
def total_never_cleared(trees, X, y):
    stages = [sum_trees(trees[: m + 1], X) for m in range(len(trees))]
    return np.cumsum([sum((y - F) ** 2) for F in stages]) / len(y)


@wrong("mse_after_each_tree", "doubled_not_squared")
def one_star(trees, X, y):
    stages = [sum_trees(trees[: m + 1], X) for m in range(len(trees))]
    return [np.mean((y - F) * 2) for F in stages]


@wrong("sum_trees", "some_trees_left_out")
def each_tree_once(trees, X):
    return running_total({str(tree): tree for tree in trees}.values(), X)


@wrong("sum_trees", "sum_shrunk")
def first_tree_as_the_start(trees, X):
    return predict_tree(trees[0], X) + running_total(trees[1:], X) / 10


@wrong("mse_after_each_tree", "stage_found_by_value")
def by_index(trees, X, y):
    return [np.mean((y - sum_trees(trees[: trees.index(t) + 1], X)) ** 2) for t in trees]


@wrong("mse_after_each_tree", "stages_left_out")
def without_repeats(trees, X, y):
    return pd.unique(by_cumsum(trees, X, y))


@wrong("mse_after_each_tree", "best_error_so_far")
def never_rises(trees, X, y):
    return list(itertools.accumulate(by_slices(trees, X, y), min))


@wrong("mse_after_each_tree", "errors_halved")
def as_a_loss(trees, X, y):
    return 0.5 * by_cumsum(trees, X, y)


@wrong("mse_after_each_tree", "scored_from_the_mean")
def with_a_start(trees, X, y):
    return by_slices([{"value": y.mean()}, *trees], X, y)[1:]


@wrong("mse_after_each_tree", "errors_rounded")
def four_decimals(trees, X, y):
    return [round(error, 4) for error in by_slices(trees, X, y)]
