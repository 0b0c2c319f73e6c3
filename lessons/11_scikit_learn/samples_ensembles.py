"""Boosting and bagging, as students might write them."""

import math

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from boostlab.answers.regression_trees import build_tree, predict_tree
from boostlab.answers.scikit_learn import adaboost_over, new_learner, staged_bagging
from boostlab.answers.weights import compute_alpha, update_weights
from boostlab.authoring.samples import right, wrong


def fitted(X, y, num_it, max_depth, **settings):
    tree = DecisionTreeClassifier(max_depth=max_depth)
    return AdaBoostClassifier(tree, n_estimators=num_it, **settings).fit(X, y)


@right("library_alphas")
def unseeded(X, y, num_it, max_depth):
    return [weight / 2 for weight in fitted(X, y, num_it, max_depth).estimator_weights_]


@right("library_alphas")
def from_the_errors(X, y, num_it, max_depth):
    model = fitted(X, y, num_it, max_depth, random_state=42)
    return [compute_alpha(error) for error in model.estimator_errors_]


@right("library_alphas")
def on_a_table(X, y, num_it, max_depth):
    model = fitted(pd.DataFrame(X), np.where(y > 0, "yes", "no"), num_it, max_depth, random_state=7)
    return pd.Series(model.estimator_weights_) * 0.5


@right("library_alphas")
def by_set_params(X, y, num_it, max_depth):
    model = AdaBoostClassifier(estimator=DecisionTreeClassifier(), random_state=3)
    model.set_params(n_estimators=num_it, estimator__max_depth=max_depth)
    print(model.fit(X[::-1], y[::-1]))
    return tuple(model.estimator_weights_ / 2)


@wrong("library_alphas", "twice_alpha")
def as_they_come(*arguments):
    return fitted(*arguments).estimator_weights_


@wrong("library_alphas", "doubled_again")
def times_two(*arguments):
    return 2 * fitted(*arguments).estimator_weights_


@wrong("library_alphas", "halved_by_learning_rate")
def half_rate(*arguments):
    return fitted(*arguments, learning_rate=0.5, random_state=0).estimator_weights_


@wrong("library_alphas", "always_stumps")
def default_learner(X, y, num_it, max_depth):
    return AdaBoostClassifier(n_estimators=num_it).fit(X, y).estimator_weights_ / 2


@wrong("library_alphas")
def two_levels_at_most(X, y, num_it, max_depth):
    return unseeded(X, y, num_it, min(max_depth, 2))


@wrong("library_alphas", "base_estimator")
def as_the_tutorial(X, y, num_it, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth)
    model = AdaBoostClassifier(base_estimator=tree, n_estimators=num_it)
    return model.fit(X, y).estimator_weights_ / 2


@wrong("library_alphas", "errors_for_alphas")
def the_errors(X, y, num_it, max_depth):
    weak = DecisionTreeClassifier(max_depth=max_depth)
    return AdaBoostClassifier(weak, n_estimators=num_it).fit(X, y).estimator_errors_


def vote(make, X, y, num_it, X_new, *, fit_by=True, error_by=True, update=update_weights):
    D, members = np.ones(len(y)) / len(y), []
    for _ in range(num_it):
        learner = make().fit(X, y, sample_weight=D if fit_by else None)
        alpha = compute_alpha(1 - learner.score(X, y, sample_weight=D if error_by else None))
        members.append((alpha, learner))
        D = update(D, alpha, y, learner.predict(X))
    return sum(alpha * learner.predict(X_new) for alpha, learner in members)


@right("adaboost_over")
def kept_in_a_list(kind, *arguments):
    return vote(lambda: new_learner(kind), *arguments)


@right("adaboost_over")
def cloned_with_other_ties(kind, *arguments):
    pattern = new_learner(kind).set_params(random_state=5)
    return list(vote(lambda: clone(pattern), *arguments))


@right("adaboost_over")
def in_plain_python(kind, X, y, num_it, X_new):
    D, scores, learner = [1 / len(y)] * len(y), [0] * len(X_new), new_learner(kind)
    for _ in range(num_it):
        missed = learner.fit(X, y, sample_weight=D).predict(X) != y
        error = sum(weight for weight, miss in zip(D, missed, strict=True) if miss)
        alpha = math.log((1 - error) / (error + 1e-10)) / 2
        scores = [s + alpha * v for s, v in zip(scores, learner.predict(X_new), strict=True)]
        D = [w / 2 / (error if miss else 1 - error) for w, miss in zip(D, missed, strict=True)]
    return scores


@right("adaboost_over")
def weights_from_margins(kind, X, y, num_it, X_new):
    both = np.vstack([X, X_new])
    F = np.zeros(len(both))
    for _ in range(num_it):
        D = np.exp(-y * F[: len(y)])
        says = new_learner(kind).fit(X, y, sample_weight=D / D.sum()).predict(both)
        F += np.arctanh(np.average(y * says[: len(y)], weights=D)) * says
    return F[len(y) :]


@wrong("adaboost_over", "weights_not_passed")
def plain_fit(kind, *arguments):
    return vote(lambda: new_learner(kind), *arguments, fit_by=False)


@wrong("adaboost_over", "weights_never_updated")
def update_thrown_away(kind, *arguments):
    return vote(lambda: new_learner(kind), *arguments, update=lambda D, *_: D)


@wrong("adaboost_over", "error_not_weighted")
def plain_score(kind, *arguments):
    return vote(lambda: new_learner(kind), *arguments, error_by=False)


@wrong("adaboost_over", "one_learner_refitted")
def made_once(kind, *arguments):
    learner = new_learner(kind)
    return vote(lambda: learner, *arguments)


@wrong("adaboost_over", "labels_for_scores")
def classifies(*arguments):
    return np.where(kept_in_a_list(*arguments) > 0, 1, -1)


@wrong("adaboost_over", "kind_ignored")
def stumps_only(kind, *arguments):
    return kept_in_a_list("stump", *arguments)


@wrong("adaboost_over", "old_weights_dropped")
def always_from_equal_weights(kind, X, *arguments):
    def update(D, *rest):
        return update_weights(np.full(len(X), 1 / len(X)), *rest)

    return vote(lambda: new_learner(kind), X, *arguments, update=update)


@wrong("adaboost_over", "votes_not_added_up")
def last_say_only(kind, X, y, num_it, X_new):
    before = adaboost_over(kind, X, y, num_it - 1, X_new)
    return adaboost_over(kind, X, y, num_it, X_new) - before


@wrong("adaboost_over", "weights_start_at_one")
def ones_at_first(kind, X, y, num_it, X_new):
    D, scores = np.ones(len(y)), 0
    for _ in range(num_it):
        learner = new_learner(kind).fit(X, y, sample_weight=D)
        alpha = compute_alpha(D[learner.predict(X) != y].sum())
        scores += alpha * learner.predict(X_new)
        D = update_weights(D, alpha, y, learner.predict(X))
    return scores


def each_tree(X, y, draws, max_depth, X_new):
    trees = [build_tree(X.take(rows, axis=0), y.take(rows), max_depth) for rows in draws]
    return np.array([predict_tree(tree, X_new) for tree in trees])


def running_mean(table):
    return [np.mean(table[: m + 1], axis=0) for m in range(len(table))]


@right("staged_bagging")
def mean_of_each_prefix(*arguments):
    return running_mean(each_tree(*arguments))


@right("staged_bagging")
def expanding(*arguments):
    return pd.DataFrame(each_tree(*arguments)).expanding().mean()


@right("staged_bagging")
def point_by_point(X, y, draws, max_depth, X_new):
    stages, average = [], [0] * len(X_new)
    for m, rows in enumerate(draws, 1):
        tree = build_tree(np.array([X[i] for i in rows]), np.array([y[i] for i in rows]), max_depth)
        for i, point in enumerate(X_new):
            average[i] += (predict_tree(tree, point[None])[0] - average[i]) / m
        stages.append(list(average))
    return stages


@right("staged_bagging")
def by_a_triangle(X, y, draws, max_depth, X_new):
    lower = np.tri(len(draws))
    return lower / lower.sum(1, keepdims=True) @ each_tree(X, y, np.sort(draws), max_depth, X_new)


@wrong("staged_bagging", "draws_ignored")
def all_rows(X, y, draws, max_depth, X_new):
    return [predict_tree(build_tree(X, y, max_depth), X_new)] * len(draws)


@wrong("staged_bagging", "targets_not_drawn")
def only_x_drawn(X, y, draws, max_depth, X_new):
    return running_mean([predict_tree(build_tree(X[r], y, max_depth), X_new) for r in draws])


@wrong("staged_bagging", "repeats_dropped")
def as_sets(X, y, draws, max_depth, X_new):
    return expanding(X, y, [list(set(rows)) for rows in draws], max_depth, X_new)


@wrong("staged_bagging", "summed_like_boosting")
def totals(*arguments):
    return each_tree(*arguments).cumsum(axis=0)


@wrong("staged_bagging", "divided_by_all_trees")
def shares(*arguments):
    return totals(*arguments) / len(arguments[2])


@wrong("staged_bagging", "single_trees")
def not_combined(*arguments):
    return each_tree(*arguments)


@wrong("staged_bagging")
def medians(*arguments):
    return pd.DataFrame(each_tree(*arguments)).expanding().median()


@wrong("staged_bagging", "final_average_only")
def whole_bag(X, y, draws, max_depth, X_new):
    return staged_bagging(X, y, draws, max_depth, X_new)[-1]


@wrong("staged_bagging", "count_off_by_one")
def one_tree_too_many(X, y, draws, max_depth, X_new):
    m = np.arange(1, len(draws) + 1)[:, None]
    return staged_bagging(X, y, draws, max_depth, X_new) * m / (m + 1)


@wrong("staged_bagging", "newest_tree_counts_half")
def halfway_each_time(X, y, draws, max_depth, X_new):
    stages = []
    for rows in draws:
        new = predict_tree(build_tree(X[rows], y[rows], max_depth), X_new)
        stages.append(np.mean([*stages[-1:], new], axis=0))
    return stages


@wrong("staged_bagging", "summed_along_points")
def running_total_of_each_tree(X, y, draws, max_depth, X_new):
    trees = [build_tree(X[rows], y[rows], max_depth) for rows in draws]
    return [predict_tree(t, X_new).cumsum() / m for m, t in enumerate(trees, 1)]


@wrong("staged_bagging", "rows_not_drawn")
def draws_the_targets_alone(X, y, draws, max_depth, X_new):
    each = [predict_tree(build_tree(X, y[d], max_depth), X_new) for d in draws]
    return [np.mean(each[: m + 1], axis=0) for m in range(len(each))]


@wrong("adaboost_over", "error_as_say")
def alpha_never_worked_out(kind, X, y, num_it, X_new):
    D, total = np.ones(len(y)) / len(y), 0
    for _ in range(num_it):
        model = new_learner(kind).fit(X, y, sample_weight=D)
        say = D @ (model.predict(X) != y)
        total = total + say * model.predict(X_new)
        D = update_weights(D, say, y, model.predict(X))
    return total


@wrong("library_alphas", "error_not_weighted")
def from_each_trees_score(X, y, *rest):
    return [compute_alpha(1 - tree.score(X, y)) for tree in fitted(X, y, *rest).estimators_]


@wrong("library_alphas", "tree_settings_changed")
def with_a_blogs_settings(X, y, num_it, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth, min_samples_split=20, min_samples_leaf=5)
    booster = AdaBoostClassifier(tree, n_estimators=num_it, random_state=0)
    return booster.fit(X, y).estimator_weights_ / 2


@wrong("library_alphas", "depth_unlimited")
def full_trees(X, y, num_it, max_depth):
    return fitted(X, y, num_it, None).estimator_weights_ / 2


@wrong("library_alphas", "alphas_normalised")
def as_shares(*arguments):
    says = fitted(*arguments).estimator_weights_
    return says / sum(says)


@wrong("adaboost_over", "stops_at_no_mistakes")
def as_in_lesson_three(kind, X, y, num_it, X_new):
    for rounds in range(1, num_it + 1):
        if np.array_equal(np.sign(adaboost_over(kind, X, y, rounds, X)), y):
            break
    return adaboost_over(kind, X, y, rounds, X_new)


@wrong("adaboost_over", "bad_learner_refused")
def stops_above_half(kind, X, y, num_it, X_new):
    D, scores = np.ones(len(y)) / len(y), np.zeros(len(X_new))
    for _ in range(num_it):
        learner = new_learner(kind).fit(X, y, sample_weight=D)
        error = D @ (learner.predict(X) != y)
        if error > 0.5:
            break
        scores += compute_alpha(error) * learner.predict(X_new)
        D = update_weights(D, compute_alpha(error), y, learner.predict(X))
    return scores


@wrong("staged_bagging", "sample_resampled")
def data_overwritten(X, y, draws, max_depth, X_new):
    each = []
    for rows in draws:
        X, y = X[rows], y[rows]
        each.append(predict_tree(build_tree(X, y, max_depth), X_new))
    return pd.DataFrame(each).expanding().mean()


@wrong("staged_bagging", "averages_averaged")
def table_overwritten(*arguments):
    table = np.array(each_tree(*arguments))
    for m in range(len(table)):
        table[m] = table[: m + 1].sum(axis=0) / (m + 1)
    return table


@wrong("staged_bagging", "final_average_in_every_row")
def one_array_changed_in_place(X, y, draws, max_depth, X_new):
    average, stages = np.zeros(len(X_new)), []
    for count, prediction in enumerate(each_tree(X, y, draws, max_depth, X_new), 1):
        average += (prediction - average) / count
        stages.append(average)
    return stages
