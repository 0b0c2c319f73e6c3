"""Scoring a cut and finding the best, as students might write them."""

import itertools

import numpy as np
import pandas as pd

from boostlab.answers.regression_trees import split_sse
from boostlab.authoring.samples import right, wrong


def sides(column, y, thresh):
    return y[column <= thresh], y[column > thresh]


@right("split_sse")
def size_times_variance(column, y, thresh):
    return sum(len(side) * np.var(side) for side in sides(column, y, thresh))


@right("split_sse")
def in_plain_python(column, y, thresh):
    groups = {True: [], False: []}
    for value, target in zip(column, y, strict=True):
        groups[value <= thresh].append(target)
    return sum((t - sum(group) / len(group)) ** 2 for group in groups.values() for t in group)


@right("split_sse")
def by_groupby(column, y, thresh):
    return ((y - pd.Series(y).groupby(column > thresh).transform("mean")) ** 2).sum()


@right("split_sse")
def by_sums_of_squares(x, targets, cut):
    print("cutting at", cut)
    return targets @ targets - sum(s.sum() ** 2 / s.size for s in sides(x, targets, cut))


@wrong("split_sse", "threshold_goes_right")
def strictly_below(column, y, thresh):
    return sum(len(side) * side.var() for side in (y[column < thresh], y[column >= thresh]))


@wrong("split_sse", "threshold_on_both_sides")
def equality_twice(column, y, thresh):
    return sum(len(side) * side.var() for side in (y[column <= thresh], y[column >= thresh]))


@wrong("split_sse", "cuts_the_targets")
def parted_by_y(column, y, thresh):
    return sum(((side - side.mean()) ** 2).sum() for side in sides(y, y, thresh))


@wrong("split_sse", "left_mean_for_both")
def line_copied(column, y, thresh):
    low, high = sides(column, y, thresh)
    return sum((low - low.mean()) ** 2) + sum((high - low.mean()) ** 2)


@wrong("split_sse", "variances_added")
def two_variances(column, y, thresh):
    return sum(map(np.var, sides(column, y, thresh)))


@wrong("split_sse", "mean_not_sum")
def weighted_variance(column, y, thresh):
    return sum(len(side) / len(y) * side.var() for side in sides(column, y, thresh))


@wrong("split_sse", "one_mean_for_both")
def no_cut(column, y, thresh):
    return len(y) * y.var()


@wrong("split_sse", "misses_not_squared")
def absolute_misses(column, y, thresh):
    return sum(sum(abs(side - side.mean())) for side in sides(column, y, thresh))


@wrong("split_sse", "sum_squared")
def bracket_misplaced(column, y, thresh):
    return sum(np.sum(side - side.mean()) ** 2 for side in sides(column, y, thresh))


@wrong("split_sse", "one_side_only")
def left_side_alone(column, y, thresh):
    return sum(column <= thresh) * y[column <= thresh].var()


@wrong("split_sse", "column_for_targets")
def spread_of_x(column, y, thresh):
    return size_times_variance(column, column, thresh)


@wrong("split_sse", "column_taken_as_sorted")
def assumes_sorted(column, y, thresh):
    return sum(len(side) * side.var() for side in np.split(y, [sum(column <= thresh)]))


@wrong("split_sse", "sample_variance")
def sample_variance(column, y, thresh):
    return sum(len(side) * side.var(ddof=1) for side in sides(column, y, thresh))


@wrong("split_sse", "wrong_centre")
def around_the_median(column, y, thresh):
    return sum(((s - np.median(s)) ** 2).sum() for s in sides(column, y, thresh))


@wrong("split_sse", "sides_reweighted")
def by_shares(column, y, thresh):
    return sum(len(s) ** 2 * s.var() for s in sides(column, y, thresh)) / len(y)


def midpoints(values):
    return [(a + b) / 2 for a, b in itertools.pairwise(values)]


def gaps(column):
    return midpoints(sorted(set(column)))


def splits(X, y, cuts=gaps, score=split_sse):
    return [(dim, t, score(X[:, dim], y, t)) for dim in range(X.shape[1]) for t in cuts(X[:, dim])]


def lowest(candidates):
    return min(candidates, key=lambda split: split[2], default=None)


@right("best_split")
def plain_loops(X, y):
    return lowest(splits(X, y, score=in_plain_python))


@right("best_split")
def last_of_ties(X, y):
    return lowest(splits(X, y, score=size_times_variance)[::-1])


def by_position(X, y, distinct_only):
    for dim, column in enumerate(X.T):
        x, targets = np.array(sorted(zip(column, y, strict=True))).T
        sums = np.cumsum(targets)
        for k in range(1, len(y)):
            if x[k - 1] < x[k] or not distinct_only:
                explained = sums[k - 1] ** 2 / k + (sums[-1] - sums[k - 1]) ** 2 / (len(y) - k)
                yield [dim, (x[k - 1] + x[k]) / 2, y @ y - explained]


@right("best_split")
def cumulative_sums(X, y):
    return lowest(by_position(X, y, distinct_only=True))


@right("best_split")
def from_a_table(X, y):
    table = pd.DataFrame(splits(X, y), columns=["dim", "thresh", "sse"])
    return None if table.empty else table.loc[table.sse.idxmin()]


@right("best_split")
def first_of_ties(X, y):
    return lowest(splits(X, y))


@wrong("best_split", "gives_up_on_equal_targets")
def leaves_pure_nodes_alone(X, y):
    return lowest(splits(X, y)) if len(set(y)) > 1 else None


@wrong("best_split", "threshold_at_a_value")
def at_the_values(X, y):
    return lowest(splits(X, y, np.unique))


@wrong("best_split", "half_the_gap")
def minus_for_plus(X, y):
    return lowest(splits(X, y, lambda column: np.diff(sorted(set(column))) / 2))


@wrong("best_split", "gives_up_at_constant_feature")
def none_inside_the_loop(X, y):
    return lowest(splits(X, y)) if np.ptp(X, axis=0).all() else None


@wrong("best_split", "sides_not_weighted")
def by_variances(X, y):
    return lowest(splits(X, y, score=two_variances))


@wrong("best_split", "returns_mean_error")
def by_mse(X, y):
    return lowest(splits(X, y, score=weighted_variance))


@wrong("best_split", "returns_gain")
def by_gain(X, y):
    gains = [(dim, t, np.sum((y - y.mean()) ** 2) - sse) for dim, t, sse in splits(X, y)]
    return max(gains, key=lambda split: split[2], default=None)


@wrong("best_split", "neighbours_not_sorted")
def in_row_order(X, y):
    return lowest(splits(X, y, midpoints))


@wrong("best_split", "gap_skipped")
def one_gap_short(X, y):
    return lowest(splits(X, y, lambda column: gaps(column)[:-1]))


@wrong("best_split", "cuts_between_equal_values")
def sorted_with_repeats(X, y):
    return lowest(splits(X, y, lambda column: midpoints(sorted(column))))


@wrong("best_split", "cuts_between_equal_values")
def at_every_position(X, y):
    return lowest(by_position(X, y, distinct_only=False))


@wrong("best_split", "last_feature_only")
def reset_for_each_feature(X, y):
    return lowest(split for split in splits(X, y) if split[0] == X.shape[1] - 1)


@wrong("best_split", "first_feature_only")
def one_column(X, y):
    return lowest(splits(X[:, :1], y))


@wrong("best_split", "none_not_returned")
def minimum_of_nothing(X, y):
    return min(splits(X, y), key=lambda split: split[2])


@wrong("best_split", "none_not_returned")
def tuple_of_nones(X, y):
    return lowest(splits(X, y)) or (None, None, np.inf)


@wrong("best_split", "demands_improvement")
def starts_from_the_parent(X, y):
    return lowest(split for split in splits(X, y) if split[2] < len(y) * y.var() - 1e-12)


@wrong("best_split", "fixed_best_so_far")
def finite_starting_error(X, y):
    return lowest(split for split in splits(X, y) if split[2] < 1e6) or (0, 0, 1e6)


@wrong("best_split", "fixed_best_so_far")
def under_a_billion(X, y):
    return lowest(split for split in splits(X, y) if split[2] < 1e9)


@wrong("best_split", "keeps_the_worst")
def highest_sse(X, y):
    return max(splits(X, y), key=lambda split: split[2], default=None)


@wrong("best_split", "last_split_tried")
def bar_never_lowered(X, y):
    return [None, *splits(X, y)][-1]


@wrong("best_split", "grid_thresholds")
def on_the_grid(X, y):
    return lowest(splits(X, y, lambda column: np.linspace(min(column), max(column), 11)[1:-1]))


@wrong("best_split", "midpoint_arithmetic")
def floored_midpoints(X, y):
    return lowest(splits(X, y, lambda x: (np.unique(x)[1:] + np.unique(x)[:-1]) // 2))


@wrong("best_split", "smallest_side")
def two_a_side(X, y):
    return lowest(s for s in splits(X, y) if 1 < sum(X[:, s[0]] <= s[1]) < len(y) - 1)


@wrong("best_split", "last_feature_skipped")
def all_but_one_column(X, y):
    return lowest(splits(X[:, :-1] if X.shape[1] > 1 else X, y))


@wrong("split_sse", "sample_variance")
def unbiased_variances(column, y, thresh):
    sides = y[column <= thresh], y[column > thresh]
    return sum(len(s) * s.var(ddof=1) for s in sides if len(s) > 1)


@wrong("split_sse", "root_taken")
def distance_from_the_means(column, y, thresh):
    sides = y[column <= thresh], y[column > thresh]
    return np.linalg.norm(np.concatenate([s - s.mean() for s in sides]))


@wrong("split_sse", "square_misplaced")
def only_the_mean_squared(column, y, thresh):
    return sum(sum(s - np.mean(s) ** 2) for s in (y[column <= thresh], y[column > thresh]))


@wrong("split_sse", "wrong_count")
def variances_times_all_points(column, y, thresh):
    return len(y) * (np.var(y[column <= thresh]) + np.var(y[column > thresh]))


@wrong("split_sse", "lone_point_is_nan")
def undoing_pandas_divisor(column, y, thresh):
    return sum((len(side) - 1) * pd.Series(side).var() for side in sides(column, y, thresh))
