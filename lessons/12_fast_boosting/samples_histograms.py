"""Bins, their totals and the best cut, as students might write them."""

import itertools
import math

import numpy as np
import pandas as pd

from boostlab.authoring.samples import right, wrong


@right("bin_features")
def counted_in_loops(X, edges):
    return [[sum(edge < x for edge in edges[:, dim]) for dim, x in enumerate(row)] for row in X]


@right("bin_features")
def by_broadcasting(X, edges):
    return (X[:, None, :] > edges).sum(axis=1)


@right("bin_features")
def digitised_as_floats(X, edges):
    bins = np.zeros(X.shape)
    for dim in range(X.shape[1]):
        bins[:, dim] = np.digitize(X[:, dim], edges[:, dim], right=True)
    return bins


@right("bin_features")
def as_table(X, edges):
    return pd.DataFrame(X).apply(lambda column: edges[:, column.name].searchsorted(column))


@wrong("bin_features", "edge_goes_high")
def plain_digitize(X, edges):
    return np.column_stack([np.digitize(x, own) for x, own in zip(X.T, edges.T, strict=True)])


@wrong("bin_features", "bins_off_by_one")
def from_one(X, edges):
    return by_broadcasting(X, edges) + 1


@wrong("bin_features", "first_features_edges")
def shared_edges(X, edges):
    return np.searchsorted(edges[:, 0], X)


@wrong("bin_features", "row_per_feature")
def list_of_columns(X, edges):
    return [own.searchsorted(x) for x, own in zip(X.T, edges.T, strict=True)]


@wrong("bin_features", "copies_counted_once")
def copies_counted_once(X, edges):
    pairs = zip(X.T, edges.T, strict=True)
    return np.column_stack([np.unique(own).searchsorted(x) for x, own in pairs])


@wrong("bin_features")
def always_one_byte(X, edges):
    return by_broadcasting(X, edges).astype(np.uint8)


@wrong("bin_features", "edges_above_counted")
def from_above(X, edges):
    return [sum(row <= edge for edge in edges * 1.0) for row in X]


@right("build_histogram")
def added_in_loops(bins, values, n_bins):
    totals = [[0] * bins.shape[1] for _ in range(n_bins)]
    for row, value in zip(bins, values, strict=True):
        for dim, b in enumerate(row):
            totals[b][dim] += value
    return totals


@right("build_histogram")
def by_masks(bins, values, n_bins):
    return np.array([values @ (bins == b) for b in range(n_bins)])


@right("build_histogram")
def by_add_at(bins, values, n_bins):
    totals = np.zeros((n_bins, bins.shape[1]))
    np.add.at(totals, (bins, np.arange(bins.shape[1])), values[:, None])
    return totals


@right("build_histogram")
def by_grouping(bins, values, n_bins):
    sums = {dim: pd.Series(values).groupby(column).sum() for dim, column in enumerate(bins.T)}
    return pd.DataFrame(sums).reindex(range(n_bins)).fillna(0)


@wrong("build_histogram", "counts_points")
def counts(bins, values, n_bins):
    return [(bins == b).sum(axis=0) for b in range(n_bins)]


@wrong("build_histogram", "one_point_a_bin")
def indexed_addition(bins, values, n_bins):
    totals = np.zeros((n_bins, bins.shape[1]))
    for dim, column in enumerate(bins.T):
        totals[column, dim] += values
    return totals


@wrong("build_histogram", "empty_bins_dropped")
def up_to_the_highest(bins, values, n_bins):
    return by_masks(bins, values, bins.max() + 1)


@wrong("build_histogram", "totals_rounded")
def in_integers(bins, values, n_bins):
    totals = np.full((n_bins, bins.shape[1]), 0)
    totals[:] = by_add_at(bins, values, n_bins)
    return totals


@wrong("build_histogram", "row_per_feature")
def list_of_histograms(bins, values, n_bins):
    return [np.bincount(column, values, n_bins) for column in bins.T]


@wrong("build_histogram", "not_plain_totals")
def means(bins, values, n_bins):
    return by_masks(bins, values, n_bins) / np.maximum(counts(bins, values, n_bins), 1)


@wrong("build_histogram", "not_plain_totals")
def already_accumulated(bins, values, n_bins):
    return [values @ (bins <= b) for b in range(n_bins)]


def gains(r_hist, c_hist, lam, *, parent=1, half=0.5, running=True):
    def worth(r, c):
        return sum(r) ** 2 / (sum(c) + lam)

    for dim, (r, c) in enumerate(zip(r_hist.T, c_hist.T, strict=True)):
        for b in range(len(r) - 1):
            left = np.arange(len(r)) <= b if running else np.arange(len(r)) == b
            both = worth(r[left], c[left]) + worth(r[~left], c[~left])
            yield dim, b, half * (both - parent * worth(r, c))


def highest(found):
    return max(found, key=lambda cut: cut[2])


@right("histogram_split")
def summed_afresh(r_hist, c_hist, lam):
    return highest(gains(r_hist, c_hist, lam))


@right("histogram_split")
def last_of_tied_cuts(r_hist, c_hist, lam):
    return list(highest(list(gains(r_hist, c_hist, lam))[::-1]))


@right("histogram_split")
def from_both_ends(r_hist, c_hist, lam):
    def worth(r, c):
        return r.cumsum(axis=0) ** 2 / (c.cumsum(axis=0) + lam) / 2

    left, right = worth(r_hist, c_hist), worth(r_hist[::-1], c_hist[::-1])[::-1]
    table = (left[:-1] + right[1:] - left[-1]).T
    return *divmod(table.argmax(), table.shape[1]), table.max()


@right("histogram_split")
def in_xgboosts_letters(r_hist, c_hist, lam):
    G, H = -r_hist[:, 0].sum(), c_hist[:, 0].sum()
    best = (None, None, -math.inf)
    for dim in range(r_hist.shape[1]):
        GL = HL = 0
        for b in range(len(r_hist) - 1):
            GL, HL = GL - r_hist[b, dim], HL + c_hist[b, dim]
            gain = (GL**2 / (HL + lam) + (G - GL) ** 2 / (H - HL + lam) - G**2 / (H + lam)) / 2
            best = (dim, b, gain) if gain > best[2] else best
    return best


@wrong("histogram_split", "lambda_missing")
def no_penalty(r_hist, c_hist, lam):
    return highest(gains(r_hist, c_hist, 0))


@wrong("histogram_split", "parent_missing")
def children_only(r_hist, c_hist, lam):
    return highest(gains(r_hist, c_hist, lam, parent=0))


@wrong("histogram_split", "half_missing")
def doubled(r_hist, c_hist, lam):
    return highest(gains(r_hist, c_hist, lam, half=1))


@wrong("histogram_split", "bins_not_accumulated")
def one_against_the_rest(r_hist, c_hist, lam):
    return highest(gains(r_hist, c_hist, lam, running=False))


@wrong("histogram_split", "totals_over_all_features")
def summed_with_no_axis(r_hist, c_hist, lam):
    R, C, r, c = r_hist.sum(), c_hist.sum(), r_hist.cumsum(0)[:-1], c_hist.cumsum(0)[:-1]
    gains = (r**2 / (c + lam) + (R - r) ** 2 / (C - c + lam) - R**2 / (C + lam)) / 2
    last_bin, dim = divmod(gains.argmax(), gains.shape[1])
    return dim, last_bin, gains.max()


@wrong("histogram_split", "first_right_bin")
def slice_end(r_hist, c_hist, lam):
    dim, b, gain = summed_afresh(r_hist, c_hist, lam)
    return dim, b + 1, gain


@wrong("histogram_split", "negative_gain_lost")
def best_starts_at_zero(r_hist, c_hist, lam):
    return highest([(0, 0, 0.0), *gains(r_hist, c_hist, lam)])


@wrong("histogram_split")
def bins_as_counts(r_hist, c_hist, lam):
    return summed_afresh(r_hist, np.ones_like(c_hist), lam)


@wrong("histogram_split", "totals_not_squared")
def leaf_values_summed(r_hist, c_hist, lam):
    return max(cuts_by(lambda r, c: r / c, r_hist, c_hist, lam), key=lambda cut: cut[2])


@wrong("histogram_split", "keeps_the_worst")
def least_gain(r_hist, c_hist, lam):
    return min(cuts_by(lambda r, c: r * r / c, r_hist, c_hist, lam), key=lambda cut: cut[2])


@wrong("histogram_split", "gain_brackets")
def half_of_the_children(r_hist, c_hist, lam):
    dim, k, gain = max(cuts_by(lambda r, c: r * r / c, r_hist, c_hist, lam), key=lambda cut: cut[2])
    return dim, k, gain - r_hist[:, 0].sum() ** 2 / (c_hist[:, 0].sum() + lam) / 2


def cuts_by(worth, r_hist, c_hist, lam):
    R, C = r_hist.cumsum(0), c_hist.cumsum(0)
    for dim, k in itertools.product(range(R.shape[1]), range(len(R) - 1)):
        r, c = R[[k, -1], dim], C[[k, -1], dim]
        sides = worth(r[0], c[0] + lam) + worth(r[1] - r[0], c[1] - c[0] + lam)
        yield dim, k, (sides - worth(r[1], c[1] + lam)) / 2


@wrong("bin_features", "search_swapped")
def edges_among_values(X, edges):
    return np.transpose([x.searchsorted(e) for x, e in zip(X.T, edges.T, strict=True)])


@wrong("bin_features", "reshaped_not_transposed")
def reshapes_the_bins(X, edges):
    return np.concatenate([e.searchsorted(x) for x, e in zip(X.T, edges.T, strict=True)]).reshape(
        X.shape
    )


@wrong("build_histogram", "bins_found_again")
def histogram_without_a_range(bins, values, n_bins):
    return np.column_stack([np.histogram(b, n_bins, weights=values)[0] for b in bins.T])


@wrong("build_histogram", "totals_carried_over")
def never_cleared(bins, values, n_bins):
    totals, table = np.zeros(n_bins), []
    for column in bins.T:
        totals = totals + np.bincount(column, values, n_bins)
        table.append(totals)
    return np.transpose(table)


@wrong("histogram_split", "lambda_in_every_bin")
def lambda_inside_the_sum(r_hist, c_hist, lam):
    found = []
    for dim in range(r_hist.shape[1]):
        for k in range(1, len(r_hist)):
            r, c = r_hist[:, dim], c_hist[:, dim]
            left, right, both = (
                r[s].sum() ** 2 / (c[s] + lam).sum()
                for s in (slice(k), slice(k, None), slice(None))
            )
            found.append((dim, k - 1, (left + right - both) / 2))
    return max(found, key=lambda cut: cut[2])


@wrong("bin_features", "first_features_values")
def always_column_zero(X, edges):
    return (X[:, None, :1] > edges).sum(axis=1)


@wrong("build_histogram", "reshaped_not_transposed")
def reshapes_the_totals(bins, values, n_bins):
    return np.concatenate([np.bincount(b, values, n_bins) for b in bins.T]).reshape(n_bins, -1)


@wrong("histogram_split", "right_side_wrong")
def left_curvature_twice(r_hist, c_hist, lam):
    r, c = r_hist.cumsum(0), c_hist.cumsum(0) + lam
    gain = ((r**2 + (r[-1] - r) ** 2) / c - r[-1] ** 2 / c[-1])[:-1] / 2
    k, dim = divmod(gain.argmax(), gain.shape[1])
    return dim, k, gain.max()


@wrong("bin_features", "last_bin_missed")
def first_edge_that_holds_it(X, edges):
    return np.argmax(X[:, None] <= edges, axis=1)


@wrong("build_histogram", "empty_bins_nan")
def grouped_and_reindexed(bins, values, n_bins):
    totals = [pd.Series(values).groupby(column).sum().reindex(range(n_bins)) for column in bins.T]
    return np.column_stack(totals)


@wrong("histogram_split", "light_sides_refused")
def with_a_least_hessian(r_hist, c_hist, lam):
    def worth(r, c):
        return r.sum() ** 2 / (c.sum() + lam) / 2

    found = [
        (dim, k - 1, worth(r[:k], c[:k]) + worth(r[k:], c[k:]) - worth(r, c))
        for dim, (r, c) in enumerate(zip(r_hist.T, c_hist.T, strict=True))
        for k in range(1, len(r))
        if min(c[:k].sum(), c[k:].sum()) >= 1e-3
    ]
    return max(found, key=lambda cut: cut[2])


@wrong("bin_features", "nearest_edge")
def closest(X, edges):
    return [np.argmin((edges - row) ** 2, axis=0) for row in X]
