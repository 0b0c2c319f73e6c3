"""Checks for the sum of the trees and its errors."""

from boostlab.authoring import Exercise, Mistake, Part, body, edit

from .checks_inputs import error_cases, sum_cases

SUM_TREES = Exercise(
    "sum_trees",
    [Part(sum_cases, "the ten points' four trees, new rows, one tree and many")],
    hints=[
        "predict_tree gives one number for each row of X. You want one number for each row too.",
        "Start with a total of 0 for every row, and go through the trees.",
    ],
    mistakes=[
        Mistake(
            "trees_averaged",
            "it averages the trees",
            "These trees are not rival opinions. Stump 1 says 4 and stump 2 corrects that by "
            "2: what should come out?",
            edit("np.sum", "np.mean"),
        ),
        Mistake(
            "one_tree_only",
            "only one of the trees counts",
            "Does each tree's answer join the total, or replace it, as with `=` or `=+`? Does a "
            "loop reset the total, or return too early?",
            edit("in trees", "in trees[-1:]"),
            edit("in trees", "in trees[:1]"),
        ),
        Mistake(
            "wrong_axis",
            "it adds up over the rows of X",
            "Each row needs its own total. Does your sum run through the trees only? Without an "
            "axis, np.sum adds up everything.",
            edit("axis=0", "axis=1"),
            edit(", axis=0", ""),
        ),
        Mistake(
            "first_tree_skipped",
            "the first tree is left out",
            "Lists count from 0, though we number the trees from 1. Where does your loop or slice "
            "start?",
            body("return sum((predict_tree(t, X) for t in trees[1:]), np.zeros(len(X)))"),
        ),
        Mistake(
            "first_tree_twice",
            "the first tree is counted twice",
            "If the total starts as the first tree's prediction, which trees are left to add?",
            edit("in trees", "in [trees[0], *trees]"),
        ),
        Mistake(
            "total_doubled",
            "the total so far is added to itself with each tree",
            "Is the old total on the right of a `+=`, or in the sum twice in another way? It "
            "should be kept just once.",
            body("""
                    total = np.zeros(len(X))
                    for tree in trees:
                        total += total + predict_tree(tree, X)
                    return total
                """),
        ),
        Mistake(
            "some_trees_left_out",
            "some of the trees are left out",
            "Every tree in the list counts: a single leaf, one that says little or nothing, one "
            "that comes twice, and all those after them.",
            edit("in trees", 'in trees if "value" not in tree'),
            edit("tree in trees", "m, tree in enumerate(trees) if tree not in trees[:m]"),
            edit("in trees", "in trees if np.abs(predict_tree(tree, X)).max() > 0.01"),
            edit("in trees", "in trees[:10]"),
        ),
        Mistake(
            "sum_shrunk",
            "only a share of the trees is added",
            "A learning rate comes only in lesson 6. These trees were fitted to be added in full.",
            edit("[predict_tree", "[0.1 * predict_tree"),
            edit(
                "tree, X) for tree in trees",
                "tree, X) * (0.1 if m else 1) for m, tree in enumerate(trees)",
            ),
        ),
    ],
)

MSE_AFTER_EACH_TREE = Exercise(
    "mse_after_each_tree",
    [Part(error_cases, "the ten points' four trees, points that the trees did not grow on")],
    hints=[
        "Go through the trees in order, and note one number after each.",
        "Keep the prediction so far, as you did while fitting. Add a tree to it, then compare "
        "it with y.",
    ],
    mistakes=[
        Mistake(
            "each_tree_alone",
            "each tree is scored alone, without those before it",
            "Tree 2 is only a correction. Which trees should the second entry score? Look for a "
            "total that is replaced, or an index where a slice was meant.",
            edit("residuals - predict", "y - predict"),
        ),
        Mistake(
            "sum_not_mean",
            "it gives the SSE, not the MSE",
            "On the four points, an SSE of 26 is an MSE of 6.5.",
            edit("np.mean", "np.sum"),
        ),
        Mistake(
            "squared_after_averaging",
            "the misses are averaged before they are squared",
            "Misses above and below then cancel. Look at where your brackets close.",
            edit("(residuals**2)", "(residuals) ** 2"),
        ),
        Mistake(
            "not_squared",
            "the errors are not mean squares",
            "The MSE squares each miss and takes the mean, with no root afterwards.",
            edit("residuals**2", "np.abs(residuals)"),
            edit("residuals**2", "residuals"),
            edit("np.array(errors)", "np.sqrt(errors)"),
        ),
        Mistake(
            "scored_before_the_tree",
            "the first entry is the error with no trees at all",
            "Entry 0 is for the first tree. Which trees go into yours? A slice may stop one "
            "short, or the scoring may come before the adding.",
            edit("errors = []", "errors = [np.mean(y**2)]"),
            edit("errors = []", "errors = [np.mean(y**2)]", "in trees", "in trees[:-1]"),
        ),
        Mistake(
            "final_error_only",
            "it only scores the sum of all the trees",
            "Entry 0 should know nothing of the second tree. Which trees go into each entry, and "
            "is an entry kept for each?",
            edit("np.array(errors)", "errors[-1]"),
            edit("np.array(errors)", "errors[-1:]"),
            edit("np.array(errors)", "errors[-1:] * len(trees)"),
        ),
        Mistake(
            "trees_averaged",
            "it scores the average of the trees, not their sum",
            "Each tree is a correction to those before it. How does sum_trees combine them?",
            body(
                "counts = range(1, len(trees) + 1)\n"
                "return [np.mean((y - sum_trees(trees[:m], X) / m) ** 2) for m in counts]"
            ),
        ),
        Mistake(
            "wrong_count",
            "the squared misses are divided by another count than the number of points",
            "A mean over the points divides by how many points there are, however many trees "
            "went into the prediction.",
            *(
                edit("np.mean(residuals**2)", f"np.sum(residuals**2) / {count}")
                for count in ("len(trees)", "(len(errors) + 1)", "(len(y) - 1)", "X.size")
            ),
        ),
        Mistake(
            "summed_along_points",
            "the running total goes across the points, not through the trees",
            "Print the shape of your table. Along which axis do the trees lie?",
            body("""
                    each = [predict_tree(tree, X) for tree in trees]
                    return np.mean((y - np.cumsum(each, axis=1)) ** 2, axis=1)
                """),
        ),
        Mistake(
            "averaged_over_trees",
            "it gives an error for each point, not one for each tree",
            "Each stage needs one mean, taken over the points. What does yours run over? If you "
            "name an axis, that is the one that goes.",
            body("""
                    each = [predict_tree(tree, X) for tree in trees]
                    return np.mean((y - np.cumsum(each, axis=0)) ** 2, axis=0)
                """),
        ),
        Mistake(
            "earlier_trees_recounted",
            "the earlier trees are counted again at every stage",
            "Each tree belongs in a stage once. Do you add a sum of the trees so far to a total "
            "that already holds the earlier ones?",
            edit(
                "for tree in trees:",
                "for m in range(len(trees)):",
                "predict_tree(tree, X)",
                "sum_trees(trees[: m + 1], X)",
            ),
        ),
        Mistake(
            "squares_subtracted",
            "it squares before it subtracts",
            "Check your brackets: it is the whole miss that is squared.",
            edit("np.mean(residuals**2)", "np.mean(y**2 - (y - residuals) ** 2)"),
            edit("np.mean(residuals**2)", "np.mean(y - (y - residuals) ** 2)"),
            edit("np.mean(residuals**2)", "np.mean(y - residuals - y**2)"),
        ),
        Mistake(
            "variance_of_misses",
            "it gives the variance of the misses",
            "A variance takes off the mean first. A model that is always 5 too high has "
            "none: is its error 0?",
            edit("np.mean(residuals**2)", "np.var(residuals)"),
        ),
        Mistake(
            "not_the_misses",
            "what it squares is not the gap between target and prediction",
            "Try a perfect prediction in your head. Is every number that you square then 0?",
            edit("residuals - predict", "residuals + predict"),
            edit("residuals**2", "(y - residuals) ** 2"),
        ),
        Mistake(
            "errors_carried_over",
            "each error includes the errors of the stages before it",
            "The prediction builds up from tree to tree. Should the total of the squared misses?",
            edit("np.array(errors)", "np.cumsum(errors)"),
        ),
        Mistake(
            "doubled_not_squared",
            "the misses are doubled, not squared",
            "One `*` multiplies. How does Python write a power?",
            edit("residuals**2", "residuals * 2"),
            edit("residuals**2", "-residuals * 2"),
        ),
        Mistake(
            "stage_found_by_value",
            "a tree that comes twice gets the error of its first stage both times",
            "Searching a list for a tree finds the first one that is equal to it. Count the "
            "positions as you go.",
            edit("np.array(errors)", "[errors[trees.index(tree)] for tree in trees]"),
        ),
        Mistake(
            "stages_left_out",
            "some stages have no entry",
            "There is one entry for each tree, even if the error is 0, stays the same or rises.",
            edit("np.array(errors)", "list(dict.fromkeys(errors))"),
            *(
                edit("**2))", f"**2))\n        if {test}: break")
                for test in (
                    "errors[-1] < 1e-12",
                    "errors[1:] and errors[-1] == errors[-2]",
                    "errors[1:] and errors[-1] > errors[-2]",
                    "errors[1:] and errors[-1] >= errors[-2]",
                )
            ),
        ),
        Mistake(
            "best_error_so_far",
            "each entry is the lowest error so far",
            "On points that the trees did not grow on, the error can rise. That should show.",
            edit("np.array(errors)", "np.minimum.accumulate(errors)"),
        ),
        Mistake(
            "errors_halved",
            "the errors are half of the MSE",
            "Some books halve the squared error to tidy its derivative. The MSE is a plain mean.",
            edit("np.array(errors)", "np.array(errors) / 2"),
        ),
        Mistake(
            "scored_from_the_mean",
            "the prediction starts from the mean of y",
            "Lesson 6 starts from the mean. Here the trees alone add up to the prediction.",
            edit("residuals = y", "residuals = y - y.mean()"),
        ),
        Mistake(
            "errors_rounded",
            "the errors are rounded",
            "The text rounds only to be easy to read. Late errors differ in their later decimals.",
            *(edit("np.array(errors)", f"np.round(errors, {digits})") for digits in (2, 3, 4, 5)),
        ),
    ],
)
