"""Softmax, one-hot labels and SAMME's alpha, as students might write them."""

import math

import numpy as np
import pandas as pd

from boostlab.answers.gradients import sigmoid
from boostlab.answers.softmax import one_hot, softmax
from boostlab.answers.weights import compute_alpha
from boostlab.authoring.samples import right, wrong


def row_by_row(scores, shift):
    powers = [[math.exp(score - shift(row)) for score in row] for row in scores.tolist()]
    return [[power / sum(row) for power in row] for row in powers]


@right("softmax")
def in_plain_python(scores):
    return row_by_row(scores, max)


@right("softmax")
def by_log_sum_exp(scores):
    return np.exp(scores - np.logaddexp.reduce(scores, axis=1)[:, None])


@right("softmax")
def from_differences(F):
    return 1 / np.exp(F[:, None, :] - F[:, :, None]).sum(axis=2)


@right("softmax")
def as_frame(scores):
    table = pd.DataFrame(scores)
    powers = np.exp(table.sub(table.max(axis=1), axis=0))
    return powers.div(powers.sum(axis=1), axis=0)


@wrong("softmax", "no_shift")
def straight_from_the_formula(scores):
    return row_by_row(scores, lambda row: 0)


@wrong("softmax", "one_shift_for_all_rows")
def by_the_highest_of_all(scores):
    return row_by_row(scores, lambda row: scores.max())


@wrong("softmax", "shift_too_small")
def by_the_lowest(scores):
    return row_by_row(scores, min)


@wrong("softmax", "by_columns")
def down_the_columns(scores):
    return np.exp(scores) / sum(np.exp(scores))


@wrong("softmax", "whole_table")
def one_total(scores):
    return np.exp(scores) / np.sum(np.exp(scores))


@wrong("softmax", "rows_not_lined_up")
def flat_totals(scores):
    return np.exp(scores) / np.exp(scores).sum(1)


@wrong("softmax", "as_misprinted")
def as_the_tutorial(scores):
    return np.exp(scores) / sum(np.exp(scores) for _ in scores.T)


@wrong("softmax", "changed_argument")
def shifts_in_place(scores):
    scores -= scores.max(axis=1)[:, None]
    return in_plain_python(scores)


@wrong("softmax", "sigmoid_for_softmax")
def rescaled_sigmoids(scores):
    return sigmoid(scores) / sigmoid(scores).sum(axis=1)[:, None]


@wrong("softmax", "no_powers")
def plain_shares(scores):
    return [row / sum(row) for row in scores]


@wrong("softmax", "sigmoid_for_softmax")
def one_at_a_time(scores):
    return sigmoid(scores)


@wrong("softmax", "rows_not_normalised")
def shifted_on_top_only(scores):
    return [np.exp(row - max(row)) / sum(np.exp(row)) for row in scores]


@wrong("softmax", "scores_clipped")
def capped(scores):
    return softmax(scores.clip(-100, 100))


@right("one_hot")
def nested_lists(y, classes):
    return [[int(label == name) for name in classes] for label in y]


@right("one_hot")
def boolean_columns(y, classes):
    return np.column_stack([y == name for name in classes])


@right("one_hot")
def rows_of_the_identity(labels, names):
    return np.eye(len(names))[[list(names).index(label) for label in labels]]


@right("one_hot")
def by_dummies(y, classes):
    return pd.get_dummies(pd.Categorical(y, categories=classes))


@wrong("one_hot", "transposed")
def a_row_a_class(y, classes):
    return [1 * (y == name) for name in classes]


@wrong("one_hot", "classes_ignored")
def plain_dummies(y, classes):
    return pd.get_dummies(y)


@wrong("one_hot", "classes_ignored")
def fills_in_sorted_order(y, classes):
    table = np.zeros((len(y), len(classes)))
    for k, name in enumerate(np.unique(y)):
        table[y == name, k] = 1
    return table


@wrong("one_hot", "labels_as_columns")
def indexed_by_label(y, classes):
    table = np.zeros((len(y), len(classes)))
    for i, label in enumerate(y):
        table[i, label] = 1
    return table


@wrong("one_hot", "signed_table")
def signed(y, classes):
    return 2 * boolean_columns(y, classes) - 1


@right("samme_alpha")
def one_logarithm(error, K):
    return math.log((K - 1) * (1 - error) / error)


@right("samme_alpha")
def from_lesson_two(error, K):
    return 2 * compute_alpha(error) + np.log(K - 1)


@right("samme_alpha")
def with_a_small_guard(error, n_classes):
    return np.log((1 - error + 1e-8) / (error + 1e-8)) + np.log(n_classes - 1)


@right("samme_alpha")
def by_arctanh(error, K):
    return 2 * np.arctanh(1 - 2 * error) + np.log1p(K - 2)


@wrong("samme_alpha", "no_class_term")
def lesson_two_again(error, K):
    return compute_alpha(error)


@wrong("samme_alpha", "three_classes_only")
def for_penguins(error, K):
    return one_logarithm(error, 3)


@wrong("samme_alpha", "all_classes_counted")
def one_class_too_many(error, K):
    return one_logarithm(error, K + 1)


@wrong("samme_alpha", "half_kept")
def lesson_two_plus_a_term(error, K):
    return compute_alpha(error) + math.log(K - 1)


@wrong("samme_alpha", "demands_half")
def refuses(error, K):
    if error >= 0.5:
        raise ValueError("no better than a coin")
    return one_logarithm(error, K)


@wrong("samme_alpha")
def never_negative(error, K):
    return max(0, one_logarithm(error, K))


@wrong("samme_alpha", "class_term_misplaced")
def penalised(error, K):
    return np.log((1 - error) / error / (K - 1))


@wrong("samme_alpha", "odds_upside_down")
def beta_inside(error, K):
    return np.log((K - 1) * error / (1 - error))


@wrong("softmax", "shifted_by_columns")
def column_maxima(scores):
    powers = np.exp(scores - np.amax(scores, 0))
    return [row / row.sum() for row in powers]


@wrong("one_hot", "reshaped_not_transposed")
def reshapes_the_classes(y, classes):
    return np.concatenate([1.0 * (y == c) for c in classes]).reshape(-1, len(classes))


@wrong("samme_alpha", "class_term_added_inside")
def one_logarithm_of_a_sum(error, K):
    return np.log(K - 1 + (1 - error) / error)


@wrong("samme_alpha", "odds_without_brackets")
def one_over_the_error(error, K):
    return np.log((K - 1) / error)


@wrong("softmax", "shift_not_subtracted")
def divided_by_the_largest(scores):
    powers = [np.exp(row / max(row)) for row in scores]
    return [row / sum(row) for row in powers]


@wrong("softmax", "wrong_total")
def power_of_the_total(scores):
    return [np.exp(row) / np.exp(sum(row)) for row in scores]


@wrong("samme_alpha", "logarithm_misplaced")
def log_of_the_top(error, K):
    return np.log(K - 1) + np.log(1 - error) / error


@wrong("samme_alpha", "one_class_too_many")
def classes_plus_one(error, K):
    return np.log((K + 1) * (1 - error) / error)


@wrong("one_hot", "one_column_for_two_classes")
def binarized(y, classes):
    table = np.column_stack([y == name for name in classes])
    return table[:, 1:] if len(classes) == 2 else table


@wrong("one_hot", "part_of_a_word")
def name_in_label(y, classes):
    if y.dtype.kind != "U":
        return one_hot(y, classes)
    return np.column_stack([pd.Series(y).str.contains(name) for name in classes])


@wrong("one_hot", "whole_columns_set")
def colon_for_the_rows(y, classes):
    table = np.zeros((len(y), len(classes)))
    table[:, [list(classes).index(label) for label in y]] = 1
    return table
