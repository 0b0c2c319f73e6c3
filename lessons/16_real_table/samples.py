"""Lesson 16, as students might write it."""

import itertools

import numpy as np
import pandas as pd

from boostlab.authoring.samples import right, wrong


@right("group_folds")
def with_a_dict(groups, n_folds):
    folds = {}
    return [folds.setdefault(group, len(folds) % n_folds) for group in groups]


@right("group_folds")
def factorized(groups, n_folds):
    return pd.factorize(groups)[0] % n_folds


@right("group_folds")
def unique_unsorted(groups, n_folds):
    _, first, own = np.unique(groups, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[own] % n_folds


@right("group_folds")
def dealt_into_floats(groups, n_folds):
    folds, turns = np.full(len(groups), np.nan), itertools.cycle(range(n_folds))
    for row, group in enumerate(groups):
        if np.isnan(folds[row]):
            folds[groups == group] = next(turns)
    return folds


@wrong("group_folds", "rows_dealt")
def groups_unused(groups, n_folds):
    return np.resize(range(n_folds), len(groups))


@wrong("group_folds", "groups_sorted")
def by_np_unique(groups, n_folds):
    return np.unique(groups, return_inverse=True)[1] % n_folds


@wrong("group_folds", "fold_from_name")
def remainder_of_the_name(groups, n_folds):
    return groups % n_folds


@wrong("group_folds", "turn_from_row")
def by_the_first_row(groups, n_folds):
    folds = {}
    return [folds.setdefault(group, row % n_folds) for row, group in enumerate(groups)]


@wrong("group_folds", "no_wrap")
def numbered(groups, n_folds):
    return pd.factorize(groups)[0]


@wrong("group_folds", "emptiest_fold")
def evened_out(groups, n_folds):
    folds = np.full(len(groups), -1)
    for group in pd.unique(groups):
        folds[groups == group] = min(range(n_folds), key=lambda fold: np.sum(folds == fold))
    return folds


@wrong("group_folds")
def wrapped_only_once(groups, n_folds):
    turns = pd.factorize(groups)[0]
    return np.where(turns < n_folds, turns, turns - n_folds)


def confusion(y, flagged):
    """Return the hits, misses, false alarms and quiet 0s."""
    return [np.sum((y == label) & (flagged == flag)) for label in (1, 0) for flag in (1, 0)]


@right("error_rates")
def from_four_counts(y, scores, thresh):
    tp, fn, fp, tn = confusion(y, scores >= thresh)
    return tp / (tp + fn), fp / (fp + tn)


@right("error_rates")
def by_dot_products(y, scores, thresh):
    flagged = np.where(scores < thresh, 0, 1)
    return np.array([flagged @ y / y.sum(), flagged @ (1 - y) / (1 - y).sum()])


@right("error_rates")
def grouped_by_label(y, scores, thresh):
    return pd.Series(scores >= thresh).groupby(y).mean().iloc[::-1]


@right("error_rates")
def with_a_guard(y, scores, thresh):
    tp, fn, fp, tn = confusion(y, scores >= thresh)
    return [tp / (tp + fn + 1e-12), 1 - tn / (fp + tn + 1e-12)]


@wrong("error_rates", "threshold_not_flagged")
def strictly_above(y, scores, thresh):
    return from_four_counts(y, scores > thresh, 1)


@wrong("error_rates", "share_of_all_rows")
def over_n(y, scores, thresh):
    return np.array(confusion(y, scores >= thresh)[::2]) / len(y)


@wrong("error_rates", "share_of_flagged")
def false_share_of_the_alarms(y, scores, thresh):
    tp, fn, fp, _ = confusion(y, scores >= thresh)
    return tp / (tp + fn), fp / (fp + tp)


@wrong("error_rates", "share_of_flagged")
def precision_for_the_hit_rate(y, scores, thresh):
    tp, _, fp, tn = confusion(y, scores >= thresh)
    return tp / (tp + fp), fp / (fp + tn)


@wrong("error_rates", "share_of_all_rows")
def false_alarms_over_n(y, scores, thresh):
    tp, fn, fp, _ = confusion(y, scores >= thresh)
    return tp / (tp + fn), fp / len(y)


@wrong("error_rates", "labels_as_truth_values")
def anded_with_the_labels(y, scores, thresh):
    flagged = scores >= thresh
    return (flagged & y).sum() / y.sum(), (flagged & (1 - y)).sum() / (1 - y).sum()


@wrong("error_rates", "unflagged_counted")
def specificity(y, scores, thresh):
    tp, fn, fp, tn = confusion(y, scores >= thresh)
    return tp / (tp + fn), tn / (fp + tn)


@wrong("error_rates", "threshold_not_flagged")
def hits_strictly_above(y, scores, thresh):
    return np.mean(scores[y == 1] > thresh), np.mean(scores[y == 0] >= thresh)


@wrong("error_rates", "results_swapped")
def as_roc_curve_has_them(y, scores, thresh):
    return from_four_counts(y, scores, thresh)[::-1]


def gaps(y, scores):
    return scores[y == 1][:, None] - scores[y == 0]


@right("roc_auc")
def every_pair(y, scores):
    return (np.sign(gaps(y, scores)).mean() + 1) / 2


@right("roc_auc")
def two_loops(y, scores):
    pairs = [(a, b) for a in scores[y == 1] for b in scores[y == 0]]
    return sum(1 if a > b else 0.5 if a == b else 0 for a, b in pairs) / len(pairs)


@right("roc_auc")
def by_mean_ranks(y, scores):
    return from_ranks(y, pd.Series(scores).rank().to_numpy())


def from_ranks(y, ranks):
    ones = y.sum()
    return (ranks @ y - ones * (ones + 1) / 2) / (ones * (len(y) - ones))


@right("roc_auc")
def by_trapezoids(y, scores):
    thresholds = [np.inf, *np.unique(scores)[::-1]]
    hits, alarms = np.transpose([from_four_counts(y, scores, t) for t in thresholds])
    return np.diff(alarms) @ (hits[1:] + hits[:-1]) / 2


@wrong("roc_auc", "ties_lost")
def wins_only(y, scores):
    return np.mean(gaps(y, scores) > 0)


@wrong("roc_auc", "ties_won")
def at_least_as_high(y, scores):
    return np.mean(gaps(y, scores) >= 0)


@wrong("roc_auc", "ties_counted_twice")
def at_least_as_high_and_a_half(y, scores):
    return np.mean(gaps(y, scores) >= 0) + np.mean(gaps(y, scores) == 0) / 2


@wrong("roc_auc", "near_scores_tied")
def with_isclose(y, scores):
    pairs = [(a, b) for a in scores[y == 1] for b in scores[y == 0]]
    return np.mean([0.5 if np.isclose(a, b) else a > b for a, b in pairs])


@wrong("roc_auc", "ties_by_position")
def by_plain_ranks(y, scores):
    return from_ranks(y, scores.argsort(kind="stable").argsort() + 1)


@wrong("roc_auc", "pairs_reversed")
def upside_down(y, scores):
    return every_pair(y, -scores)


@wrong("roc_auc", "wrong_number_of_pairs")
def over_all_pairs_of_rows(y, scores):
    return every_pair(y, scores) * gaps(y, scores).size / len(y) ** 2


@wrong("roc_auc", "scores_cut_at_half")
def of_the_labels(y, scores):
    return every_pair(y, 1.0 * (scores >= 0.5))


@wrong("roc_auc", "near_scores_tied")
def on_a_grid_of_thresholds(y, scores):
    return every_pair(y, np.round(scores, 2))


def in_bins(p, edges):
    return [(low < p) & (p <= high) for low, high in itertools.pairwise(edges)]


def means(y, p, members):
    used = [rows for rows in members if rows.any()]
    return [p[rows].mean() for rows in used], [y[rows].mean() for rows in used]


@right("calibration_bins")
def between_edges(y, p, edges):
    return means(y, p, in_bins(p, [-np.inf, *edges, np.inf]))


@right("calibration_bins")
def by_bincount(y, p, edges):
    bins = np.digitize(p, edges, right=True)
    counts = np.bincount(bins)
    return [np.bincount(bins, v)[counts > 0] / counts[counts > 0] for v in (p, y)]


@right("calibration_bins")
def by_groupby(y, p, edges):
    table = pd.DataFrame({"p": p, "y": y}).groupby((p[:, None] > edges).sum(axis=1)).mean()
    return table["p"], table["y"]


@right("calibration_bins")
def sorted_and_split(y, p, edges):
    rows = np.array(sorted(zip(p, y, strict=True)))
    parts = np.split(rows, np.searchsorted(rows[:, 0], edges, side="right"))
    return np.transpose([part.mean(axis=0) for part in parts if len(part)])


@wrong("calibration_bins", "edge_goes_high")
def digitized(y, p, edges):
    return means(y, p, np.digitize(p, edges) == np.arange(len(edges) + 1)[:, None])


@wrong("calibration_bins", "empty_bins_kept")
def zeros_for_the_empty(y, p, edges):
    members = np.array(in_bins(p, [-1, *edges, 2]))
    return [members @ v / np.maximum(members.sum(axis=1), 1) for v in (p, y)]


@wrong("calibration_bins", "outer_bin_lost")
def one_bin_for_each_edge(y, p, edges):
    return means(y, p, in_bins(p, [-1, *edges]))


@wrong("calibration_bins", "middle_of_bin")
def bin_centres(y, p, edges):
    ends = np.array([0, *edges, 1])
    return between_edges(y, ((ends[:-1] + ends[1:]) / 2)[np.searchsorted(edges, p)], edges)


@wrong("calibration_bins", "ones_counted")
def totals_of_the_labels(y, p, edges):
    members = [rows for rows in in_bins(p, [-1, *edges, 2]) if rows.any()]
    return means(y, p, members)[0], [y @ rows for rows in members]
