"""Checks for lesson 6."""

from boostlab.authoring import Exercise, Mistake, Part, edit
from boostlab.authoring.split_ties import tied_partitions
from boostlab.student.checks.views.trees import model_by_values

from .checks_inputs import many_tree_cases, one_tree_cases
from .checks_stages import BEST_ROUND, STAGED_PREDICT

STEP = "prediction + learning_rate * predict_tree(tree, X)"
SHRINK = """    def shrunk(node):
        if "value" in node:
            return {"value": learning_rate * node["value"]}
        return node | {side: shrunk(node[side]) for side in ("left", "right")}
    trees = []"""


GBDT_FIT = Exercise(
    "gbdt_fit",
    [
        Part(one_tree_cases, "the start, the first tree, other depths and rates", "one tree"),
        Part(
            many_tree_cases,
            "the table worked by hand, the ten points, a longer run, a perfect fit",
            "many trees",
        ),
    ],
    item="tree",
    view=model_by_values,
    nodes=True,
    ties={"best_split": tied_partitions},
    hints=[
        "This is the loop of lesson 5 with two changes: where the prediction starts, and how much "
        "of each tree is added to it.",
        "The learning rate belongs in the update of your prediction, and nowhere else in the loop. "
        "Print the residuals of each round, and compare them with the table.",
    ],
    mistakes=[
        Mistake(
            "rate_not_used",
            "the learning rate is stored, but each tree is added in full while fitting",
            "Stump 2 has to be fitted to what is left after half of stump 1. Which residuals "
            "does yours get?",
            edit("learning_rate * predict", "predict"),
        ),
        Mistake(
            "leaves_stored_shrunk",
            "the stored trees are already scaled by the learning rate",
            "staged_predict will scale them, so they would be shrunk twice. In the table, stump 1 "
            "keeps its leaves of -3 and 9.",
            edit("    trees = []", SHRINK, "append(tree)", "append(shrunk(tree))"),
            edit("y - prediction", "learning_rate * (y - prediction)"),
        ),
        Mistake(
            "init_not_subtracted",
            "init is stored, but the first tree is fitted to y itself",
            "The model starts from init, so the trees only have to learn the rest. What is your "
            "prediction before round 1?",
            edit("len(y), init", "len(y), 0.0"),
            edit("y - prediction", "y"),
        ),
        Mistake(
            "init_is_zero",
            "it starts from 0",
            "That was lesson 5. Which single number is the best guess before any tree?",
            edit("y.mean()", "0"),
        ),
        Mistake(
            "init_is_median",
            "it starts from the median",
            "Which single number has the least squared error?",
            edit("y.mean()", "np.median(y)"),
        ),
        Mistake(
            "init_is_an_array",
            "init is an array, with an entry for each training row",
            "The model will be asked about other rows, and other numbers of them. It needs only "
            "the one number that they all start from.",
            edit('"init": init', '"init": np.full(len(y), init)'),
            edit('"init": init', '"init": prediction'),
        ),
        Mistake(
            "residual_reversed",
            "the residuals have the wrong sign",
            "A point whose prediction is too low needs a positive correction. Which way round is "
            "your subtraction?",
            edit("y - prediction", "prediction - y"),
        ),
        Mistake(
            "prediction_not_kept",
            "the residuals do not take account of all the earlier trees",
            "Each round goes on from where the last one ended. Print what each tree is fitted to: "
            "does it allow for every tree before it, or is something overwritten or never "
            "updated?",
            edit(STEP, "prediction"),
            edit("= prediction +", "= init +"),
            edit("= prediction +", "="),
        ),
        Mistake(
            "old_prediction_shrunk",
            "the prediction so far is shrunk along with the new tree",
            "In the table, 7 and half of 9 make 11.5. Look at where your brackets close.",
            edit(STEP, "learning_rate * (prediction + predict_tree(tree, X))"),
        ),
        Mistake(
            "stepped_along_residuals",
            "the prediction moves by a share of the residuals, not of what the tree says",
            "The model keeps only the trees. The next residuals have to be those that the trees "
            "really leave.",
            edit("predict_tree(tree, X)", "(y - prediction)"),
        ),
        Mistake(
            "step_subtracted",
            "the prediction moves away from what the tree says",
            "The tree says how much is missing. Is that added to the prediction, or taken "
            "from it? It is the residuals that shrink.",
            edit("prediction + learning", "prediction - learning"),
        ),
        Mistake(
            "wrong_number_of_trees",
            "there is one tree too many or too few",
            "Count the rounds of your loop when n_trees is 1. The start is no tree.",
            edit("range(n_trees)", "range(n_trees - 1)"),
            edit("range(n_trees)", "range(n_trees + 1)"),
        ),
        Mistake(
            "rate_misplaced",
            "the prediction does not move by exactly the learning rate times each tree",
            "The rate that is passed in multiplies the new tree, once, and nothing else.",
            edit("learning_rate * predict", "0.1 * predict"),
            edit("learning_rate * predict", "0.5 * predict"),
            edit("learning_rate * predict", "learning_rate**2 * predict"),
            edit("y - prediction", "y - learning_rate * prediction"),
        ),
        Mistake(
            "start_truncated",
            "the training predictions start from init without its decimals",
            "Print your first prediction. Does `int`, or an array of whole numbers, drop the "
            "decimals?",
            edit("np.full(len(y), init)", "np.full(len(y), int(init))"),
        ),
        Mistake(
            "leaves_left_out",
            "a tree that is a single leaf is left out, or ends the run",
            "A leaf is a tree too, and the exercise asks for every round.",
            edit("trees.append(tree)", 'if "value" not in tree: trees.append(tree)'),
            edit(STEP, f'{STEP}\n        if "value" in tree: break'),
        ),
        Mistake(
            "first_tree_unshrunk",
            "the first tree is added in full, and only the later ones are shrunk",
            "Some books start from a whole tree. Here init is the start, and all trees are alike.",
            edit("learning_rate * predict", "(learning_rate if _ else 1) * predict"),
        ),
        Mistake(
            "rate_decays",
            "the steps get smaller from round to round",
            "The learning rate is the same for every tree. Does something change it in the loop?",
            *(
                edit("learning_rate * predict", f"{rate} * predict")
                for rate in ("learning_rate ** (_ + 1)", "learning_rate / (_ + 1)")
            ),
        ),
        Mistake(
            "prediction_blended",
            "the prediction so far is scaled down to make room for the new tree",
            "This is no weighted average. In the table, 7 stays whole, and half of 9 is added.",
            edit("= prediction +", "= (1 - learning_rate) * prediction +"),
        ),
        Mistake(
            "fitted_to_signs",
            "the trees are fitted to the direction of the misses, without their size",
            "A point that is 9 too low needs a larger correction than one that is 1 too low.",
            edit("y - prediction", "np.sign(y - prediction)"),
        ),
        Mistake(
            "fit_rounded",
            "the start or the residuals are rounded",
            "The tables round only to be easy to read. Small steps are all in the later decimals.",
            *(
                edit(value, f"np.round({value}, {digits})")
                for value in ("y.mean()", "y - prediction")
                for digits in (2, 3, 4)
            ),
        ),
    ],
)

EXERCISES = [GBDT_FIT, STAGED_PREDICT, BEST_ROUND]
