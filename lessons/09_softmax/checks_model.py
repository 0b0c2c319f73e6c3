"""Checks for fitting a tree for each class, and predicting with them."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from boostlab.answers.softmax import softmax_boost_predict
from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, edit
from boostlab.authoring.boosting_loops import GUARD_TOLERANCE
from boostlab.authoring.inputs import features
from boostlab.authoring.regression_inputs import random_tree
from boostlab.authoring.split_ties import tied_partitions
from boostlab.student.checks.compare import one_of
from boostlab.student.checks.views.softmax import rounds_by_values

from .checks_formulas import WORDS


def classes_case(rng: Rng, classes: np.ndarray, counts: list[int], d: int, *rest: float) -> Case:
    """Return overlapping classes of these sizes, whose first label is not the first class."""
    X, y = features(rng, sum(counts), d), np.repeat(classes, counts)
    while True:
        score = X @ rng.normal(0, 1, d) + rng.normal(0, 3, len(y))
        labels = y[np.argsort(np.argsort(score))]
        if labels[0] != classes[0]:
            return Case(X, labels, *rest)


def one_round_cases(rng: Rng) -> Iterator[Case]:
    penguins = np.array(["Adelie", "Adelie", "Chinstrap", "Gentoo"])
    yield Case(np.arange(4.0)[:, None], penguins, 1, 1.0, 1, label="the four penguins")
    yield classes_case(rng, np.arange(3), [2, 1, 2], 1, 1, 0.5, 1)
    yield classes_case(rng, np.arange(2), [4, 3], 1, 1, 0.3, 1)
    yield classes_case(rng, np.array([2, 5, 7, 10]), [3, 2, 4, 2], 1, 1, 0.5, 1)
    yield classes_case(rng, WORDS[:3], [4, 6, 3], 2, 1, 0.2, 2)


def many_round_cases(rng: Rng) -> Iterator[Case]:
    yield classes_case(rng, np.arange(3), [2, 1, 2], 1, 2, 0.5, 1)
    # The second round would cut elsewhere if each pull were divided by its curvature.
    yield Case(np.arange(6.0)[:, None], np.array([1.0, 1, -1, -1, 1, -1]), 3, 1.0, 1)
    yield classes_case(rng, WORDS[:3], [2, 4, 3], 1, 2, 0.3, 1)
    yield classes_case(rng, np.array([1, 2, 3]), [4, 3, 6], 3, 2, 0.2, 1)
    # One round gets every label right, with a large leaf and then a probability above 0.99.
    X, y = np.repeat([[0.0], [1]], [2, 22], axis=0), np.repeat([1, 0], [2, 22])
    yield Case(X, y, 2, 0.65, 1, loose=True)


def prediction_case(rng: Rng, classes: np.ndarray, n: int, d: int, depths: list[int]) -> Case:
    """Return a made-up model, and rows whose winners are clear and not all the same."""
    while True:
        model = {
            "classes": classes,
            "init": np.round(np.log(rng.dirichlet(np.full(len(classes), 3))), 2),
            "learning_rate": float(rng.choice([0.2, 0.3, 0.5])),
            "rounds": [[random_tree(rng, d, depth) for _ in classes] for depth in depths],
        }
        X = features(rng, n, d)
        labels, probabilities = softmax_boost_predict(model, X)
        second, first = np.sort(probabilities)[:, -2:].T
        if np.all(first - second > 1e-3) and len(set(labels)) >= min(n, 2):
            return Case(model, X)


def prediction_cases(rng: Rng) -> Iterator[Case]:
    yield prediction_case(rng, WORDS[:2], 2, 1, [1])
    yield prediction_case(rng, WORDS[:3], 3, 1, [1, 1])
    yield prediction_case(rng, np.arange(3), 5, 2, [1, 0, 1])
    yield prediction_case(rng, np.array([2, 5, 7, 10]), 7, 3, [2, 1, 2])
    yield prediction_case(rng, np.array([-1.5, 0.5]), 1, 2, [1, 2])
    # The longest word wins narrowly, and only in the last round. All the scores are far below 0.
    leaves = [[-60.0, -61, -62], [1.0, 0, 0], [0.0, 0, 1], [0.0, 1, 0], [0.0, 0, 2.004]]
    yield leaves_case(["bee", "ox", "zebra"], [-1.09861] * 3, leaves)
    yield leaves_case(["ant", "bee"], [-0.69] * 2, [[1.0, 1]], relax=with_either_label)


def leaves_case(classes: list[str], init: list[float], leaves: list, **options: Any) -> Case:
    """Return one row, and a model whose trees are single leaves."""
    model = {
        "classes": np.array(classes),
        "init": np.array(init),
        "learning_rate": 0.5,
        "rounds": [[{"value": float(value)} for value in values] for values in leaves],
    }
    return Case(model, np.zeros((1, 1)), loose=True, **options)


def with_either_label(result: dict[str, Any]) -> dict[str, Any]:
    return result | {"labels": [one_of("ant", "bee")]}


FIT = Exercise(
    "softmax_boost_fit",
    [
        Part(one_round_cases, "the four penguins, two to four classes, any labels", "one round"),
        Part(many_round_cases, "several rounds, features and learning rates", "many rounds"),
    ],
    tolerance=GUARD_TOLERANCE,
    item="round",
    view=rounds_by_values,
    nodes=True,
    ties={"best_split": tied_partitions},
    hints=[
        "Set up first: the classes, the one-hot table, init, and a table of scores with init in "
        "every row. The mean of a one-hot column is that class's share.",
        "Put a loop over the classes inside the loop over the rounds. Its body is lesson 8's "
        "round, on one column of the one-hot table and the same column of the probabilities.",
        "Start a new, empty list of trees in every round, and work out the probabilities before "
        "the loop over the classes begins.",
    ],
    mistakes=[
        Mistake(
            "init_not_log_shares",
            "init is not the logarithm of each class's share",
            "Put your init through softmax. For the four penguins it should give 0.5, 0.25, 0.25.",
            edit("np.log(Y.mean(axis=0))", "Y.mean(axis=0)"),
            edit("np.log(Y.mean(axis=0))", "np.zeros(K)"),
            edit("    F = np.tile", "    init -= init.mean()\n    F = np.tile"),
            edit("Y.mean(axis=0)", "Y.mean(axis=0) / (1 - Y.mean(axis=0))"),
        ),
        Mistake(
            "init_from_counts",
            "init comes from the classes' counts, not from their shares",
            "Softmax cannot tell the two apart, but the exercise asks for shares, which add up "
            "to 1.",
            edit("Y.mean(axis=0)", "Y.sum(axis=0)"),
        ),
        Mistake(
            "scores_start_at_zero",
            "the scores start from 0, not from init",
            "The first round's probabilities should be the classes' shares. What are yours?",
            edit("np.tile(init, (len(y), 1))", "np.zeros(Y.shape)"),
        ),
        Mistake(
            "labels_not_one_hot",
            "the pulls come from the labels themselves, not from the one-hot table",
            "Each class's tree asks a yes-or-no question. Which column holds its answers?",
            edit("Y[:, k] - p", "y - p", "Y[rows, k]", "y[rows]"),
            edit("Y[rows, k]", "y[rows]"),
            edit("Y[:, k] - p", "Y.argmax(1) - p", "Y[rows, k]", "Y.argmax(1)[rows]"),
        ),
        Mistake(
            "refreshed_within_round",
            "the probabilities are worked out again between the trees of one round",
            "Then the order of the classes would matter. Which loop should step 1 belong to?",
            edit(
                "            tree = build", "            p = softmax(F)\n            tree = build"
            ),
        ),
        Mistake(
            "sigmoid_for_each_class",
            "each score goes through the sigmoid on its own",
            "A point's probabilities have to add up to 1, so each depends on all of its scores.",
            edit("softmax(F)", "1 / (1 + np.exp(-F))"),
        ),
        Mistake(
            "no_factor",
            "the leaves take the whole of Newton's step",
            "In the round by hand, Newton's step was 2 and the leaf 1.333. What came between?",
            edit("(K - 1) / K * ", ""),
        ),
        Mistake(
            "wrong_factor",
            "the factor on Newton's step is wrong",
            "It should be one half for two classes, and come closer to 1 as classes are added. "
            "Try yours with 2 and with 3 classes, and check its brackets.",
            edit("(K - 1) / K", "2 / 3"),
            edit("(K - 1) / K", "0.5"),
            edit("(K - 1) / K", "1 / K"),
            edit("(K - 1) / K", "K / (K - 1)"),
            edit("(K - 1) / K", "(K - 1 / K)"),
        ),
        Mistake(
            "factor_without_brackets",
            "only part of the factor multiplies Newton's step",
            "Python divides and multiplies before it subtracts. Check your brackets.",
            edit("(K - 1) / K", "K - 1 / K"),
        ),
        Mistake(
            "leaves_from_all_columns",
            "every leaf of the first round gets the value 0",
            "Does a leaf use just its own rows of its own class's column? Over more than that, "
            "the pulls can cancel. Or is your factor 0, as `//` would make it?",
            edit("Y[rows, k], p[rows, k]", "Y[rows], p[rows]"),
            edit("Y[rows, k], p[rows, k]", "Y[:, k], p[:, k]"),
            edit("(K - 1) / K", "(K - 1) // K"),
        ),
        Mistake(
            "no_newton_leaves",
            "the leaves hold the mean pull, not Newton's step",
            "As in lesson 8, the tree only chooses the cuts. Its leaf values have to be replaced.",
            edit("leaf_rows(tree, X)", "[]"),
            edit("newton_leaf_value(Y[rows, k], p[rows, k])", 'leaf["value"]'),
        ),
        Mistake(
            "leaves_shrunk",
            "the leaves are stored already multiplied by the learning rate",
            "The model keeps the learning rate apart, and it is applied again when predicting.",
            edit("= (K - 1)", "= learning_rate * (K - 1)", "+= learning_rate *", "+="),
        ),
        Mistake(
            "rate_not_used",
            "the learning rate is stored, but the scores move by whole trees",
            "The next round has to see the scores that the finished model would give so far.",
            edit("+= learning_rate *", "+="),
        ),
        Mistake(
            "same_round_again",
            "every round has the same trees as the first",
            "Do the scores change, and are the probabilities worked out from them in each round?",
            edit("F[:, k] += learning_rate * predict_tree(tree, X)", "pass"),
        ),
        Mistake(
            "scores_not_added_to",
            "a class's scores do not move by adding its tree to them",
            "Is each tree added to its own class's scores only, with the earlier rounds kept? "
            "Look for a minus, an `=` or `=+`, or a missing column.",
            edit("F[:, k] +=", "F[:, k] -="),
            edit("F[:, k] +=", "F[:, k] ="),
            edit("F[:, k] +=", "F.T[:] +="),
        ),
        Mistake(
            "update_in_leaf_loop",
            "the scores move once for every leaf, not once for each tree",
            "Check the indentation of the update. Is the tree finished when you add it?",
            edit(
                "            F[:, k] += learning_rate * predict_tree(tree, X)",
                "                F[:, k] += learning_rate * predict_tree(tree, X)",
            ),
        ),
        Mistake(
            "last_class_updated",
            "only the last class's scores move",
            "Every class's scores have to move in each round. Is the update outside the loop over "
            "the classes, or does it use an index that is left over from it?",
            edit(
                "            F[:, k] += learning_rate * predict_tree(tree, X)\n",
                "",
                "        rounds.append(trees)",
                "        F[:, k] += learning_rate * predict_tree(tree, X)\n        "
                "rounds.append(trees)",
            ),
        ),
        Mistake(
            "cuts_not_from_pulls",
            "the trees are not fitted to their own round's pulls",
            "A pull compares what is true with the probability that the model gives it. What "
            "do you hand to build_tree?",
            edit("Y[:, k] - p[:, k]", "Y[:, k] - F[:, k]"),
            edit("Y[:, k] - p[:, k]", "Y[:, k]"),
            edit("Y[:, k] - p[:, k]", "((Y - p) / (p * (1 - p)))[:, k]"),
        ),
        Mistake(
            "newton_given_other_numbers",
            "newton_leaf_value is given pulls or scores",
            "Run help(newton_leaf_value). Which two things does it ask for, and what does it "
            "work out by itself?",
            edit("p[rows, k]", "F[rows, k]"),
            edit("Y[rows, k],", "Y[rows, k] - p[rows, k],"),
        ),
        Mistake(
            "init_in_another_order",
            "init holds the right numbers, but not in the order of the classes",
            "Entry k has to belong to classes[k]. In which order does your way of counting list "
            "the classes?",
            edit("Y.mean(axis=0)", "np.sort(Y.mean(axis=0))[::-1]"),
            edit("Y.mean(axis=0)", "Y.mean(axis=0)[np.argsort(Y.argmax(axis=0))]"),
        ),
        Mistake(
            "stops_early",
            "it stops before it has n_rounds rounds, once every label is predicted rightly",
            "That was AdaBoost's rule. The loss can still fall, as the model grows surer.",
            edit(
                "rounds.append(trees)",
                "rounds.append(trees)\n        if all(F.argmax(1) == Y.argmax(1)): break",
            ),
        ),
    ],
)

PREDICT = Exercise(
    "softmax_boost_predict",
    [Part(prediction_cases, "two to four classes, words and numbers, several rounds")],
    fields=["labels", "probabilities"],
    hints=[
        "Rebuild the table of scores as you did while fitting, but with the stored trees, and a "
        "row for each of the new points.",
        "Use softmax once, at the end. NumPy can tell you in which column each row is highest.",
        "A column's number is not yet a label. Which part of the model turns one into the other?",
    ],
    mistakes=[
        Mistake(
            "column_not_label",
            "it gives the number of the winning column, not its label",
            "The model remembers which label each column stands for.",
            edit('np.asarray(model["classes"])[probabilities.argmax(axis=1)]', "F.argmax(axis=1)"),
        ),
        Mistake(
            "results_swapped",
            "the probabilities come first and the labels second",
            "The docstring gives the order of the two results.",
            edit("return ", "return probabilities, ", ")], probabilities", ")]"),
        ),
        Mistake(
            "scores_not_probabilities",
            "it returns the scores in place of the probabilities",
            "The same class wins either way, but do your rows add up to 1?",
            edit("softmax(F)", "F"),
        ),
        Mistake(
            "init_left_out",
            "the scores start from 0, not from init",
            "Look at the first row of the table above the exercise.",
            edit('model["init"]', '0 * model["init"]'),
        ),
        Mistake(
            "rate_misapplied",
            "the learning rate is left out, or applied to init too",
            "The leaves are stored unshrunk. What did the learning rate multiply during fitting?",
            edit('model["learning_rate"] * ', ""),
            edit('model["init"]', 'model["learning_rate"] * model["init"]'),
        ),
        Mistake(
            "last_round_only",
            "only one round's trees count",
            "Each round adds to the scores so far. Does yours replace them, as with `=` or `=+`, "
            "or return early?",
            edit('model["rounds"]', 'model["rounds"][-1:]'),
            edit('model["rounds"]', 'model["rounds"][:1]'),
        ),
        Mistake(
            "wrong_winner",
            "the probabilities are right, but the labels are not those of each row's highest",
            "Look along each row, for the position of its largest entry.",
            edit("argmax(axis=1)", "argmin(axis=1)"),
            edit("argmax(axis=1)", "argmax(axis=0)"),
            edit("probabilities.argmax", "(probabilities > 0.5).argmax"),
            edit("probabilities.argmax", "np.maximum(F, 0).argmax"),
            edit(
                'np.asarray(model["classes"])[probabilities.argmax(axis=1)]',
                "probabilities.max(axis=1)",
            ),
        ),
        Mistake(
            "softmax_every_round",
            "it turns the scores into probabilities after every round",
            "The trees add to scores, not to probabilities. Check the indentation: when "
            "should softmax run?",
            edit("    probabilities = softmax(F)", "        F = softmax(F)\n    probabilities = F"),
        ),
        Mistake(
            "reshaped_not_transposed",
            "the trees' outputs are dealt into the wrong rows and columns",
            "Each column belongs to one class. Do you reshape, or fill the table in another "
            "order? reshape only breaks the lines elsewhere: it does not turn a table.",
            edit("np.column_stack(", "np.array(", "in trees])", "in trees]).reshape(F.shape)"),
        ),
        Mistake(
            "trees_for_every_class",
            "every tree is added to every class, so the trees cancel out",
            "A round has one tree for each class. Which column should a tree change?",
            edit("in trees])", "in trees]).sum(axis=1, keepdims=True)"),
        ),
        Mistake(
            "init_in_every_round",
            "the starting scores are added again in every round",
            "How many times does the model start? Check what stands inside your loop.",
            edit("F = F +", 'F = F + model["init"] +'),
        ),
        Mistake(
            "trees_subtracted",
            "the trees are taken off the scores",
            "Predicting has to move the scores just as fitting did. Which way was that?",
            edit("F = F +", "F = F -"),
        ),
        Mistake(
            "words_cut_short",
            "a long label loses its last letters",
            "An array of words has room for only as many letters as it had when it was made. "
            "Where do you put the labels?",
            *(
                edit(
                    'np.asarray(model["classes"])',
                    f'(c.astype("U{room}") if (c := model["classes"]).dtype.kind == "U" else c)',
                )
                for room in (1, 3)
            ),
        ),
    ],
)
