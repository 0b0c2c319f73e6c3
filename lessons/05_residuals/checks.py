"""Checks for lesson 5."""

from boostlab.authoring import Exercise, Mistake, Part, edit
from boostlab.authoring.split_ties import tied_partitions
from boostlab.student.checks.views.trees import each_trees_values, step_by_values

from .checks_inputs import many_tree_cases, step_cases, two_tree_cases
from .checks_sums import MSE_AFTER_EACH_TREE, SUM_TREES

STEP = "tree, prediction = residual_step(X, y, prediction, max_depth)"
GROW = "tree = build_tree(X, {}, max_depth); prediction = {}"
ADDED = "prediction + predict_tree(tree, X)"


RESIDUAL_STEP = Exercise(
    "residual_step",
    [Part(step_cases, "the round worked by hand, other depths, up to three features")],
    fields=["the tree", "the new prediction"],
    view=step_by_values,
    nodes=True,
    ties={"best_split": tied_partitions},
    hints=[
        "The three numbered steps above the exercise are one short line each.",
        "build_tree does not mind what its targets mean. After growing the tree, ask it about "
        "the same rows to get each point's correction.",
    ],
    mistakes=[
        Mistake(
            "residual_reversed",
            "the residuals have the wrong sign",
            "A point with target 8 and prediction 4 has to go higher. Is your residual for it "
            "positive?",
            edit("y - prediction", "prediction - y"),
            edit("y - prediction", "prediction - y", "prediction + ", "prediction - "),
        ),
        Mistake(
            "fitted_to_targets",
            "the tree is fitted to y, not to what is left of it",
            "That grows the first tree all over again. What were stump 2's targets?",
            edit("y - prediction", "y"),
        ),
        Mistake(
            "residual_sign_lost",
            "the tree is fitted to the size of the misses, without their direction",
            "A correction has to say whether to go up or down. Squaring is for scoring only.",
            edit("y - prediction", "np.abs(y - prediction)"),
            edit("y - prediction", "(y - prediction) ** 2"),
        ),
        Mistake(
            "old_prediction_dropped",
            "the new prediction is the new tree's alone",
            "Stump 2 says -2 and 2, which is nowhere near the targets. What is it a correction "
            "to? Is that left out, or overwritten by `=` or `=+`?",
            edit("prediction + ", ""),
        ),
        Mistake(
            "correction_subtracted",
            "the tree is right, but it moves the prediction the wrong way",
            "Where the tree says 2, the prediction was too low. Which way should it move?",
            edit("prediction + ", "prediction - "),
        ),
        Mistake(
            "residuals_added",
            "the new prediction is y itself",
            "Adding the residuals copies the targets, which we will not have for new points. "
            "What does the tree say about each row?",
            edit("predict_tree(tree, X)", "(y - prediction)"),
        ),
        Mistake(
            "added_to_targets",
            "the tree is added to y, not to the prediction so far",
            "In the table, stump 2 is added to 4, 4, 4 and 16. Which parameter holds those?",
            edit("prediction + ", "y + "),
        ),
        Mistake(
            "depth_not_passed",
            "the tree's depth does not follow max_depth",
            "Follow max_depth to the call that grows the tree. Is it left out, or does a number "
            "stand in for it?",
            edit("max_depth", "1"),
            edit("max_depth", "2"),
        ),
        Mistake(
            "returns_residuals",
            "the second result is residuals, not the new prediction",
            "On the four points it should be [2, 2, 6, 18], which lies close to the targets.",
            edit("prediction + predict", "y - prediction - predict"),
            edit("prediction + predict_tree(tree, X)", "y - prediction"),
        ),
        Mistake(
            "prediction_not_moved",
            "the prediction does not move by the whole of the new tree",
            "What does the tree say about each row, and where do you add that? A learning "
            "rate comes only in lesson 6.",
            edit(" + predict_tree(tree, X)", ""),
            edit("+ predict", "+ 0.1 * predict"),
            edit("+ predict", "+ 0.5 * predict"),
        ),
        Mistake(
            "added_to_residuals",
            "the new tree is added to the residuals, not to the prediction so far",
            "The tree is right. What is it a correction to?",
            edit("prediction + predict_tree", "y - prediction + predict_tree"),
        ),
        Mistake(
            "prediction_added_to_targets",
            "the tree is fitted to the targets plus the prediction",
            "If the prediction is already perfect, what should be left for the tree?",
            edit("y - prediction", "y + prediction"),
        ),
        Mistake(
            "step_rounded",
            "the residuals or the predictions are rounded",
            "The tables round only to be easy to read. Late in a run, the residuals are all in "
            "the later decimals.",
            *(
                edit(value, f"np.round({value}, {digits})")
                for value in ("y - prediction", ADDED)
                for digits in (2, 3, 4)
            ),
        ),
        Mistake(
            "fitted_to_signs",
            "the tree is fitted to the direction of the misses, without their size",
            "A point that is 6 too low needs a larger correction than one that is 1 too low.",
            edit("y - prediction", "np.sign(y - prediction)"),
        ),
        Mistake(
            "residuals_from_a_mean",
            "the residuals are measured from a mean, not from each point's own prediction",
            "Each row has a prediction of its own. How far is that from the row's target?",
            edit("y - prediction", "y - prediction.mean()"),
            edit("y - prediction", "y - y.mean()"),
        ),
        Mistake(
            "no_step_when_perfect",
            "it goes wrong when the prediction is already perfect",
            "That needs no special case. What does a tree say when all its targets are 0?",
            edit(
                "tree = build",
                "if np.allclose(y, prediction): return None, prediction\n    tree = build",
            ),
            any_failure=True,
        ),
    ],
)

FIT_RESIDUAL_TREES = Exercise(
    "fit_residual_trees",
    [
        Part(two_tree_cases, "the stumps worked by hand, other depths and data", "two trees"),
        Part(
            many_tree_cases,
            "the ten points' four trees, six stumps, a longer run, a perfect fit",
            "many trees",
        ),
    ],
    item="tree",
    view=each_trees_values,
    nodes=True,
    ties={"best_split": tied_partitions},
    hints=[
        "Two things last from round to round: the list of trees, and the prediction so far. "
        "What is each of them before round 1?",
        "residual_step hands back two things. One joins the list, and the other is what the "
        "next round starts from.",
    ],
    mistakes=[
        Mistake(
            "only_latest_tree_subtracted",
            "from tree 3 on, the residuals take account of the latest tree only",
            "Tree 3 should learn what trees 1 and 2 leave over together. Do your prediction or "
            "your residuals carry on from round to round, or start afresh?",
            edit(STEP, GROW.format("y - prediction", "predict_tree(tree, X)")),
        ),
        Mistake(
            "starts_from_mean",
            "it starts from the mean of y, not from 0",
            "That is a good idea, and lesson 6 takes it up. Here the trees alone have to add "
            "up to the prediction, so what must tree 1 be fitted to?",
            edit("np.zeros(len(y))", "np.full(len(y), y.mean())"),
        ),
        Mistake(
            "residual_reversed",
            "the residuals have the wrong sign",
            "A point whose prediction is too low needs a positive correction. Which way round "
            "is your subtraction?",
            edit(STEP, GROW.format("prediction - y", ADDED)),
            edit(STEP, GROW.format("prediction - y", "prediction - predict_tree(tree, X)")),
            edit(STEP, f"{STEP}; y, prediction = prediction - y, 0 * y"),
            edit(STEP, GROW.format("prediction - y if trees else y", ADDED)),
        ),
        Mistake(
            "every_tree_fitted_to_y",
            "every tree is fitted to y, so they are all the same",
            "Something has to change between rounds. Does the next round get to see what "
            "this one achieved?",
            edit("tree, prediction =", "tree, _ ="),
        ),
        Mistake(
            "subtracted_twice",
            "earlier trees are taken off the targets more than once",
            "Keep either the prediction so far or the residuals so far. If the residuals "
            "already leave out tree 1, what is still to be taken off them?",
            edit(STEP, "y = y - prediction; " + GROW.format("y", ADDED)),
            edit("(X, y, prediction", "(X, y - prediction, prediction"),
        ),
        Mistake(
            "old_prediction_added_twice",
            "from tree 3 on, the earlier trees count more than once in the prediction",
            "Print the prediction after each round. Is the old one added to something that "
            "already holds it? residual_step returns the whole new prediction.",
            edit(
                STEP,
                "tree, new = residual_step(X, y, prediction, max_depth); prediction += new",
            ),
        ),
        Mistake(
            "wrong_number_of_trees",
            "there is one tree too many or too few",
            "Count the rounds of your loop when n_trees is 1. Is a tree grown outside it?",
            edit("range(n_trees)", "range(n_trees - 1)"),
            edit("range(n_trees)", "range(n_trees + 1)"),
        ),
        Mistake(
            "stops_when_perfect",
            "it leaves out rounds once little or nothing is left to fit",
            "The exercise asks for every round, even if nothing is left over.",
            edit(
                "trees.append(tree)",
                "trees.append(tree)\n        if np.allclose(prediction, y): break",
            ),
            edit("trees.append(tree)", "if tree not in trees: trees.append(tree)"),
            *(
                edit(
                    "trees.append(tree)",
                    "trees.append(tree)\n"
                    f"        if np.mean((y - prediction) ** 2) < {least}: break",
                )
                for least in (1e-6, 1e-5, 1e-4, 1e-3, 1e-2)
            ),
        ),
        Mistake(
            "starts_from_targets",
            "the prediction does not start at 0",
            "Before any tree, the model says 0 about every point. It is the residuals that "
            "start as y.",
            edit("np.zeros(len(y))", "y.copy()"),
            edit("np.zeros(len(y))", "np.ones(len(y))"),
        ),
        Mistake(
            "leaves_left_out",
            "a tree that is a single leaf is left out, or ends the run",
            "A leaf is a tree too, and the exercise asks for every round.",
            edit("trees.append(tree)", 'if "value" not in tree: trees.append(tree)'),
            edit("trees.append(tree)", 'trees.append(tree)\n        if "value" in tree: break'),
        ),
        Mistake(
            "trees_shrunk",
            "only a share of each tree is added to the prediction",
            "A learning rate comes only in lesson 6. Here each tree is added in full.",
            *(
                edit(STEP, GROW.format("y - prediction", ADDED.replace("+", f"+ {rate} *")))
                for rate in (0.1, 0.5)
            ),
        ),
        Mistake(
            "first_tree_is_the_mean",
            "the first tree is only the mean of y",
            "Lesson 6 starts from the mean. Here tree 1 is grown like the others, to max_depth.",
            edit("prediction, max_depth)", "prediction, max_depth if trees else 0)"),
        ),
    ],
)

EXERCISES = [RESIDUAL_STEP, FIT_RESIDUAL_TREES, SUM_TREES, MSE_AFTER_EACH_TREE]
