"""Class weights and tuning, as students might write them."""

import math
from collections import Counter

import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import log_loss
from sklearn.utils.class_weight import compute_sample_weight

from boostlab.answers.scikit_learn import mean_log_loss
from boostlab.authoring.samples import right, wrong


@right("balanced_weights")
def counted(y):
    counts = Counter(y)
    return [1 / len(counts) / counts[label] for label in y]


@right("balanced_weights")
def normalised(y):
    weights = 1 / (y[:, None] == y).sum(axis=1)
    return weights / weights.sum()


@right("balanced_weights")
def by_pandas(y):
    labels = pd.Series(y)
    return 1 / labels.map(labels.value_counts()) / labels.nunique()


@right("balanced_weights")
def by_the_library(y):
    return compute_sample_weight("balanced", y) / len(y)


@wrong("balanced_weights", "total_not_one")
def mean_of_one(y):
    return compute_sample_weight("balanced", y)


@wrong("balanced_weights", "two_classes_only")
def halves(y):
    return [0.5 / np.sum(y == label) for label in y]


@wrong("balanced_weights", "common_class_favoured")
def class_shares(y):
    return [np.mean(y == label) for label in y]


@wrong("balanced_weights", "weight_per_class")
def one_each(y):
    return [1 / len(set(y)) / np.sum(y == label) for label in sorted(set(y))]


@wrong("balanced_weights", "changed_argument")
def sorts_the_labels(y):
    weights = counted(y)
    y.sort()
    return weights


@wrong("balanced_weights", "equal_weights")
def as_in_adaboost(y):
    return np.ones(len(y)) / len(y)


def curves(X, y, split, candidates, fit=("train",), on=("validation",), seed=0, loss=mean_log_loss):
    fitting, judging = np.isin(split, fit), np.isin(split, on)
    for settings in candidates:
        model = GradientBoostingClassifier(random_state=seed).set_params(**settings)
        model.fit(X[fitting], y[fitting])
        yield [loss(y[judging], p) for p in model.staged_predict_proba(X[judging])]


def lowest(all_curves, first=1):
    return [{"n_trees": c.index(min(c)) + first, "loss": min(c)} for c in all_curves]


@right("tune_boosting")
def another_seed(*arguments):
    return lowest(curves(*arguments, seed=42))


@right("tune_boosting")
def with_the_librarys_loss(X, y, split, candidates):
    found = lowest(curves(X, y, split, candidates, loss=lambda y, p: log_loss(y, p, labels=[0, 1])))
    return [settings | result for settings, result in zip(candidates, found, strict=True)]


@right("tune_boosting")
def refitting_every_size(X, y, split, candidates):
    train = [i for i, word in enumerate(split) if word == "train"]
    held = [i for i, word in enumerate(split) if word == "validation"]
    results = []
    for settings in candidates:
        best = {"loss": math.inf}
        for size in range(1, settings["n_estimators"] + 1):
            model = GradientBoostingClassifier(**settings | {"n_estimators": size}, random_state=1)
            p = model.fit(X[train], y[train]).predict_proba(X)
            loss = -sum(math.log(p[i][y[i]]) for i in held) / len(held)
            best = {"n_trees": size, "loss": loss} if loss <= best["loss"] else best
        results.append(best)
    return results


@right("tune_boosting")
def by_series(*arguments):
    tables = (pd.Series(c, range(1, len(c) + 1)) for c in curves(*arguments, seed=9))
    return tuple({"loss": table.min(), "n_trees": table.idxmin()} for table in tables)


@wrong("tune_boosting", "tunes_on_test")
def peeking(*arguments):
    return lowest(curves(*arguments, on=["test"]))


@wrong("tune_boosting", "tunes_on_training")
def training_loss(*arguments):
    return lowest(curves(*arguments, on=["train"]))


@wrong("tune_boosting", "fits_held_out_rows")
def all_but_the_test(*arguments):
    return lowest(curves(*arguments, fit=["train", "validation"]))


@wrong("tune_boosting", "counts_from_zero")
def position(*arguments):
    return lowest(curves(*arguments), first=0)


@wrong("tune_boosting", "last_round")
def whole_model(*arguments):
    return [{"n_trees": len(c), "loss": c[-1]} for c in curves(*arguments)]


@wrong("tune_boosting", "no_seed")
def left_to_chance(*arguments):
    return lowest(curves(*arguments, seed=None))


@wrong("tune_boosting", "results_sorted")
def worst_first(*arguments):
    return sorted(lowest(curves(*arguments)), key=lambda result: -result["loss"])


@wrong("tune_boosting", "not_the_lowest_loss")
def by_error_rate(X, y, split, candidates):
    train, held, found = split == "train", split == "validation", []
    for candidate in candidates:
        model = GradientBoostingClassifier(**candidate, random_state=0).fit(X[train], y[train])
        errors = [np.mean(labels != y[held]) for labels in model.staged_predict(X[held])]
        found.append({"n_trees": np.argmin(errors) + 1, "loss": min(errors)})
    return found


@wrong("balanced_weights", "one_minus_share")
def share_of_the_others(y):
    others = np.array([np.sum(y != label) for label in y])
    return others / others.sum()


@wrong("tune_boosting", "losses_carried_over")
def one_list_for_all(X, y, split, candidates):
    fit, held = split == "train", split == "validation"
    found, seen = [], []
    for settings in candidates:
        model = GradientBoostingClassifier(random_state=0, **settings).fit(X[fit], y[fit])
        seen.extend(mean_log_loss(y[held], p) for p in model.staged_predict_proba(X[held]))
        found.append({"n_trees": seen.index(min(seen)) + 1, "loss": min(seen)})
    return found


@wrong("balanced_weights", "count_on_top")
def bottom_without_brackets(y):
    return [1 / len(set(y)) * sum(y == label) for label in y]


@wrong("balanced_weights", "labels_cut_to_whole_numbers")
def by_bincount(y):
    codes = y.astype(int) - y.astype(int).min()
    return 1 / (np.bincount(codes)[codes] * len(set(codes)))


@wrong("balanced_weights", "weight_taken_for_label")
def replaced_in_turn(y):
    weights = pd.Series(y, dtype=float)
    for label, count in sorted(Counter(y).items()):
        weights = weights.replace(label, 1 / count / len(set(y)))
    return weights


@wrong("tune_boosting", "settings_carried_over")
def one_model_for_all(X, y, split, candidates):
    model, found = GradientBoostingClassifier(random_state=0), []
    for settings in candidates:
        found += lowest(curves(X, y, split, [model.set_params(**settings).get_params()]))
    return found


@wrong("tune_boosting", "results_sorted")
def leaderboard(*arguments):
    return sorted(lowest(curves(*arguments)), key=lambda result: result["loss"])


@wrong("tune_boosting", "stops_at_first_rise")
def without_patience(*arguments):
    def falling(curve):
        size = 1
        while size < len(curve) and curve[size] < curve[size - 1]:
            size += 1
        return curve[:size]

    return lowest(map(falling, curves(*arguments)))


@wrong("tune_boosting", "best_starts_at_one")
def as_for_an_error_rate(*arguments):
    return lowest(([1, *curve] for curve in curves(*arguments)), first=0)


@wrong("tune_boosting", "all_trees_counted")
def size_from_the_settings(*arguments):
    return [{"n_trees": len(curve), "loss": min(curve)} for curve in curves(*arguments)]


@wrong("tune_boosting", "test_loss_reported")
def chooses_then_tests(*arguments):
    pairs = zip(lowest(curves(*arguments)), curves(*arguments, on=["test"]), strict=True)
    return [best | {"loss": curve[best["n_trees"] - 1]} for best, curve in pairs]


@wrong("tune_boosting", "some_settings_only")
def the_usual_settings(X, y, split, candidates):
    usual = {"n_estimators", "max_depth", "learning_rate", "subsample"}
    picked = [{key: settings[key] for key in usual & set(settings)} for settings in candidates]
    return lowest(curves(X, y, split, picked))
