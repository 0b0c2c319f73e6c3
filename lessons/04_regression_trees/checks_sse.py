"""Checks for scoring one cut."""

from boostlab.authoring import Exercise, Mistake, Part, edit

from .checks_split_inputs import sse_cases

SPLIT_SSE = Exercise(
    "split_sse",
    [Part(sse_cases, "the ten points, unsorted columns, uneven sides, points on the threshold")],
    hints=[
        "Follow one row of the table: part the targets into two groups, score each group, and add.",
        "Comparing `column` with the threshold gives True or False for each point. That array can "
        "pick entries out of `y`, and `~` turns it into its opposite.",
    ],
    mistakes=[
        Mistake(
            "threshold_goes_right",
            "points exactly on the threshold go right",
            "Does 'at most' include equality?",
            edit("<=", "<"),
        ),
        Mistake(
            "threshold_on_both_sides",
            "points exactly on the threshold count on both sides, or on neither",
            "Every point goes exactly one way. Are your two conditions exact opposites?",
            edit("y[~goes_left]", "y[column >= thresh]"),
            edit("y[goes_left]", "y[column < thresh]"),
        ),
        Mistake(
            "cuts_the_targets",
            "it compares the targets with the threshold",
            "A new point has no target to ask about. Which array decides who goes left?",
            edit("column <= thresh", "y <= thresh"),
        ),
        Mistake(
            "column_taken_as_sorted",
            "it takes the first few points for the left side, whatever their feature is",
            "That works for the lesson's tables, which are in order. Rows can come in any order.",
            edit("column <= thresh", "np.sort(column) <= thresh"),
        ),
        Mistake(
            "lone_point_is_nan",
            "a side with a single point gives nan",
            "Does something divide by one less than the number of points, as pandas' variance "
            "does? What is one point's miss from its own mean?",
            edit("misses @ misses", "side.var(ddof=1) * (len(side) - 1)"),
        ),
        Mistake(
            "variances_added",
            "it averages each side's squared misses, where it should add them up",
            "Do you take a mean or a variance of each side? In the table above, does a side with "
            "three points count for the same as a side with one?",
            edit("misses @ misses", "side.var()"),
        ),
        Mistake(
            "mean_not_sum",
            "it gives the mean of the squared misses, not their sum",
            "Your result is too small by a factor of the number of points. What does the first S "
            "in SSE stand for?",
            edit("return total", "return total / len(y)"),
        ),
        Mistake(
            "one_mean_for_both",
            "both sides are measured from the mean of all the points",
            "Then the cut makes no difference. What does each side predict?",
            edit("side.mean()", "y.mean()"),
        ),
        Mistake(
            "left_mean_for_both",
            "the right side is measured from the left side's mean",
            "Each side predicts its own mean. If you copied a line, did you change every name in "
            "it?",
            edit("side.mean()", "y[goes_left].mean()"),
        ),
        Mistake(
            "misses_not_squared",
            "it adds up the sizes of the misses, without squaring them",
            "In the table above, the targets 8 and 16 each miss their mean by 4. "
            "What is their SSE?",
            edit("misses @ misses", "np.abs(misses).sum()"),
        ),
        Mistake(
            "sum_squared",
            "the misses cancel, so the result is always 0",
            "Misses above and below a mean add up to nothing. Do you square before you add?",
            edit("misses @ misses", "misses.sum() ** 2"),
        ),
        Mistake(
            "one_side_only",
            "it counts only one side of the cut",
            "Every point has a miss. Are both sides worked out, and does the second's error join "
            "the first, or replace it?",
            edit("total +=", "total ="),
            edit(", y[~goes_left]", ","),
        ),
        Mistake(
            "column_for_targets",
            "it measures the spread of the feature, not of the targets",
            "`column` only decides who goes where. Which numbers are we trying to predict?",
            edit("y[goes_left], y[~goes_left]", "column[goes_left], column[~goes_left]"),
        ),
        Mistake(
            "wrong_count",
            "each side's variance is multiplied by another count than its own",
            "A variance times the number of that side's own points is the side's squared "
            "error. Which count do you use?",
            edit("misses @ misses", "side.var() * len(y)"),
        ),
        Mistake(
            "wrong_centre",
            "the misses are not measured from each side's mean",
            "What does a side predict for its points? A miss is the distance from that.",
            *(
                edit("side.mean()", centre)
                for centre in (
                    "np.median(side)",
                    "thresh",
                    "0",
                    "side.sum()",
                    "side.sum() / len(y)",
                )
            ),
        ),
        Mistake(
            "sides_reweighted",
            "each side's error is rescaled before the two are added",
            "The SSE is the plain total of all the squared misses: no shares, and no averages.",
            edit("misses @ misses", "misses @ misses * len(side) / len(y)"),
        ),
        Mistake(
            "sample_variance",
            "each side's variance is one that divides by n - 1",
            "pandas and the statistics module divide by one less than the count, and NumPy "
            "by the count. What does multiplying by the count then give?",
            edit("misses @ misses", "side.var(ddof=1) * len(side)"),
            edit(
                "float(misses @ misses)",
                "float(misses @ misses) * len(side) / max(len(side) - 1, 1)",
            ),
        ),
        Mistake(
            "root_taken",
            "it takes a square root of the squared misses",
            "The SSE has no root in it. Does your code take one, perhaps inside np.std or "
            "np.linalg.norm?",
            edit("return total", "return total**0.5"),
            edit("misses @ misses", "(misses @ misses) ** 0.5"),
            edit("misses @ misses", "side.std()"),
            edit("misses @ misses", "side.std() * len(side)"),
        ),
        Mistake(
            "square_misplaced",
            "the square does not cover the whole miss",
            "Python raises to a power before it subtracts. Check your brackets on a side "
            "with one point, whose error is 0.",
            edit("misses @ misses", "np.sum(side**2 - side.mean())"),
            edit("misses @ misses", "np.sum(side - side.mean() ** 2)"),
            edit("misses @ misses", "np.sum(side**2) - side.mean() ** 2"),
        ),
    ],
)
