"""The fast stump, as students might write it."""

import itertools
import math

import numpy as np

from boostlab.answers.fast_boosting import fast_stump
from boostlab.authoring.samples import right, wrong


def cuts(sorted_X, order, y, D, *, start=None, changes=None, skip_equal=True, skip_last=False):
    """Yield (dim, position, error of polarity +1), sliding past one point at a time."""
    for dim in range(sorted_X.shape[1]):
        error = sum(D[y == -1]) if start is None else start
        for k, i in enumerate(order[:-1, dim] if skip_last else order[:, dim]):
            error += D[i] * y[i] if changes is None else changes(k, i)
            is_last = k == len(y) - 1
            if is_last or not skip_equal or sorted_X[k, dim] != sorted_X[k + 1, dim]:
                yield dim, k, error


def best_of(found, sorted_X, polarities=(1, -1), shift=0):
    stumps = [
        (
            {"dim": dim, "thresh": sorted_X[:, dim].take(k + shift, mode="clip"), "polarity": sign},
            error if sign == 1 else 1 - error,
        )
        for dim, k, error in found
        for sign in polarities
    ]
    return min(stumps, key=lambda stump: round(stump[1], 12))


@right("fast_stump")
def one_point_at_a_time(sorted_X, order, y, D):
    return best_of(cuts(sorted_X, order, y, D), sorted_X)


@right("fast_stump")
def last_of_ties(sorted_X, order, y, D):
    return list(best_of(list(cuts(sorted_X, order, y, D))[::-1], sorted_X, (-1, 1)))


@right("fast_stump")
def every_cut_afresh(sorted_X, order, y, D):
    best = None, math.inf
    for dim, polarity in itertools.product(range(order.shape[1]), (1, -1)):
        values = sorted(set(sorted_X[:, dim]))
        for thresh in [values[0] - 1, *((a + b) / 2 for a, b in itertools.pairwise(values))]:
            pairs = zip(sorted_X[:, dim], order[:, dim], strict=True)
            error = sum(D[i] for x, i in pairs if (-polarity if x <= thresh else polarity) != y[i])
            if error < best[1]:
                best = {"dim": dim, "thresh": thresh, "polarity": polarity}, error
    return best


@right("fast_stump")
def all_features_at_once(sorted_X, order, y, D):
    errors = D[y < 0].sum() + (D * y)[order].cumsum(axis=0)
    is_cut = np.diff(sorted_X, axis=0, append=np.inf) > 0
    both = np.where(is_cut, [errors, 1 - errors], np.nan)
    side, k, dim = np.unravel_index(np.nanargmin(both), both.shape)
    return {"dim": dim, "thresh": sorted_X[k, dim], "polarity": 1 - 2 * side}, both[side, k, dim]


@wrong("fast_stump", "changes_not_sorted")
def order_unused(sorted_X, order, y, D):
    return best_of(cuts(sorted_X, order, y, D, changes=lambda k, i: D[k] * y[k]), sorted_X)


@wrong("fast_stump", "weights_not_sorted")
def labels_sorted_only(sorted_X, order, y, D):
    return best_of(cuts(sorted_X, order, y, D, changes=lambda k, i: D[k] * y[i]), sorted_X)


@wrong("fast_stump", "running_sum_start")
def from_nothing(sorted_X, order, y, D):
    return best_of(cuts(sorted_X, order, y, D, start=0), sorted_X)


@wrong("fast_stump", "one_polarity")
def lowest_sum_only(sorted_X, order, y, D):
    return best_of(cuts(sorted_X, order, y, D), sorted_X, [1])


@wrong("fast_stump", "polarity_reversed")
def back_to_front(sorted_X, order, y, D):
    stump, error = one_point_at_a_time(sorted_X, order, y, D)
    return stump | {"polarity": -stump["polarity"]}, error


@wrong("fast_stump", "threshold_off_by_one")
def next_value(sorted_X, order, y, D):
    return best_of(cuts(sorted_X, order, y, D), sorted_X, shift=1)


@wrong("fast_stump", "largest_value_skipped")
def between_points_only(sorted_X, order, y, D):
    return best_of(cuts(sorted_X, order, y, D, skip_last=True), sorted_X)


@wrong("fast_stump", "cuts_between_equals")
def every_position(sorted_X, order, y, D):
    return best_of(cuts(sorted_X, order, y, D, skip_equal=False), sorted_X)


@wrong("fast_stump", "first_of_equals")
def compared_with_the_one_before(sorted_X, order, y, D):
    found = []
    for dim, (values, rows) in enumerate(zip(sorted_X.T, order.T, strict=True)):
        errors = D[y < 0].sum() + np.cumsum((D * y)[rows])
        for k in np.unique(values, return_index=True)[1]:
            for polarity, error in [(1, errors[k]), (-1, 1 - errors[k])]:
                found.append(({"dim": dim, "thresh": values[k], "polarity": polarity}, error))
    return min(found, key=lambda pair: pair[1])


@wrong("fast_stump")
def two_features_only(sorted_X, order, y, D):
    return one_point_at_a_time(sorted_X[:, :2], order[:, :2], y, D)


@wrong("fast_stump", "error_not_flipped")
def running_error_kept(sorted_X, order, y, D):
    stump, error = fast_stump(sorted_X, order, y, D)
    return stump, error if stump["polarity"] == 1 else 1 - error


@wrong("fast_stump", "order_carried_over")
def labels_overwritten(sorted_X, order, y, D):
    orders = list(itertools.accumulate(order.T, lambda before, own: before[own]))
    return one_point_at_a_time(sorted_X, np.column_stack(orders), y, D)


@wrong("fast_stump", "ruled_out_cuts_win")
def masked_before_turning(sorted_X, order, y, D):
    errors = D[y == -1].sum() + np.cumsum((D * y)[order], axis=0)
    errors[:-1][sorted_X[:-1] == sorted_X[1:]] = np.inf
    both = np.stack([errors, 1 - errors])
    turned, k, dim = np.unravel_index(both.argmin(), both.shape)
    return {"dim": dim, "thresh": sorted_X[k, dim], "polarity": 1 - 2 * turned}, both.min()


@wrong("fast_stump", "position_as_threshold")
def row_number_kept(sorted_X, order, y, D):
    return best_of(cuts(sorted_X, order, y, D), np.indices(order.shape)[0])


@wrong("fast_stump", "labels_not_sorted")
def only_weights_move(sorted_X, order, y, D):
    return best_of(cuts(sorted_X, order, y, D, changes=lambda k, i: D[i] * y[k]), sorted_X)
