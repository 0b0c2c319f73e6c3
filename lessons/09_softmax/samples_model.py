"""Fitting and predicting, as students might write them."""

import numpy as np
import pandas as pd

from boostlab.answers.gradients import leaf_rows, newton_leaf_value, sigmoid
from boostlab.answers.regression_trees import build_tree, predict_tree
from boostlab.answers.shrinkage import staged_predict
from boostlab.answers.softmax import one_hot, softmax, softmax_boost_fit, softmax_boost_predict
from boostlab.authoring.samples import right, samples_of, wrong

from .samples_formulas import by_log_sum_exp, in_plain_python

gradients = samples_of("gradients")
grown_by_hand = gradients.samples_regression.grown_by_hand
guarded = gradients.samples_classification.guarded
refitted = gradients.samples_regression.refitted


def fitted(X, y, n_rounds, rate, depth, link=softmax, leaf=newton_leaf_value, grow=None, **slips):
    """Fit with a row of scores for each class. Each of `slips` replaces one ingredient."""
    classes = sorted(set(y.tolist()))
    K, shares = len(classes), [np.mean(y == name) for name in classes]
    init = slips.get("init", np.log)(shares)
    F = np.outer(slips.get("start", 1) * np.asarray(init), np.ones(len(y)))
    factor = slips.get("factor", lambda K: 1 - 1 / K)(K)
    rounds = [[] for _ in range(n_rounds)]
    for trees in rounds:
        before = F if slips.get("refresh") else F.copy()
        for k, name in enumerate(classes):
            p, truth = np.array(link(before.T))[:, k], slips.get("truth", 1.0 * (y == name))

            def value(rows, p=p, truth=truth):
                return factor * leaf(truth[rows], p[rows])

            if grow:
                trees.append(grow(X, truth - p, depth, value))
            else:
                trees.append(refitted(build_tree(X, truth - p, depth), X, value))
            F[k] += slips.get("step", rate) * predict_tree(trees[-1], X)
    return {"classes": classes, "init": init, "learning_rate": rate, "rounds": rounds}


right("softmax_boost_fit")(fitted)


@right("softmax_boost_fit")
def fitted_by_hand(*arguments):
    return fitted(*arguments, link=in_plain_python, grow=grown_by_hand)


@right("softmax_boost_fit")
def with_a_guard(*arguments):
    return fitted(*arguments, link=by_log_sum_exp, leaf=guarded) | {"note": "guarded"}


@right("softmax_boost_fit")
def tracks_probabilities(X, y, n_rounds, learning_rate, max_depth):
    classes, counts = np.unique(y, return_counts=True)
    Y, p, rounds = one_hot(y, classes), np.ones((len(y), 1)) * counts / len(y), []
    for _ in range(n_rounds):
        rounds.append(tuple(build_tree(X, pulls, max_depth) for pulls in (Y - p).T))
        steps = np.zeros_like(p)
        for k, tree in enumerate(rounds[-1]):
            for leaf, rows in leaf_rows(tree, X):
                r = (Y - p)[rows, k]
                leaf["value"] = (
                    r.sum() / (abs(r) @ (1 - abs(r))) * (len(classes) - 1) / len(classes)
                )
                steps[rows, k] = leaf["value"]
        p = softmax(np.log(p) + learning_rate * steps)
    init = pd.Series(np.log(counts) - np.log(len(y)))
    return {"rounds": rounds, "classes": classes, "init": init, "learning_rate": learning_rate}


@wrong("softmax_boost_fit", "init_not_log_shares")
def from_the_shares(*arguments):
    return fitted(*arguments, init=list)


@wrong("softmax_boost_fit", "init_from_counts")
def from_the_counts(X, y, *rest):
    return fitted(X, y, *rest, init=lambda shares: np.log(shares) + np.log(len(y)))


@wrong("softmax_boost_fit", "scores_start_at_zero")
def undecided_at_first(*arguments):
    return fitted(*arguments, start=0)


@wrong("softmax_boost_fit", "labels_not_one_hot")
def raw_labels(X, y, *rest):
    return fitted(X, y, *rest, truth=y)


@wrong("softmax_boost_fit", "refreshed_within_round")
def always_up_to_date(*arguments):
    return fitted(*arguments, refresh=True)


@wrong("softmax_boost_fit", "sigmoid_for_each_class")
def one_against_the_rest(*arguments):
    return fitted(*arguments, link=sigmoid)


@wrong("softmax_boost_fit", "no_factor")
def whole_newton_steps(*arguments):
    return fitted(*arguments, factor=lambda K: 1)


@wrong("softmax_boost_fit", "wrong_factor")
def always_two_thirds(*arguments):
    return fitted(*arguments, factor=lambda K: 2 / 3)


@wrong("softmax_boost_fit", "factor_without_brackets")
def subtracts_last(X, y, *rest):
    K = len(set(y))
    return fitted(
        X, y, *rest, factor=lambda _: 1, leaf=lambda y, p: K - 1 / K * newton_leaf_value(y, p)
    )


@wrong("softmax_boost_fit", "leaves_from_all_columns")
def whole_rows_in_each_leaf(X, y, n_rounds, rate, depth):
    model = fitted(X, y, 0, rate, depth)
    Y, F = one_hot(y, np.unique(y)), np.tile(model["init"], (len(y), 1))
    for _ in range(n_rounds):
        p = softmax(F)
        trees = [build_tree(X, pulls, depth) for pulls in (Y - p).T]
        for k, tree in enumerate(trees):
            for leaf, rows in leaf_rows(tree, X):
                leaf["value"] = newton_leaf_value(Y[rows], p[rows]) * (1 - 1 / len(trees))
            F[:, k] += rate * predict_tree(tree, X)
        model["rounds"].append(trees)
    return model


@wrong("softmax_boost_fit", "no_newton_leaves")
def mean_pulls(*arguments):
    return fitted(*arguments, leaf=lambda y, p: np.mean(y - p))


@wrong("softmax_boost_fit", "leaves_shrunk")
def shrunk_in_the_leaves(X, y, n_rounds, rate, depth):
    return fitted(X, y, n_rounds, rate, depth, factor=lambda K: rate - rate / K, step=1)


@wrong("softmax_boost_fit", "rate_not_used")
def whole_trees(*arguments):
    return fitted(*arguments, step=1)


@wrong("softmax_boost_fit", "same_round_again")
def never_moves(*arguments):
    return fitted(*arguments, step=0)


@wrong("softmax_boost_fit")
def stumps_only(X, y, n_rounds, rate, depth):
    return fitted(X, y, n_rounds, rate, 1)


@wrong("softmax_boost_fit", "scores_not_added_to")
def scores_descend(X, y, n_rounds, learning_rate, max_depth):
    return softmax_boost_fit(X, y, n_rounds, -learning_rate, max_depth) | {
        "learning_rate": learning_rate
    }


def class_scores(model, X):
    """Treat each class as a model of lesson 6."""
    models = (
        model | {"init": init, "trees": trees}
        for init, *trees in zip(model["init"], *model["rounds"], strict=True)
    )
    return np.transpose([staged_predict(one, X)[-1] for one in models])


@right("softmax_boost_predict")
def by_lesson_six(model, X):
    F = class_scores(model, X)
    return model["classes"][np.argmax(F, axis=1)], softmax(F)


@right("softmax_boost_predict")
def point_by_point(model, X):
    def leaf(node, row):
        while "value" not in node:
            node = node["left" if row[node["dim"]] <= node["thresh"] else "right"]
        return node["value"]

    scores = [
        [
            init + model["learning_rate"] * sum(leaf(trees[k], row) for trees in model["rounds"])
            for k, init in enumerate(model["init"])
        ]
        for row in X
    ]
    labels = [max(zip(row, model["classes"], strict=True))[1] for row in scores]
    return [labels, in_plain_python(np.array(scores))]


@right("softmax_boost_predict")
def with_pandas(model, X):
    table = pd.DataFrame(softmax(class_scores(model, X)), columns=model["classes"])
    return table.idxmax(axis=1), table


@right("softmax_boost_predict")
def in_one_block(model, X):
    leaves = np.array([[predict_tree(tree, X) for tree in trees] for trees in model["rounds"]])
    p = by_log_sum_exp(model["init"] + model["learning_rate"] * leaves.sum(axis=0).T)
    return tuple(model["classes"][k] for k in p.argsort()[:, -1]), p


@wrong("softmax_boost_predict", "column_not_label")
def column_numbers(model, X):
    return by_lesson_six(model | {"classes": np.arange(len(model["init"]))}, X)


@wrong("softmax_boost_predict", "results_swapped")
def probabilities_first(model, X):
    return by_lesson_six(model, X)[::-1]


@wrong("softmax_boost_predict", "scores_not_probabilities")
def raw_scores(model, X):
    return by_lesson_six(model, X)[0], class_scores(model, X)


@wrong("softmax_boost_predict", "init_left_out")
def trees_alone(model, X):
    return by_lesson_six(model | {"init": np.zeros_like(model["init"])}, X)


@wrong("softmax_boost_predict", "rate_misapplied")
def unshrunk(model, X):
    return by_lesson_six(model | {"learning_rate": 1}, X)


@wrong("softmax_boost_predict", "last_round_only")
def overwrites(model, X):
    return by_lesson_six(model | {"rounds": [model["rounds"][-1]]}, X)


@wrong("softmax_boost_predict", "wrong_winner")
def least_likely(model, X):
    p = softmax(class_scores(model, X))
    return model["classes"][p.argmin(axis=1)], p


@wrong("softmax_boost_fit", "update_in_leaf_loop")
def class_moves_with_each_leaf(X, y, n_rounds, learning_rate, max_depth):
    classes = np.unique(y)
    Y, K = one_hot(y, classes), len(classes)
    init = np.log(Y.sum(0) / len(y))
    F, rounds = init + 0 * Y, []
    for _ in range(n_rounds):
        P = softmax(F)
        rounds.append([build_tree(X, pull, max_depth) for pull in (Y - P).T])
        for k, tree in enumerate(rounds[-1]):
            for leaf, rows in leaf_rows(tree, X):
                leaf["value"] = newton_leaf_value(Y[rows, k], P[rows, k]) * (1 - 1 / K)
                F[:, k] += learning_rate * predict_tree(tree, X)
    return {"classes": classes, "init": init, "learning_rate": learning_rate, "rounds": rounds}


@wrong("softmax_boost_fit", "last_class_updated")
def update_after_the_classes(X, y, n_rounds, learning_rate, max_depth):
    classes = np.unique(y)
    Y, K = one_hot(y, classes), len(classes)
    init = np.log(Y.sum(0) / len(y))
    F, rounds = init + 0 * Y, []
    for _ in range(n_rounds):
        P = softmax(F)
        rounds.append([build_tree(X, pull, max_depth) for pull in (Y - P).T])
        for k, tree in enumerate(rounds[-1]):
            for leaf, rows in leaf_rows(tree, X):
                leaf["value"] = newton_leaf_value(Y[rows, k], P[rows, k]) * (1 - 1 / K)
        F[:, k] += learning_rate * predict_tree(tree, X)
    return {"classes": classes, "init": init, "learning_rate": learning_rate, "rounds": rounds}


@wrong("softmax_boost_predict", "softmax_every_round")
def softmax_in_the_loop(model, X):
    P = model["init"]
    for trees in model["rounds"]:
        P = softmax(P + model["learning_rate"] * np.transpose([predict_tree(t, X) for t in trees]))
    return model["classes"][P.argmax(1)], P


@wrong("softmax_boost_predict", "reshaped_not_transposed")
def reshapes_the_outputs(model, X):
    steps = np.sum([[predict_tree(t, X) for t in trees] for trees in model["rounds"]], axis=0)
    P = softmax(model["init"] + steps.reshape(len(X), -1) * model["learning_rate"])
    return model["classes"][P.argmax(1)], P


@wrong("softmax_boost_predict", "trees_for_every_class")
def no_column_chosen(model, X):
    total = sum(predict_tree(t, X) for trees in model["rounds"] for t in trees)
    P = softmax(model["init"] + model["learning_rate"] * total[:, None])
    return model["classes"][P.argmax(1)], P


@wrong("softmax_boost_fit", "cuts_not_from_pulls")
def scores_in_the_pulls(X, y, n_rounds, learning_rate, max_depth):
    classes = np.unique(y)
    Y, K = one_hot(y, classes), len(classes)
    init = np.log(Y.sum(0) / len(y))
    F, rounds = init + 0 * Y, []
    for _ in range(n_rounds):
        P = softmax(F)
        rounds.append([build_tree(X, pull, max_depth) for pull in (Y - F).T])
        for k, tree in enumerate(rounds[-1]):
            for leaf, rows in leaf_rows(tree, X):
                leaf["value"] = newton_leaf_value(Y[rows, k], P[rows, k]) * (1 - 1 / K)
            F[:, k] += predict_tree(tree, X) * learning_rate
    return {"classes": classes, "init": init, "learning_rate": learning_rate, "rounds": rounds}


@wrong("softmax_boost_fit", "newton_given_other_numbers")
def pulls_to_newton(X, y, n_rounds, learning_rate, max_depth):
    classes = np.unique(y)
    Y, K = one_hot(y, classes), len(classes)
    init = np.log(Y.sum(0) / len(y))
    F, rounds = init + 0 * Y, []
    for _ in range(n_rounds):
        P = softmax(F)
        rounds.append([build_tree(X, pull, max_depth) for pull in (Y - P).T])
        for k, tree in enumerate(rounds[-1]):
            for leaf, rows in leaf_rows(tree, X):
                leaf["value"] = newton_leaf_value((Y - P)[rows, k], P[rows, k]) * (1 - 1 / K)
            F[:, k] += predict_tree(tree, X) * learning_rate
    return {"classes": classes, "init": init, "learning_rate": learning_rate, "rounds": rounds}


@wrong("softmax_boost_predict", "init_in_every_round")
def starts_with_each_round(model, X):
    steps = sum(np.transpose([predict_tree(t, X) for t in trees]) for trees in model["rounds"])
    P = softmax((1 + len(model["rounds"])) * model["init"] + model["learning_rate"] * steps)
    return model["classes"][P.argmax(1)], P


@wrong("softmax_boost_predict", "trees_subtracted")
def descends(model, X):
    steps = sum(np.transpose([predict_tree(t, X) for t in trees]) for trees in model["rounds"])
    P = softmax(model["init"] - steps * model["learning_rate"])
    return model["classes"][P.argmax(1)], P


@wrong("softmax_boost_fit", "init_in_another_order")
def by_value_counts(X, y, *rest):
    shares = pd.Series(y).value_counts(normalize=True).to_numpy()
    return fitted(X, y, *rest, init=lambda _: np.log(shares))


@wrong("softmax_boost_fit", "wrong_factor")
def twice_the_curvature(*arguments):
    return fitted(*arguments, factor=lambda K: 0.5)


@wrong("softmax_boost_fit", "stops_early")
def until_no_mistakes(X, y, n_rounds, *rest):
    for size in range(1, n_rounds + 1):
        model = fitted(X, y, size, *rest)
        if np.array_equal(softmax_boost_predict(model, X)[0], y):
            break
    return model


@wrong("softmax_boost_predict", "words_cut_short")
def filled_with_the_first_class(model, X):
    winners, probabilities = softmax_boost_predict(model, X)
    labels = np.full(len(X), model["classes"].tolist()[0])
    labels[:] = winners
    return labels, probabilities
