"""Bins, their totals, and the cut with the highest gain."""

from collections.abc import Iterator

import numpy as np

from boostlab.answers.fast_boosting import bin_edges, histogram_split
from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, body, edit
from boostlab.authoring.inputs import features
from boostlab.authoring.regression_inputs import CANCELLING

Cut = tuple[int, int, float]
SIX = "the six points"


def bin_cases(rng: Rng) -> Iterator[Case]:
    X = np.array([[1.0], [2], [4], [7], [9], [30]])
    yield Case(X, bin_edges(X, 3), label=SIX, printed=[[0], [0], [1], [1], [2], [2]])
    for n, d, n_bins, scale in [(4, 1, 2, 5), (5, 2, 3, 5000), (4, 4, 4, 5), (12, 3, 5, 0.00005)]:
        X = features(rng, n, d, scale)
        yield Case(X, bin_edges(X, n_bins))
    X = features(rng, 12, 2)  # edges that were chosen from other points
    yield Case(X[:7], bin_edges(X[7:], 4))
    X = rng.permutation(np.column_stack([[0, 0, 0, 0, 1, 3], np.full(6, 2.0)]))
    yield Case(X, bin_edges(X, 6))
    yield Case(np.array([[280.001], [-1], [rng.integers(299)]]), np.arange(299.0)[:, None])
    yield Case(features(rng, 1, 2), bin_edges(features(rng, 3, 2), 3), loose=True)


def histogram_cases(rng: Rng) -> Iterator[Case]:
    bins, r = np.array([[0], [0], [1], [1], [2], [2]]), np.array([-3.0, -1, 3, 5, 1, 3])
    yield Case(bins, r, 3, label=SIX, printed=[[-4], [8], [4]])
    for n, d, n_bins in [(4, 1, 2), (6, 2, 3), (9, 3, 3), (20, 4, 5)]:
        every_bin = np.resize(np.arange(n_bins), n)
        bins = np.column_stack([rng.permutation(every_bin) for _ in range(d)])
        yield Case(bins, features(rng, n, 1)[:, 0], n_bins)
    for used in ([0, 1, 1, 0], [3, 1, 1, 3], [0, 0, 0, 2]):
        yield Case(rng.permutation(used)[:, None], features(rng, 4, 1)[:, 0], 4)
    yield Case(np.array([[1, 0]]), features(rng, 1, 1, 5000)[:, 0], 3, loose=True)
    # Small and equal values, as curvatures are.
    yield Case(np.array([[1], [0], [1], [1]]), np.full(4, 0.00025), 2, loose=True)
    yield Case(np.array([[1], [0], [1], [0], [2]]), CANCELLING, 3, loose=True)


def tied_cuts(own: Cut, r_hist: np.ndarray, c_hist: np.ndarray, lam: float) -> list[Cut]:
    """Return every cut with the highest gain, as those on either side of an empty bin are."""
    cuts = [own]
    for last_bin, dim in np.ndindex(len(r_hist) - 1, r_hist.shape[1]):
        r_sides, c_sides = (
            np.add.reduceat(h[:, [dim]], [0, last_bin + 1]) for h in (r_hist, c_hist)
        )
        gain = histogram_split(r_sides, c_sides, lam)[2]
        if gain > own[2] - 1e-9 and (dim, last_bin) != own[:2]:
            cuts.append((dim, last_bin, gain))
    return cuts


def split_case(rng: Rng, n_bins: int, d: int, lam: float, best: tuple[int, int]) -> Case:
    """Return the histograms of some points whose residuals jump at the cut `best`."""
    n, (dim, last_bin) = 3 * n_bins, best
    bins = np.column_stack([rng.permutation(n) // 3 for _ in range(d)])
    r = rng.choice([-1, 1]) * (rng.integers(1, 20, n) / 10 - 3 * (bins[:, dim] <= last_bin))
    inside = bins == np.arange(n_bins)[:, None, None]
    totals = [np.round(v @ inside, 2) for v in (r, rng.integers(1, 100, n) / 100)]
    return Case(*totals, lam)


def split_cases(rng: Rng) -> Iterator[Case]:
    r_hist, c_hist = np.array([[-4.0], [8], [4]]), np.full((3, 1), 2.0)
    yield Case(r_hist, c_hist, 2.0, label=SIX, printed={"dim": 0, "last_bin": 0, "gain": 10})
    yield split_case(rng, 2, 1, 1.0, (0, 0))
    yield split_case(rng, 4, 1, 0.5, (0, 2))
    yield split_case(rng, 3, 4, 3.0, (3, 0))
    yield split_case(rng, 3, 3, 0.001, (2, 1))
    yield split_case(rng, 5, 2, 1.5, (0, 3))
    yield split_case(rng, 9, 3, 10.0, (1, 4))
    r_hist, c_hist, lam = split_case(rng, 3, 2, 0.1, (0, 1)).arguments
    yield Case(*(np.insert(h, [0, 2, 3], 0, axis=0) for h in (r_hist, c_hist)), lam, loose=True)
    # The gain falls before it peaks, after a bin with no pull.
    r_hist, c_hist = np.array([[-2.5, 2, -0.5031, 0, 3], [1, 0.5, 0.25, 2.125, 0.0625]])[..., None]
    yield Case(r_hist, c_hist, 1.0, loose=True)
    yield Case(np.array([[-1.0], [-0.5], [3]]), np.array([[2], [1], [0.0004]]), 1.0, loose=True)
    for lam in (2.0, 5.0):  # bins so alike that no cut pays
        counts = rng.choice(np.arange(2.0, 9), (3, 1), replace=False)
        yield Case(4 * counts + [[0.1], [0], [0.2]], counts, lam)
    yield Case((4 * counts + [[0.1], [0], [0.2]]) * 1e9, counts, 5.0, loose=True)


EXERCISES = [
    Exercise(
        "bin_features",
        [Part(bin_cases, "values on an edge and beyond the last, repeated edges, many bins")],
        hints=[
            "Take one feature at a time: a column of X, and the same column of the edges.",
            "The edges are in order. The number of them below a value is also the position at "
            "which you would insert that value to keep them in order.",
        ],
        mistakes=[
            Mistake(
                "edge_goes_high",
                "a value exactly on an edge lands in the bin above it",
                "In the table, which bin holds the 2? Trees send a value on the threshold left, "
                "and the bins have to agree.",
                edit("X[:, dim])", 'X[:, dim], side="right")'),
            ),
            Mistake(
                "bins_off_by_one",
                "every bin number is off by one",
                "A value with no edge below it belongs in bin 0.",
                edit(".T", ".T + 1"),
                edit(".T", ".T - 1"),
            ),
            Mistake(
                "first_features_edges",
                "every feature is binned by the edges of feature 0",
                "Features have different scales, so each has its own column of edges.",
                edit("edges[:, dim]", "edges[:, 0]"),
            ),
            Mistake(
                "row_per_feature",
                "it has a row for each feature, not for each point",
                "The result should have the shape of X. Print both shapes: where do your features "
                "become rows?",
                edit(".T", ""),
            ),
            Mistake(
                "edges_above_counted",
                "it counts the edges above each value",
                "The lowest values belong in bin 0. Which way round is your comparison?",
                body("return (edges >= X[:, None]).sum(axis=1)"),
                body("return (edges > X[:, None]).sum(axis=1)"),
            ),
            Mistake(
                "search_swapped",
                "it looks the edges up among the values, not the values among the edges",
                "Which of the two is sorted, and for which do you want one answer each? See "
                "help(np.searchsorted).",
                edit("edges[:, dim], X[:, dim]", "X[:, dim], edges[:, dim]"),
            ),
            Mistake(
                "reshaped_not_transposed",
                "the right bins are dealt into the wrong rows and columns",
                "Each row belongs to one point. Do you reshape, or fill the table in another "
                "order? reshape only breaks the lines elsewhere: it does not turn a table.",
                edit("np.array(columns).T", "np.reshape(columns, X.shape)"),
            ),
            Mistake(
                "first_features_values",
                "every column is made from the values of feature 0",
                "Which column of X does each pass through your loop read?",
                edit("X[:, dim]", "X[:, 0]"),
            ),
            Mistake(
                "last_bin_missed",
                "a value above every edge does not land in the last bin",
                "There is one more bin than there are edges. Follow the 30 of the six points "
                "through your code: does any edge stop it?",
                edit(".T", ".T % len(edges)"),
                edit(".T", ".T.clip(0, len(edges) - 1)"),
            ),
            Mistake(
                "copies_counted_once",
                "an edge that is repeated counts only once",
                "Reread what the exercise says about a very common value.",
                edit("edges[:, dim]", "np.unique(edges[:, dim])"),
            ),
            Mistake(
                "nearest_edge",
                "it gives the number of the nearest edge",
                "A bin lies between two edges. How many edges are below the 30 of the six points?",
                body("return np.abs(X[:, None] - edges).argmin(axis=1)"),
            ),
        ],
    ),
    Exercise(
        "build_histogram",
        [Part(histogram_cases, "points in any order, several features, empty bins")],
        hints=[
            "With loops: start from a table of zeros, and for each point and feature add the "
            "point's value to one entry. Which one?",
            "NumPy's function counts how often each whole number occurs in one column. One of its "
            "options makes it add up something else instead, and another sets the least length.",
        ],
        mistakes=[
            Mistake(
                "counts_points",
                "it counts the points in each bin, whatever their values",
                "Bin 0 of the table holds two points, and its total is -4.",
                edit("weights=values, ", ""),
            ),
            Mistake(
                "one_point_a_bin",
                "each bin keeps the value of only one of its points",
                "Every point has to be added. Does `=` or `=+` overwrite the total? Or do you add "
                "through an array of indices, which acts only once on a repeated index?",
                body(
                    "totals = np.zeros((n_bins, bins.shape[1]))\n"
                    "totals[bins, np.arange(bins.shape[1])] += values[:, None]\n"
                    "return totals"
                ),
            ),
            Mistake(
                "empty_bins_dropped",
                "it goes wrong when the last bins are empty",
                "There have to be n_bins rows, even if no point is in the top bins. Does the size "
                "of your result come from n_bins, or from the bins that occur?",
                edit(", minlength=n_bins", ""),
                any_failure=True,
            ),
            Mistake(
                "totals_rounded",
                "the totals are cut down to whole numbers",
                "An array of integers drops the fraction of whatever is put in it. What type has "
                "the table that you fill?",
                edit("np.array(totals).T", "np.array(totals).T.astype(int)"),
                edit("weights=values", "weights=np.trunc(values)"),
                body(
                    "totals = np.zeros((n_bins, bins.shape[1]), int)\n"
                    "for (i, dim), b in np.ndenumerate(bins):\n"
                    "    totals[b, dim] += values[i]\n"
                    "return totals"
                ),
            ),
            Mistake(
                "row_per_feature",
                "it has a row for each feature, not for each bin",
                "Compare the shape of your result with the one in the docstring.",
                edit("np.array(totals).T", "np.array(totals)"),
            ),
            Mistake(
                "not_plain_totals",
                "an entry is not the plain total of its own bin",
                "Each entry adds up the values of one bin's points: no average, and no running "
                "sum yet.",
                edit("np.array(totals).T", "np.cumsum(totals, axis=1).T"),
                edit(
                    "minlength=n_bins)",
                    "minlength=n_bins) / np.bincount(column, minlength=n_bins).clip(1)",
                ),
            ),
            Mistake(
                "bins_found_again",
                "it divides the range of the bin numbers into new bins",
                "The points are binned already. Left to itself, np.histogram spreads its bins "
                "from the smallest number that it sees to the largest.",
                edit(
                    "np.bincount(column, weights=values, minlength=n_bins)",
                    "np.histogram(column, n_bins, weights=values)[0]",
                ),
            ),
            Mistake(
                "totals_carried_over",
                "each feature's totals include those of the features before it",
                "Every feature has a histogram of its own. Where do you start from zero?",
                edit("np.array(totals).T", "np.cumsum(totals, axis=0).T"),
            ),
            Mistake(
                "reshaped_not_transposed",
                "the right totals are dealt into the wrong rows and columns",
                "Each column belongs to one feature. Do you reshape, or fill the table in another "
                "order? reshape only breaks the lines elsewhere: it does not turn a table.",
                edit("np.array(totals).T", "np.reshape(totals, (n_bins, -1))"),
            ),
            Mistake(
                "empty_bins_nan",
                "a bin with no points holds nan",
                "What does the exercise say an empty bin's total is? A nan can come from 0 / 0, "
                "from a mean of nothing, or from a gap that pandas fills.",
                edit(
                    "np.array(totals).T",
                    "np.where([np.isin(range(n_bins), column) for column in bins.T], totals, "
                    "np.nan).T",
                ),
            ),
        ],
    ),
    Exercise(
        "histogram_split",
        [Part(split_cases, "uneven curvatures, several features, empty bins, negative gains")],
        fields=["dim", "last_bin", "gain"],
        ties={"histogram_split": tied_cuts},
        hints=[
            "Start with one feature. Running sums down its two columns give the left totals of "
            "every cut, and their last entries are the parent's totals.",
            "The right totals are what the left ones leave of the parent's. The very last running "
            "sum is no cut, since it has no bin to its right.",
            "Keep the best so far from one feature to the next, starting from a gain that any "
            "cut beats, even a negative one.",
        ],
        mistakes=[
            Mistake(
                "lambda_missing",
                "lambda is missing from one or more of the three terms",
                "Each leaf pays the penalty, the parent too. Work through the table's first row.",
                edit("(C + lam)", "C"),
                edit("    R_running, C", "    lam = 1e-12\n    R_running, C"),
                edit("(C - C_left + lam)", "(C - C_left + 1e-12)"),
            ),
            Mistake(
                "parent_missing",
                "the parent's worth is not taken off",
                "That finds the right cut, but cannot tell whether cutting beats not cutting.",
                edit("(children - R**2 / (C + lam))", "children"),
                edit("children - R", "children + R"),
            ),
            Mistake(
                "half_missing",
                "the gain is twice what it should be",
                "What stands in front of the bracket in the formula?",
                edit("0.5 * ", ""),
            ),
            Mistake(
                "bins_not_accumulated",
                "it sets one bin against all the others",
                "The left side of a cut is every bin up to last_bin, not that bin alone.",
                edit("R_running[:-1], C_running[:-1]", "r_hist[:-1], c_hist[:-1]"),
            ),
            Mistake(
                "totals_over_all_features",
                "the parent's totals are summed over all the features",
                "Every column holds all of the points. How often does the whole table count each?",
                edit("R_running[-1], C_running[-1]", "r_hist.sum(), c_hist.sum()"),
            ),
            Mistake(
                "first_right_bin",
                "it gives the first bin on the right, not the last on the left",
                "For the table's best cut, only bin 0 goes left. What should last_bin be?",
                edit("int(last_bin)", "int(last_bin) + 1"),
            ),
            Mistake(
                "negative_gain_lost",
                "it goes wrong when every cut has a negative gain",
                "The best cut is wanted even then. Can a 0 beat it in your search? That might be "
                "a best so far that starts at 0, or a 'cut' after the last bin.",
                edit("R_running[:-1], C_running[:-1]", "R_running, C_running"),
                edit("np.argmax(gains)", "np.argmax(gains) if gains.max() > -1e9 else None"),
                any_failure=True,
            ),
            Mistake(
                "totals_not_squared",
                "the gain does not square each side's total pull",
                "First add up a side's pulls, and then square that total.",
                edit("R_left**2", "R_left", "(R - R_left) ** 2", "(R - R_left)", "R**2", "R"),
                edit(
                    "R_left**2",
                    "np.cumsum(r_hist**2, 0)[:-1]",
                    "(R - R_left) ** 2",
                    "((r_hist**2).sum(0) - np.cumsum(r_hist**2, 0)[:-1])",
                    "R**2",
                    "(r_hist**2).sum(0)",
                ),
            ),
            Mistake(
                "keeps_the_worst",
                "it keeps the cut with the lowest gain",
                "An error should be low, but this is a gain.",
                edit("np.argmax", "np.argmin"),
            ),
            Mistake(
                "gain_brackets",
                "a term of the gain is not as in the formula",
                "Each of the three terms is a squared total over its own curvature plus lambda, "
                "and the half applies to them all. Work through the table's first row.",
                edit("0.5 * (children - R**2 / (C + lam))", "0.5 * children - R**2 / (C + lam)"),
                edit("(C - C_left + lam)", "(C + lam)"),
                edit("(R - R_left) ** 2", "(R**2 - R_left**2)"),
                edit(
                    "(C_left + lam)",
                    "C_left + lam",
                    "(C - C_left + lam)",
                    "(C - C_left) + lam",
                    "(C + lam)",
                    "C + lam",
                ),
            ),
            Mistake(
                "lambda_in_every_bin",
                "lambda is added once for every bin, not once for each side",
                "lambda belongs to a leaf, however many bins it holds. Do you add it before the "
                "totals, or after?",
                edit(
                    "np.cumsum(c_hist,",
                    "np.cumsum(c_hist + lam,",
                    "(C_left + lam)",
                    "C_left",
                    "C - C_left + lam",
                    "C - C_left",
                    "(C + lam)",
                    "C",
                ),
            ),
            Mistake(
                "right_side_wrong",
                "the right side's term is not made from that side's own totals and lambda",
                "Print the pull and the curvature of both sides for one cut. Do they add up to "
                "the parent's, before lambda goes in?",
                edit("(C - C_left + lam)", "(C_left + lam)"),
                edit("(C - C_left + lam)", "(C - C_left - lam)"),
                edit("(R - R_left) ** 2", "R**2"),
            ),
            Mistake(
                "light_sides_refused",
                "it passes over cuts that leave little curvature on one side",
                "XGBoost has such a rule, but this exercise tries every cut.",
                *(
                    edit(
                        "    last_bin, dim =",
                        f"    gains[np.minimum(C_left, C - C_left) < {least}] = -np.inf\n"
                        "    last_bin, dim =",
                    )
                    for least in (0.001, 1)
                ),
            ),
        ],
    ),
]
