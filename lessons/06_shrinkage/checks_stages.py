"""Checks for the stages and the best round."""

from boostlab.authoring import Exercise, Mistake, Part, body, edit

from .checks_inputs import round_cases, stage_cases

TOTALS = "np.cumsum(steps, axis=0)"
BEST = "int(np.argmin(mse)) + 1"


STAGED_PREDICT = Exercise(
    "staged_predict",
    [Part(stage_cases, "the table worked by hand, other rates, new rows, one tree and many")],
    hints=[
        "Everything that you need is in the model's three entries. What is the prediction for "
        "each row before any tree?",
        "Go through the trees, take a step for each as you did while fitting, and keep the "
        "prediction after every step.",
    ],
    mistakes=[
        Mistake(
            "rows_share_one_array",
            "every row is the final prediction",
            "Do all the rows hold one array, which `+=` or an assignment changes later? Or is "
            "each row worked out from all the trees?",
            edit(TOTALS, f"{TOTALS}[[-1] * len(steps)]"),
        ),
        Mistake(
            "init_left_out",
            "the starting value is left out",
            "The trees only learned how far each point is from the start. Where does the model "
            "keep that start?",
            edit('model["init"] + ', ""),
        ),
        Mistake(
            "rate_left_out",
            "each tree is added in full",
            "The trees are stored unshrunk. Stump 1 says 9 for the last point: how far should its "
            "prediction move?",
            edit('model["learning_rate"] * ', ""),
        ),
        Mistake(
            "rate_written_in",
            "it uses a fixed learning rate, not the model's",
            "Other models have other rates. Where does the model keep its own?",
            edit('model["learning_rate"]', "0.5"),
            edit('model["learning_rate"]', "0.1"),
        ),
        Mistake(
            "rate_applied_to_init",
            "the starting value is shrunk along with the trees",
            "Look at the formula above the exercise. Which of its terms has no learning rate?",
            edit('model["init"]', 'model["learning_rate"] * model["init"]'),
        ),
        Mistake(
            "rows_one_tree_behind",
            "row 0 is the starting value, with no tree",
            "Row 0 is the prediction after one tree. Is a row kept before its step is added, or "
            "does a slice stop one tree short?",
            edit(TOTALS, f"({TOTALS} - steps)"),
            edit("cumsum(steps", "cumsum([np.zeros(len(X)), *steps]"),
        ),
        Mistake(
            "not_cumulative",
            "each row holds its own tree only, without those before it",
            "Row 1 is the prediction after two trees. Is it built on row 0, or does each row "
            "start afresh?",
            edit(TOTALS, "np.array(steps)"),
        ),
        Mistake(
            "transposed",
            "rows and columns are swapped",
            "There should be a row for each tree, and a column for each row of X.",
            edit(TOTALS, f"{TOTALS}.T"),
        ),
        Mistake(
            "summed_along_points",
            "the running total goes across the points, not through the trees",
            "In a table with a row for each tree, which direction runs through the trees?",
            edit("axis=0", "axis=1"),
        ),
        Mistake(
            "last_stage_only",
            "it returns only the whole model's prediction",
            "That is the last row. Where could you keep each of the earlier ones?",
            edit("np.cumsum", "np.sum"),
        ),
        Mistake(
            "init_in_every_step",
            "the starting value is added again at every stage",
            "The start is added once. Each row is the one before it plus a share of one tree.",
            edit('model["init"] +', 'model["init"] * np.arange(1, len(steps) + 1)[:, None] +'),
        ),
        Mistake(
            "total_shrunk_again",
            "the earlier trees are shrunk again at every stage",
            "The rate belongs to each tree once. What else stands inside the brackets that "
            "it multiplies?",
            body("""
                    rate, total, rows = model["learning_rate"], 0, []
                    for tree in model["trees"]:
                        total = rate * (total + predict_tree(tree, X))
                        rows.append(model["init"] + total)
                    return np.array(rows)
                """),
        ),
        Mistake(
            "reshaped_not_transposed",
            "the right numbers are dealt into the wrong rows and columns",
            "Each row belongs to one tree. Do you reshape, or fill the table in another order? "
            "reshape only breaks the lines elsewhere: it does not turn a table.",
            edit("np.cumsum(steps, axis=0)", "np.cumsum(steps, axis=0).T.reshape(len(steps), -1)"),
        ),
        Mistake(
            "steps_not_added",
            "the shrunk trees are not added to the starting value",
            "Compare each sign with the way gbdt_fit moves its prediction.",
            edit('["init"] +', '["init"] -'),
            edit('["init"] +', '["init"] *'),
            edit('["learning_rate"] *', '["learning_rate"] +'),
        ),
        Mistake(
            "trees_averaged",
            "it averages the trees so far",
            "Each tree corrects those before it. Should an early tree count less when a "
            "later one arrives?",
            edit(
                "np.cumsum(steps, axis=0)",
                "np.cumsum(steps, axis=0) / np.arange(1, len(steps) + 1)[:, None]",
            ),
        ),
        Mistake(
            "stages_yielded",
            "it returns a generator, not an array",
            "scikit-learn's method of this name yields its stages one at a time. Ours collects "
            "them, and returns them together.",
            edit("return model", "yield from model"),
        ),
        Mistake(
            "axis_dropped",
            "the result loses an axis when there is only one tree or one point",
            "It has two dimensions even then. Does something squeeze or flatten it?",
            edit("return model", "return np.squeeze(model", "axis=0)", "axis=0))"),
        ),
        Mistake(
            "first_tree_unshrunk",
            "the first tree is added in full, and only the later ones are shrunk",
            "Some books start from a whole tree. Here init is the start, and all trees are alike.",
            edit("    return", '    steps[0] = steps[0] / model["learning_rate"]\n    return'),
        ),
        Mistake(
            "rate_decays",
            "later trees are shrunk more than earlier ones",
            "Look at the formula above the exercise. Does the rate depend on a tree's number?",
            edit(
                "cumsum(steps",
                'cumsum([s * model["learning_rate"] ** m for m, s in enumerate(steps)]',
            ),
        ),
        Mistake(
            "stage_found_by_value",
            "a tree that comes twice gets the row of its first stage both times",
            "Searching a list for a tree finds the first one that is equal to it. Count the "
            "positions as you go.",
            edit(TOTALS, f'{TOTALS}[[model["trees"].index(tree) for tree in model["trees"]]]'),
        ),
        Mistake(
            "stages_left_out",
            "some trees have no row",
            "Every tree has one, even a single leaf, or a tree that changes nothing.",
            edit('["trees"]]', '["trees"] if "value" not in tree]'),
            edit('["trees"]]', '["trees"] if predict_tree(tree, X).any()]'),
        ),
        Mistake(
            "stages_rounded",
            "the steps or the predictions are rounded",
            "The tables round only to be easy to read. Small steps are all in the later decimals.",
            *(
                edit("return model", "return np.round(model", "axis=0)", f"axis=0), {n})")
                for n in (2, 3, 4)
            ),
            *(edit("cumsum(steps", f"cumsum(np.round(steps, {n})") for n in (2, 3)),
        ),
    ],
)

BEST_ROUND = Exercise(
    "best_round",
    [Part(round_cases, "bumpy curves, a best round that is first or last, a tie")],
    hints=[
        "staged_predict gives a row for each stage. Turn each row into one number.",
        "You want the position of the smallest of those numbers, not its value. Then ask how many "
        "trees the stage in that position has.",
    ],
    mistakes=[
        Mistake(
            "counts_from_zero",
            "it gives the row's index, which is one less than the number of trees",
            "How many trees are in row 0 of the stages?",
            edit(" + 1", ""),
        ),
        Mistake(
            "absolute_error",
            "it compares the stages by their absolute errors",
            "That is a fair measure, but it can pick another round. "
            "What does the S in MSE stand for?",
            edit("np.mean((staged", "np.mean(abs(staged", " ** 2", ""),
        ),
        Mistake(
            "squared_after_averaging",
            "the misses are averaged before they are squared",
            "Misses above and below then cancel. Look at where your brackets close.",
            edit(" ** 2, axis=1)", ", axis=1) ** 2"),
        ),
        Mistake(
            "stops_at_first_rise",
            "it stops as soon as the error rises",
            "Try the table above the exercise. Can the error come down again after a bump?",
            edit("np.argmin(mse)", "np.argmax(np.diff(mse, append=np.inf) > 0)"),
            edit("np.argmin(mse)", "np.argmax(np.diff(mse, append=np.inf) >= 0)"),
        ),
        Mistake(
            "picks_the_worst",
            "it picks the round with the highest error",
            "Is a better model's MSE larger or smaller?",
            edit("argmin", "argmax"),
        ),
        Mistake(
            "mean_over_wrong_axis",
            "the errors are not averaged over the points of each stage",
            "You need one MSE for each tree. Print the shape of yours.",
            edit("axis=1", "axis=0"),
        ),
        Mistake(
            "returns_the_error",
            "it returns the lowest MSE itself",
            "The question is how many trees reach that error.",
            edit(BEST, "mse.min()"),
        ),
        Mistake(
            "always_last_round",
            "it always picks the last round",
            "Print the error of each stage. Are they right? If so, is it the place of the lowest "
            "that you return, and does any best so far get updated?",
            edit(BEST, "len(mse)"),
            edit(BEST, "len(mse) - 1"),
        ),
        Mistake(
            "fixed_best_so_far",
            "it goes wrong when the errors are very large",
            "What is the best error before you have looked at any stage? No fixed number is "
            "large enough for all data.",
            edit(BEST, f"{BEST} if mse.min() < 1e9 else 0"),
            any_failure=True,
        ),
        Mistake(
            "misses_keep_sign",
            "the misses are averaged without being squared",
            "Misses above and below then cancel. What does the S in MSE stand for? If you do "
            "square something, is it the whole miss?",
            edit(" ** 2", ""),
            edit(" ** 2", " * -1"),
        ),
        Mistake(
            "compared_with_previous",
            "it picks the last round in which the error fell",
            "A round can beat the one before it without being the best. What should each be "
            "compared with?",
            edit(
                "return int(np.argmin(mse)) + 1",
                "return int(np.flatnonzero(np.diff(mse, prepend=np.inf) < 0)[-1]) + 1",
            ),
        ),
        Mistake(
            "always_first_round",
            "it always picks the first round",
            "Print what you take the smallest of. Is there one error for each stage, which owes "
            "nothing to the errors before it? Is a `return` inside your loop?",
            edit(BEST, "1"),
        ),
        Mistake(
            "not_the_misses",
            "what it squares is not the gap between each prediction and its own target",
            "Try a perfect prediction in your head. Is every number that you square then 0?",
            *(
                edit(" - y_val", wrong)
                for wrong in (
                    " + y_val",
                    " * y_val",
                    "",
                    " - y_val.mean()",
                    " - y_val[0]",
                    " - np.sort(y_val)",
                )
            ),
        ),
        Mistake(
            "offset_ignored",
            "it uses a measure that overlooks predictions that are all too high or too low",
            "A variance or a correlation takes off the mean first. A stage that is always 5 too "
            "high looks perfect to them: is its MSE 0?",
            edit("np.mean(", "np.var(", " ** 2", ""),
            *(
                body(
                    "stages = staged_predict(model, X_val)\n"
                    f"fits = [np.corrcoef(y_val, row)[0, 1] ** {power} for row in stages]\n"
                    "return np.argmax(fits) + 1"
                )
                for power in (1, 2)
            ),
        ),
        Mistake(
            "another_measure",
            "it compares the stages by another measure than the mean of the squared misses",
            "Other measures can pick another round. In the MSE every point's miss is squared, "
            "and counts alike.",
            *(edit("np.mean", f"np.{other}") for other in ("median", "max", "min")),
            edit("** 2", "** 4"),
            edit("** 2", "** 2 / y_val**2"),
            edit("** 2", "** 2 * (np.arange(len(y_val)) == len(y_val) - 1)"),
            edit("np.mean((staged", "np.mean(abs(staged", "** 2", "/ abs(y_val)"),
        ),
        Mistake(
            "not_the_stages",
            "the predictions that it scores are not the model's stages",
            "A stage is the start, plus a share of each tree so far. Which function gives those?",
            edit("(model, X_val)", '(model | {"init": 0}, X_val)'),
            edit("(model, X_val)", '(model | {"init": y_val.mean()}, X_val)'),
            edit("(model, X_val)", '(model | {"learning_rate": 1}, X_val)'),
            edit("(model, X_val)", '(model | {"init": 0, "learning_rate": 1}, X_val)'),
            *(
                edit(
                    "staged_predict(model, X_val)",
                    f'np.array([{alone} for tree in model["trees"]])',
                )
                for alone in (
                    "predict_tree(tree, X_val)",
                    'model["init"] + model["learning_rate"] * predict_tree(tree, X_val)',
                )
            ),
        ),
        Mistake(
            "largest_gain",
            "it picks the round in which the error falls most",
            "The question is where the error is lowest, however small the last step down was.",
            edit("argmin(mse)", "argmin(np.diff(mse, prepend=mse[0]))"),
            edit(
                "argmin(mse)", 'argmin(np.diff(mse, prepend=np.mean((model["init"] - y_val) ** 2)))'
            ),
        ),
        Mistake(
            "settles_too_soon",
            "it settles for an earlier round, though a later one has a lower error",
            "Look at every stage, however long the wait and however small the gain. Does "
            "something round the errors, take close ones as equal, or run out of patience?",
            edit("argmin(mse)", "argmin(mse[:50])"),
            *(edit("argmin(mse)", f"argmin(mse.round({digits}))") for digits in (1, 4)),
            edit("argmin(mse)", "argmin(mse // 1)"),
            edit("argmin(mse)", "argmax(mse <= mse.min() + mse.std())"),
            edit("argmin(mse)", "argmin(mse.round(8))"),
            edit("argmin(mse)", "argmax(mse <= 1.01 * mse.min())"),
            *(
                edit(
                    "np.argmin(mse)",
                    f"next(m for m in range(len(mse)) if mse[m] <= mse[m : m + {wait} + 1].min())",
                )
                for wait in (2, 3)
            ),
        ),
        Mistake(
            "end_stage_skipped",
            "the first stage or the last is never picked",
            "Any stage may be the best. Where does your search start and end?",
            edit("np.argmin(mse)", "np.argmin([*mse[:-1], np.inf])"),
            edit("np.argmin(mse)", "np.argmin([np.inf, *mse[1:]])"),
        ),
        Mistake(
            "position_misread",
            "the number that it gives is not the place of the lowest error, counted from the start",
            "Try the table above the exercise, and print each step. Has a sort or a reversal "
            "changed what a position means?",
            edit("np.argmin(mse)", "np.argsort(np.argsort(mse))[0]"),
            edit("np.argmin(mse)", "np.argmin(np.argsort(mse))"),
            edit("np.argmin(mse)", "np.argmin(mse[::-1])"),
        ),
    ],
)
