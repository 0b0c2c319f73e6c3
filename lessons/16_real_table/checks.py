"""Checks for lesson 16."""

from collections.abc import Iterator

import numpy as np

from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, body, edit

FIVE = "the five rows"
LABELS, SCORES = np.array([1, 0, 1, 0, 0]), np.array([0.9, 0.7, 0.6, 0.6, 0.2])
# Rows, then the step between scores and their middle: tiny, huge, and close together far from 0.
SCALES = [(5, 0.01, 0.5), (7, 1e-9, 0.0), (9, 1000.0, 0.0), (12, 1e-6, 100.0)]


def fold_cases(rng: Rng) -> Iterator[Case]:
    printed = [0, 0, 1, 2, 1, 0, 2]
    yield Case(np.array([7, 7, 3, 9, 3, 5, 9]), 3, label="the table's rows", printed=printed)
    for turns, n_folds, largest in [
        ([0, 1, 0, 2], 2, 10),
        ([0, 1, 2, 3, 4], 3, 30),
        ([0, 0, 0, 1, 2, 1, 3, 4, 0, 5], 4, 20),
        ([0, 1, 1, 2, 3, 2, 4, 5, 6], 6, 100),
        ([0, 1, 2, 3, 4, 2, 5, 6, 4], 2, 7),  # round and round, with a group named 0
        ([0, 1, 0, 2], 5, 50),
    ]:
        names = rng.choice(largest, max(turns) + 1, replace=False)
        if largest == 7:  # the 0 has to be a group that comes back
            names = (names - names[2]) % 7
        names[:2] = np.sort(names[:2])[::-1]  # so that sorting the groups gives other folds
        yield Case(names[turns] + (10**12 if n_folds == 4 else 0), n_folds)  # long, close names


def scored_rows(
    rng: Rng, n: int, step: float, middle: float, tied: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Return labels, with more 0s than 1s, and scores that get some pairs right and some wrong."""
    while True:
        y = rng.permutation(np.arange(n) < 2 + n // 8).astype(int)
        steps = rng.choice(np.arange(-2, 3) if tied else np.arange(-45, 46), n, replace=tied)
        wins = np.sign(steps[y == 1, None] - steps[y == 0])
        if wins.sum() and {-1, 1} <= set(wins.flat) and tied == (0 in wins):
            return y, np.round(middle + step * steps, 10)


def rate_cases(rng: Rng) -> Iterator[Case]:
    printed = {"hit rate": 1 / 2, "false-alarm rate": 1 / 3}
    yield Case(LABELS, SCORES, 0.7, label=FIVE, printed=printed)
    # The labels' type must not go with the label on the threshold, or one is blamed for the other.
    for scale, label, kind in zip(SCALES, (1, 0, 1, 0), (float, float, int, int), strict=True):
        y, scores = scored_rows(rng, *scale)
        yield Case(y.astype(kind), scores, np.sort(scores[y == label])[-2])
    # More 1s than 0s, repeated rows, and a threshold a hair above a score.
    low, middle, high = np.sort(rng.choice(np.arange(1, 99), 3, replace=False)) / 100
    y = np.array([1.0, 0, 1, 1, 0, 1, 0])
    scores = np.array([high, low, middle, high, middle, high, high])
    yield Case(y, scores, round(middle + 1e-10, 10))
    yield Case(np.array([1, 0]), np.array([0, middle]), 0.0, loose=True)
    yield Case(y.astype(int), scores, 1.0, loose=True)


def distinct_cases(rng: Rng) -> Iterator[Case]:
    for turn, scale in enumerate(SCALES):
        y, scores = scored_rows(rng, *scale)
        yield Case(y.astype(float) if turn % 2 else y, scores)
    y, scores = scored_rows(rng, 7, 0.01, 0.5)
    yield Case(1 - y, scores)  # more 1s than 0s
    y, scores = np.array([0, 1, 1]), np.sort(rng.choice(99, 3, replace=False)) / 100
    yield Case(y, scores, loose=True)
    yield Case(1 - y, scores, loose=True)


def tied_cases(rng: Rng) -> Iterator[Case]:
    yield Case(LABELS, SCORES, label=FIVE, printed=0.75)
    for scale in SCALES:
        yield Case(*scored_rows(rng, *scale, tied=True))
    y, scores = scored_rows(rng, 7, 0.01, 0.5, tied=True)
    yield Case(1.0 - y, scores)
    yield Case(np.array([1, 0, 0]), np.full(3, rng.integers(99) / 100), loose=True)


def calibration_cases(rng: Rng) -> Iterator[Case]:
    printed = {"mean probability": [0.2, 0.6, 0.8], "share of 1s": [0, 0.5, 0.5]}
    yield Case(LABELS, SCORES, np.array([0.3, 0.4, 0.6]), label=FIVE, printed=printed)
    for fixed, edges, scale in [
        ([0.13, 0.8], [0.505], 1),
        ([0.0, 0.3, 0.7, 1.0], [0.3, 0.7], 1),
        ([0.0, 0.201, 0.4], [0.2, 0.201, 0.6], 0.001),
    ]:
        p = rng.permutation([*fixed, *rng.integers(1, 100, len(fixed) + 1) / 100])
        y = rng.permutation(len(p)) % 2
        yield Case(y, np.round(p * scale, 8), np.round(np.multiply(edges, scale), 8))
    # Ten bins, one with nothing but a 0, a repeated row, and a value a hair above an edge.
    high = rng.integers(81, 90) / 100
    p = np.array([high, 0.3000001, 0, high, 0.3, 0.9, 0.75])
    yield Case(np.array([1, 1, 0, 1, 0, 0, 1]), p, np.arange(1, 10) / 10)
    p = rng.choice(np.arange(31, 60), 3, replace=False) / 100
    yield Case(np.array([1.0, 0, 1]), p, np.array([0.1, 0.3, 0.6, 0.9]))  # one bin in use


EXERCISES = [
    Exercise(
        "group_folds",
        [Part(fold_cases, "groups scattered among the rows, any group numbers, two to six folds")],
        hints=[
            "Go through the rows, and keep a dict from each group that you have met to its fold.",
            "The number of groups met so far says whose turn it is. The remainder, written %, "
            "brings the deal back round to fold 0.",
        ],
        mistakes=[
            Mistake(
                "rows_dealt",
                "it deals out rows, so a group is spread over several folds",
                "That is the leak that this function is there to stop. The table's first two "
                "rows belong together.",
                body("return np.arange(len(groups)) % n_folds"),
            ),
            Mistake(
                "groups_sorted",
                "the groups are not dealt in the order in which they first appear",
                "In the table, 7 comes first. Does your way of listing the groups keep that "
                "order? np.unique and groupby sort them, and a set keeps no order.",
                edit("dict.fromkeys(groups)", "np.unique(groups)"),
                edit("dict.fromkeys(groups)", "set(groups)"),
            ),
            Mistake(
                "fold_from_name",
                "a group's fold is worked out from its number",
                "The numbers are only names. If they were all even, half of the folds could stay "
                "empty.",
                edit("turns[group]", "group"),
            ),
            Mistake(
                "turn_from_row",
                "the deal moves on with every row, not with every new group",
                "In the table the 3 first appears in row 2, but it is only the second group.",
                edit("turns[group]", "list(groups).index(group)"),
            ),
            Mistake(
                "no_wrap",
                "every group gets a fold of its own",
                "After the last fold, the deal starts again from fold 0.",
                edit(" % n_folds", ""),
            ),
            Mistake(
                "emptiest_fold",
                "a new group goes to the fold with the fewest rows",
                "That evens out the folds, but the groups are to be dealt in turn, like cards, "
                "whatever their size.",
                body(
                    "folds, sizes = {}, np.zeros(n_folds)\n"
                    "for group in dict.fromkeys(groups):\n"
                    "    folds[group] = sizes.argmin()\n"
                    "    sizes[folds[group]] += np.sum(groups == group)\n"
                    "return [folds[group] for group in groups]"
                ),
            ),
        ],
    ),
    Exercise(
        "error_rates",
        [Part(rate_cases, "scores on the threshold, unequal classes, all or none flagged")],
        fields=["hit rate", "false-alarm rate"],
        hints=[
            "First make a true-or-false array that says which rows are flagged.",
            "Each rate looks at the rows of one label only. The mean of a true-or-false array is "
            "the share that is true.",
        ],
        mistakes=[
            Mistake(
                "threshold_not_flagged",
                "a score exactly on the threshold is not flagged",
                "In the table, is the row with 0.7 flagged?",
                edit(">=", ">"),
                edit("flagged[y == 1]", "(scores > thresh)[y == 1]"),
                edit("flagged[y == 0]", "(scores > thresh)[y == 0]"),
            ),
            Mistake(
                "share_of_all_rows",
                "a count is divided by the number of all the rows",
                "The table has five rows, but its rates are 1/2 and 1/3. What are the 2 and the 3?",
                body("return [np.mean((scores >= thresh) & (y == label)) for label in (1, 0)]"),
                edit("flagged[y == 0]", "(flagged & (y == 0))"),
                edit("flagged[y == 1]", "(flagged & (y == 1))"),
            ),
            Mistake(
                "share_of_flagged",
                "a count is divided by the number of flagged rows",
                "That asks how many flags are right, which is called precision. Each of our "
                "rates is a share of one label's rows.",
                body("return y[scores >= thresh].mean(), 1 - y[scores >= thresh].mean()"),
                edit("flagged[y == 0].mean()", "1 - y[flagged].mean()"),
                edit("flagged[y == 1].mean()", "y[flagged].mean()"),
            ),
            Mistake(
                "labels_as_truth_values",
                "it fails when the labels are floats, 0.0 and 1.0",
                "Do you use the labels as a mask or an index, or with & or ~? Floats cannot do "
                "that. Which comparison turns them into true and false?",
                edit("flagged[y == 1].mean()", "(flagged & y).sum() / y.sum()"),
                any_failure=True,
            ),
            Mistake(
                "unflagged_counted",
                "a rate counts the rows that are not flagged",
                "Both rates count flags, and both rise as the threshold falls.",
                edit("flagged[y == 0]", "(~flagged)[y == 0]"),
                edit("flagged[y == 1]", "(~flagged)[y == 1]"),
                edit(">=", "<"),
            ),
        ],
    ),
    Exercise(
        "roc_auc",
        [
            Part(distinct_cases, "tiny and huge scores, unequal classes, any order", "no ties"),
            Part(tied_cases, "scores that 1s and 0s share", "ties"),
        ],
        hints=[
            "Part the scores into those of the 1s and those of the 0s. Only pairs with one of "
            "each count.",
            "For a single 1, count the 0s below it and the 0s equal to it. How many pairs are "
            "there in all?",
        ],
        mistakes=[
            Mistake(
                "ties_lost",
                "a tie counts as a loss",
                "A model that gives every row the same score is guessing. What should it get?",
                edit('"right"', '"left"'),
            ),
            Mistake(
                "ties_won",
                "a tie counts as a win",
                "Then a model that gives every row the same score would be perfect.",
                edit('"left"', '"right"'),
            ),
            Mistake(
                "ties_counted_twice",
                "a tie counts as a win, and then as a half as well",
                "Each pair is a win, a tie or a loss, and only one of them. Does your test for a "
                "win let equal scores through?",
                edit("beaten + beaten_or_tied", "3 * beaten_or_tied - beaten"),
            ),
            Mistake(
                "near_scores_tied",
                "scores that are only close count as a tie",
                "Only the order matters, however small the gap. Rounding, np.isclose and a fixed "
                "grid of thresholds all lose it.",
                body(
                    "a, b = scores[y == 1, None], scores[y == 0]\n"
                    "return np.mean((a > b) + 0.5 * np.isclose(a, b))"
                ),
                body(
                    "a, b = scores[y == 1, None], scores[y == 0]\n"
                    "return np.mean(np.where(np.isclose(a, b), 0.5, a > b))"
                ),
            ),
            Mistake(
                "ties_by_position",
                "a tie is settled by the order of the rows",
                "Sorting puts equal scores one after the other, as if one were higher. Every "
                "tied pair should count one half.",
                body(
                    "ranked = y[np.argsort(scores, kind='stable')]\n"
                    "return np.cumsum(1 - ranked) @ ranked / (sum(y) * sum(1 - y))"
                ),
                body(
                    "ranked = y[np.argsort(-scores, kind='stable')]\n"
                    "return np.cumsum(ranked) @ (1 - ranked) / (sum(y) * sum(1 - y))"
                ),
            ),
            Mistake(
                "pairs_reversed",
                "it counts the pairs that the 0 wins",
                "A model that scores every 1 above every 0 should get 1.",
                edit("y == 1", "y != 1", "y == 0", "y != 0"),
            ),
            Mistake(
                "wrong_number_of_pairs",
                "the wins are not divided by the number of (1, 0) pairs",
                "Five rows gave six pairs. Where does the six come from?",
                edit("np.mean", "np.sum", "len(of_zeros)", "1"),
                edit("np.mean", "np.sum", "len(of_zeros)", "len(y)"),
                edit("np.mean", "np.sum", "len(of_zeros)", "len(y) ** 2"),
                edit("np.mean", "np.sum", "2 * len(of_zeros)", "len(y) * (len(y) - 1)"),
            ),
            Mistake(
                "scores_cut_at_half",
                "it turns the scores into labels first",
                "The AUC uses no threshold. It compares the scores with each other.",
                edit(
                    "    of_ones, of_zeros =", "    scores = scores >= 0.5\n    of_ones, of_zeros ="
                ),
            ),
        ],
    ),
    Exercise(
        "calibration_bins",
        [Part(calibration_cases, "values on an edge, empty bins, probabilities of 0 and 1")],
        fields=["mean probability", "share of 1s"],
        hints=[
            "First find each row's bin: the number of edges strictly below its probability.",
            "Then take the bins in rising order. For each that has any rows, you need two means "
            "over those rows.",
        ],
        mistakes=[
            Mistake(
                "edge_goes_high",
                "a probability exactly on an edge lands in the bin above it",
                "In the table, which bin holds the two rows with 0.6?",
                edit("edges, p", 'edges, p, side="right"'),
            ),
            Mistake(
                "empty_bins_kept",
                "it goes wrong when a bin is empty",
                "An empty bin has no mean. The table's four bins give only three entries.",
                edit("np.unique(bins)", "range(len(edges) + 1)"),
                any_failure=True,
            ),
            Mistake(
                "outer_bin_lost",
                "the first or the last bin is left out",
                "The edges are only the inner ones. There is a bin below the first, and one above "
                "the last.",
                edit("np.unique(bins)", "np.unique(bins[bins < len(edges)])"),
                edit("np.unique(bins)", "np.unique(bins[bins > 0])"),
                edit("np.unique(bins)", "np.unique(bins[(bins > 0) & (bins < len(edges))])"),
            ),
            Mistake(
                "middle_of_bin",
                "it gives each bin's middle, not the mean of its probabilities",
                "The table's first bin runs up to 0.3, and its entry is 0.2.",
                edit("p[rows].mean()", "np.r_[0, edges, 1][bins[rows][0] :][:2].mean()"),
            ),
            Mistake(
                "ones_counted",
                "it gives the number of 1s, not their share",
                "A share can be set beside a probability, whatever the size of the bin.",
                edit("y[rows].mean()", "y[rows].sum()"),
            ),
        ],
    ),
]
