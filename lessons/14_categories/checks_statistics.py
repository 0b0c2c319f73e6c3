"""Target statistics, plain and ordered."""

from collections.abc import Iterator

import numpy as np

from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, body, edit

FIVE = "the five people"
TOWNS, LABELS = np.array([0, 0, 1, 0, 2]), np.array([1.0, 1, 1, 0, 0])
# The codes in use, then the prior and the smoothing.
SETTINGS = [
    ([0, 0, 1], 0.2, 1.0),
    ([0, 1, 1, 1, 2], 0.71234, 2.0),
    ([1, 1, 4, 4, 4, 4, 1025], 0.35, 0.01234),
    ([0, 0, 0, 2, 2, 2, 2, 3, 3], 0.004, 50.0),
]


def labelled(rng: Rng, used: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """Return the rows in random order. Every category of two or more has both labels."""
    mix = rng.permutation(len(used))
    return np.array(used)[mix], (np.arange(len(used)) + rng.integers(2))[mix] % 2.0


def plain_cases(rng: Rng) -> Iterator[Case]:
    yield Case(TOWNS, LABELS, np.array([2, 0, 3]), 0.5, 1.0, label=FIVE, printed=[0.25, 0.625, 0.5])
    for used, prior, smooth in SETTINGS:
        yield Case(*labelled(rng, used), rng.permutation([*set(used), used[0]]), prior, smooth)
    for new in ([3, 1, 2], [7, 4, 0]):  # unseen between the known codes, and beyond each end
        yield Case(*labelled(rng, [1, 1, 1, 3, 4]), np.array(new), rng.integers(1, 5) / 10, 3.0)
    yield Case(rng.permutation([0, 0, 2]), np.ones(3), np.array([0, 0]), 0.0, 3.0)
    codes = rng.permutation([0, 0, 1, 1, 1])  # categories of one label only, held as integers
    yield Case(codes, codes.copy(), np.array([1, 0, 0, 2, 1]), rng.integers(1, 5) / 10, 2.0)


def ordered_cases(rng: Rng) -> Iterator[Case]:
    printed = [0.25, 0.5, 0.5, 0.5, 0.5]
    yield Case(TOWNS, LABELS, np.array([3, 0, 4, 1, 2]), 0.5, 1.0, label=FIVE, printed=printed)
    for used, prior, smooth in SETTINGS:
        order = rng.permutation(len(used))
        while np.array_equal(order[order], np.arange(len(used))):  # it would be its own inverse
            order = rng.permutation(len(used))
        yield Case(*labelled(rng, used), order, prior, smooth)
    codes, y = labelled(rng, [0, 0, 0, 0, 0])
    yield Case(codes, y.astype(int), np.array([1, 2, 3, 4, 0]), 0.0, 2.0)


EXERCISES = [
    Exercise(
        "target_means",
        [Part(plain_cases, "several priors and smoothings, gaps in the codes, unseen codes")],
        hints=[
            "For one new code you need two numbers: how many training rows have that code, and "
            "the sum of their labels.",
            "For a code that no training row has, both are 0. What does the formula give then?",
        ],
        mistakes=[
            Mistake(
                "not_smoothed",
                "it gives the bare mean of the labels",
                "Town B has a single label, 1, and yet its statistic is 0.75.",
                body("return [y[codes == c].mean() if c in codes else prior for c in new_codes]"),
            ),
            Mistake(
                "prior_counted_once",
                "the prior counts as one row, whatever smooth is",
                "There are smooth extra rows, and each has the prior as its label. They belong "
                "both above the line and below it.",
                edit("smooth * prior", "prior"),
                edit("smooth * prior", "prior", "+ smooth)", "+ 1)"),
                edit("+ smooth)", "+ 1)"),
            ),
            Mistake(
                "own_prior",
                "it uses the mean of y, not the prior that it is given",
                "The mean of the labels is a common choice, but the choice is the caller's.",
                edit("* prior", "* y.mean()"),
            ),
            Mistake(
                "mean_for_sum",
                "it puts the mean of a category's labels where their sum belongs",
                "Town A has the labels 1, 1 and 0. Where does its 2.5 come from?",
                edit("(totals[new_codes]", "((totals / np.maximum(counts, 1))[new_codes]"),
            ),
            Mistake(
                "unseen_code",
                "it goes wrong on a code that no training row has",
                "New rows can bring new towns, even with codes above all the known ones. They get "
                "the prior.",
                edit("new_codes.max() + 1", "0"),
                body(
                    "own = {c: y[codes == c] for c in codes}\n"
                    "return [(own[c].sum() + smooth * prior) / (len(own[c]) + smooth)"
                    " for c in new_codes]"
                ),
                any_failure=True,
            ),
        ],
    ),
    Exercise(
        "ordered_means",
        [Part(ordered_cases, "shuffled orders, several priors and smoothings, gaps in the codes")],
        hints=[
            "Go through the rows as they arrive, and keep two running numbers for each category: "
            "the sum of its labels so far, and their count.",
            "For each row there are two things to do: work out its statistic, and add it to the "
            "running numbers. Which has to come first?",
            "Make the result at its full length before the loop, and put each statistic at its "
            "row's own number.",
        ],
        mistakes=[
            Mistake(
                "own_label_seen",
                "a row's own label is in its statistic",
                "That is the very leak. The first row of a town should get the prior.",
                edit(
                    "(totals[code] + s", "(totals[code] + y[row] + s", "+ smooth)", "+ 1 + smooth)"
                ),
            ),
            Mistake(
                "later_rows_seen",
                "a row sees the rows that arrive after it",
                "Leaving out only its own label is not enough. It may see only those ahead of it.",
                body(
                    "totals, counts = np.bincount(codes, y)[codes], np.bincount(codes)[codes]\n"
                    "return (totals - y + smooth * prior) / (counts - 1 + smooth)"
                ),
            ),
            Mistake(
                "order_ignored",
                "the rows arrive from first to last, whatever the order says",
                "In the second example, which row is the first from town A?",
                edit("in order", "in range(len(y))"),
            ),
            Mistake(
                "order_as_places",
                "it reads order as each row's place in the queue",
                "It is the other way round: order[0] is the number of the row that comes first.",
                edit("in order", "in np.argsort(order)"),
            ),
            Mistake(
                "left_in_arrival_order",
                "the statistics are right, but not back in the rows' original order",
                "Entry 0 of the result has to belong to row 0, whenever that row arrived.",
                edit("return statistics", "return statistics[order]"),
                edit("return statistics", "return statistics[order][order]"),
            ),
            Mistake(
                "categories_mixed",
                "a row sees the earlier rows of every category",
                "Each town has its own running sum and its own count.",
                edit("code = codes[row]", "code = 0"),
            ),
            Mistake(
                "statistics_truncated",
                "the statistics are cut down to whole numbers",
                "An array made 'like' the codes or the labels may hold integers, and then drops "
                "the fraction of whatever is put in it.",
                edit("np.zeros(len(y))", "np.zeros_like(y)"),
                edit("np.zeros(len(y))", "np.zeros_like(codes)"),
            ),
        ],
    ),
]
