"""Checks for boosting and bagging."""

from boostlab.authoring import Exercise, Mistake, Part, edit

from .checks_inputs import (
    alpha_cases,
    any_learner_cases,
    bagging_cases,
)

ENSEMBLES = [
    Exercise(
        "library_alphas",
        [Part(alpha_cases, "stumps and deeper trees, one round and several")],
        hints=[
            "There are two estimators to make, one inside the other. The repaired call 2 has the "
            "same pattern. Which of them has a depth, and which a number of rounds?",
            "After fitting, where are the weights kept? The lesson's first call shows it, and "
            "the text under it says how they compare with ours.",
        ],
        mistakes=[
            Mistake(
                "twice_alpha",
                "these are scikit-learn's weights, which are twice our alphas",
                "Compare the two rows of numbers that the first call printed.",
                edit(" / 2", ""),
            ),
            Mistake(
                "doubled_again",
                "the alphas are four times too large",
                "Which are the larger, scikit-learn's weights or our alphas?",
                edit(" / 2", " * 2"),
            ),
            Mistake(
                "halved_by_learning_rate",
                "the first alpha is right, but the later rounds are another run",
                "A learning rate also changes how far the points' weights move. Let the library "
                "run as it is, and convert its result afterwards.",
                edit(" / 2", "", "random_state=0", "random_state=0, learning_rate=0.5"),
            ),
            Mistake(
                "always_stumps",
                "it boosts stumps, whatever max_depth is",
                "Unless it is handed a weak learner, AdaBoostClassifier makes stumps of its own.",
                edit("estimator=weak, ", ""),
            ),
            Mistake(
                "errors_for_alphas",
                "these come from the rounds' errors, not from their weights",
                "The fitted model keeps both, under names that are much alike.",
                edit("estimator_weights_ / 2", "estimator_errors_"),
                edit("estimator_weights_", "estimator_errors_"),
            ),
            Mistake(
                "error_not_weighted",
                "each alpha comes from its tree's share of mistakes, not from their weight",
                "An estimator's score counts all points alike. The fitted booster has kept what it "
                "worked out in each round.",
                edit(
                    "booster.fit(X, y).estimator_weights_ / 2",
                    "np.arctanh([2 * tree.score(X, y) - 1 for tree in booster.fit(X, "
                    "y).estimators_])",
                ),
            ),
            Mistake(
                "tree_settings_changed",
                "the tree has been given other settings besides its depth",
                "Examples elsewhere often change them. Which one does the exercise name?",
                *(
                    edit("max_depth=max_depth", f"max_depth=max_depth, {others}")
                    for others in (
                        "criterion='entropy'",
                        "min_samples_split=20, min_samples_leaf=5",
                        "min_samples_leaf=5",
                    )
                ),
            ),
            Mistake(
                "depth_unlimited",
                "the trees grow until they fit every point",
                "Left to itself a DecisionTreeClassifier has no limit. Where does max_depth go?",
                edit("max_depth=max_depth", ""),
            ),
            Mistake(
                "alphas_normalised",
                "the alphas are rescaled to add up to 1",
                "The points' weights add up to 1, but the rounds' alphas need not. Try the "
                "example.",
                edit(" / 2", " / booster.estimator_weights_.sum()"),
            ),
        ],
    ),
    Exercise(
        "adaboost_over",
        [Part(any_learner_cases, "stumps, trees and lines, scored on other rows than X")],
        tolerance=1e-4,
        hints=[
            "This is lesson 3's loop. In place of build_stump: fit a learner, ask it about X, and "
            "work out its weighted error.",
            "Each learner predicts twice. What it says about X sets alpha and the next weights, "
            "and what it says about X_new goes into the scores.",
        ],
        mistakes=[
            Mistake(
                "weights_not_passed",
                "the learners never see the weights, so every round fits the same one",
                "Look at how the cell above the exercise tells a learner which points are heavy.",
                edit(", sample_weight=D", ""),
            ),
            Mistake(
                "weights_never_updated",
                "the weights stay equal, so the first round is repeated",
                "Does round 2's learner get new weights? update_weights returns them, and leaves "
                "the old ones alone.",
                edit("D = update_weights(D, alpha, y, class_est)", "pass"),
            ),
            Mistake(
                "error_not_weighted",
                "alpha comes from the share of mistakes, not from their weight",
                "A plain mean, or an estimator's score without weights, counts all points alike. "
                "Which error does alpha need?",
                edit("weighted_error(y, class_est, D)", "np.mean(class_est != y)"),
                edit("weighted_error(y, class_est, D)", "1 - learner.score(X, y)"),
            ),
            Mistake(
                "one_learner_refitted",
                "every round's vote is cast by the last learner",
                "Does each round's own learner cast its vote? Fitting changes an estimator in "
                "place, so a list may hold the same one many times. Or is a variable left over "
                "from an earlier loop?",
                edit(
                    "new_scores += alpha * learner.predict(X_new)",
                    "new_scores += alpha",
                    "return new_scores",
                    "return new_scores * learner.predict(X_new)",
                ),
            ),
            Mistake(
                "kind_ignored",
                "it boosts stumps, whatever kind is",
                "Which argument does new_learner need?",
                edit("new_learner(kind)", 'new_learner("stump")'),
            ),
            Mistake(
                "labels_for_scores",
                "it returns labels, not scores",
                "The exercise asks for the weighted sum of the votes, before any sign is taken.",
                edit("return new_scores", "return np.sign(new_scores)"),
            ),
            Mistake(
                "votes_not_added_up",
                "the scores are not the sum of every learner's vote times its alpha",
                "Does each vote get its say, and does it join the scores or replace them?",
                edit("+= alpha * learner", "+= learner"),
                edit("+= alpha * learner", "= alpha * learner"),
            ),
            Mistake(
                "weights_start_at_one",
                "the first round's weights do not add up to 1",
                "A weighted error is a share of the total weight. What does each point get?",
                edit("1 / len(y)", "1.0"),
            ),
            Mistake(
                "error_as_say",
                "a learner's error is used as its say",
                "A better learner should get more say. Which function of lesson 2 turns the one "
                "into the other?",
                edit(
                    "compute_alpha(weighted_error(y, class_est, D))",
                    "weighted_error(y, class_est, D)",
                ),
            ),
            Mistake(
                "stops_at_no_mistakes",
                "it stops once the vote gets every training point right",
                "Lesson 3's loop did. How many rounds does this exercise ask for?",
                edit(
                    "    for _ in",
                    "    F = 0\n    for _ in",
                    "        D = update",
                    "        F += alpha * class_est\n        if all(F * y > 0): break\n        D "
                    "= update",
                ),
            ),
            Mistake(
                "bad_learner_refused",
                "it stops at a learner that is worse than a coin, or gives it no say",
                "Many books do, but here every round counts. What does a negative alpha do to a "
                "vote?",
                edit(
                    "        new_scores +=", "        if alpha <= 0: break\n        new_scores +="
                ),
                edit("        D = update", "        if alpha <= 0: break\n        D = update"),
            ),
        ],
    ),
    Exercise(
        "staged_bagging",
        [Part(bagging_cases, "the table, repeated rows, several depths and numbers of trees")],
        hints=[
            "Indexing an array with a list of row numbers picks those rows, repeats and all. X and "
            "y need the same rows.",
            "First collect what each tree predicts on its own. Then keep a running total, and ask "
            "how many trees have gone into it so far.",
        ],
        mistakes=[
            Mistake(
                "draws_ignored",
                "every tree is grown on all of the data, so they are all the same",
                "Averaging helps only if the trees differ. What makes them differ?",
                edit("X[rows], y[rows]", "X, y"),
            ),
            Mistake(
                "targets_not_drawn",
                "the rows of X are drawn, but y stays in its old order",
                "A row that is drawn has to bring its own target with it.",
                edit("y[rows]", "y"),
            ),
            Mistake(
                "repeats_dropped",
                "a row that is drawn twice counts only once",
                "In a bootstrap sample, a repeated row weighs more in its leaf's mean.",
                edit("in draws]", "in map(np.unique, draws)]"),
            ),
            Mistake(
                "summed_like_boosting",
                "it adds the trees up, as boosting does",
                "Each of these trees predicts y itself, not a correction to the others.",
                edit(" / so_far[:, None]", ""),
            ),
            Mistake(
                "divided_by_all_trees",
                "every stage is divided by the final number of trees",
                "In the table, what is the average after the first tree alone?",
                edit("so_far[:, None]", "len(draws)"),
            ),
            Mistake(
                "single_trees",
                "each row holds one tree's prediction, not the average so far",
                "Compare the last two columns of the table.",
                edit("np.cumsum(each, axis=0) / so_far[:, None]", "each"),
            ),
            Mistake(
                "final_average_only",
                "it returns only the average of all the trees",
                "That is the last row. Where could you keep each of the earlier ones?",
                edit("np.cumsum(each, axis=0) / so_far[:, None]", "np.mean(each, axis=0)"),
            ),
            Mistake(
                "count_off_by_one",
                "the running total is divided by the wrong number of trees",
                "Row 0 holds one tree, and row 1 two. What do you divide each of them by?",
                edit("so_far[:, None]", "(so_far[:, None] - 1)"),
                edit("so_far[:, None]", "(so_far[:, None] + 1)"),
                edit("so_far[:, None]", "np.maximum(so_far[:, None] - 1, 1)"),
            ),
            Mistake(
                "newest_tree_counts_half",
                "the newest tree counts for as much as all the earlier ones together",
                "Averaging the old average with a new tree is right only for the second. What "
                "share of the average should each of three trees have?",
                edit(
                    "so_far = ",
                    "for m in range(1, len(each)): each[m] = (each[m - 1] + each[m]) / 2\n    _ = ",
                    "np.cumsum(each, axis=0) / so_far[:, None]",
                    "each",
                ),
            ),
            Mistake(
                "summed_along_points",
                "the running total goes across the points, not through the trees",
                "Print the shape of your table. Along which axis do the trees lie?",
                edit("axis=0", "axis=1"),
            ),
            Mistake(
                "rows_not_drawn",
                "y is drawn, but the rows of X stay in their old order",
                "A target belongs to its own row. Which rows does your tree pair them with?",
                edit("X[rows], y[rows]", "X, y[rows]"),
            ),
            Mistake(
                "sample_resampled",
                "each tree's rows are taken from the sample before, not from the original data",
                "Every row of draws refers to the original points. Are X and y still those when "
                "the second tree is grown?",
                edit(
                    "X[rows], y[rows]",
                    "(data := [a[rows] for a in data])[0], data[1]",
                    "    each =",
                    "    data = X, y\n    each =",
                ),
            ),
            Mistake(
                "averages_averaged",
                "the average so far is taken over earlier averages, not over the trees themselves",
                "Print what goes into the third average. Is it three trees' own predictions, or "
                "has an average taken the place of one?",
                edit(
                    "so_far = ",
                    "for m in range(len(each)): each[m] = np.mean(each[: m + 1], axis=0)\n    _ = ",
                    "np.cumsum(each, axis=0) / so_far[:, None]",
                    "each",
                ),
            ),
            Mistake(
                "final_average_in_every_row",
                "every row holds the average of all the trees",
                "Row 0 should know of one tree only. Do you average too late, or keep changing an "
                "array that is already in your list?",
                edit(
                    "np.cumsum(each, axis=0) / so_far[:, None]",
                    "[np.mean(each, axis=0)] * len(each)",
                ),
            ),
        ],
    ),
]
