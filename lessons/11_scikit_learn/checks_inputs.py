"""The inputs of lesson 11's checks.

scikit-learn breaks ties at random, so data on which a tie matters is never used. Tied cuts that
part the training rows alike differ only elsewhere, so new points repeat training rows.

Each fit takes about a millisecond however small its data, so the rounds are few. The first case
of a part is the cheapest, since it is run twice.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier
from sklearn.tree import DecisionTreeClassifier

from boostlab.answers.scikit_learn import adaboost_over, library_alphas, mean_log_loss, new_learner
from boostlab.authoring import Case, Rng
from boostlab.authoring.inputs import features, labels, noisy_labels

Rows = tuple[np.ndarray, np.ndarray]


def is_untied(rng: Rng, X: np.ndarray, y: np.ndarray, make: Callable[[], Any]) -> bool:
    """Return whether this estimator fits the data alike whichever way the weights are nudged."""
    nudge = rng.normal(0, 1e-7, len(y))
    try:
        fits = [make().fit(X, y, sample_weight=1 + by) for by in (nudge, -nudge)]
    except ValueError:  # AdaBoost refuses a first learner that is no better than a coin
        return False
    up, down = (np.array(list(fit.staged_decision_function(X))) for fit in fits)
    errors = getattr(fits[0], "estimator_errors_", np.array([0.25]))
    is_ordinary = all((errors > 0.01) & (errors < 0.49))  # or else AdaBoost stops early
    return is_ordinary and up.shape == down.shape and np.allclose(up, down, rtol=0, atol=1e-4)


def untied_rows(rng: Rng, n: int, d: int, *makers: Callable[[], Any]) -> Rows:
    while True:
        X = features(rng, n, d)
        y = noisy_labels(rng, X.sum(axis=1), flips=n // 4)
        if all(is_untied(rng, X, y, make) for make in makers):
            return X, y


def booster_of(learner: Any, num_it: int) -> Callable[[], Any]:
    return partial(AdaBoostClassifier, learner, n_estimators=num_it, random_state=0)


def is_unsorted(numbers: Any) -> bool:
    steps = np.diff(numbers)
    return steps.min() < -1e-3 and steps.max() > 1e-3


def share_fitted(X: np.ndarray, y: np.ndarray, depth: int, **settings: str) -> float:
    return DecisionTreeClassifier(max_depth=depth, random_state=0, **settings).fit(X, y).score(X, y)


def alpha_cases(rng: Rng) -> Iterator[Case]:
    for n, d, num_it, depth in [(8, 1, 1, 1), (16, 2, 3, 2), (32, 1, 1, 3)]:
        while True:
            # Clear stumps too, so that the library's own weak learner can be told by its alphas.
            trees = (DecisionTreeClassifier(max_depth=k) for k in sorted({1, depth}))
            X, y = untied_rows(rng, n, d, *(booster_of(tree, num_it) for tree in trees))
            shares = [share_fitted(X, y, k + 1) for k in range(depth)]
            if (
                np.all(np.diff(shares) > 0)  # depth tells
                and (depth < 3 or share_fitted(X, y, depth, criterion="entropy") != shares[-1])
                and (num_it == 1 or is_unsorted(library_alphas(X, y, num_it, depth)))
            ):
                yield Case(X, y, num_it, depth)
                break


def rows_learned_early(rng: Rng) -> Rows:
    """Return data on which three stumps already get every point right, with a fourth to come."""
    make = booster_of(new_learner("stump"), 4)
    while True:
        X = features(rng, 10, 2)
        y = noisy_labels(rng, X.sum(axis=1), flips=1)
        if np.all(y * adaboost_over("stump", X, y, 3, X) > 0.01) and is_untied(rng, X, y, make):
            return X, y


def rows_against_a_line(rng: Rng) -> Rows:
    """Return data on which the first line is worse than a coin, and the second is another."""
    while True:
        X, y = features(rng, 9, 1), labels(rng, 9)
        fit = np.polyval(np.polyfit(X[:, 0], y, 1), X[:, 0])  # far quicker than the learner
        if np.mean(fit * y < 0) > 0.5 and np.abs(fit).min() > 1e-3:
            first, both = (adaboost_over("line", X, y, rounds, X) for rounds in (1, 2))
            if np.abs([both, both - first]).min() > 0.02:
                return X, y


def any_learner_cases(rng: Rng) -> Iterator[Case]:
    X, y = untied_rows(rng, 32, 1, booster_of(new_learner("tree"), 1))
    yield Case("tree", X, y, 1, rng.permutation(X)[:7])
    X, y = rows_learned_early(rng)
    yield Case("stump", X, y, 4, rng.permutation(X)[:9])
    yield Case("line", *rows_against_a_line(rng), 2, features(rng, 11, 1))  # lines have no ties


def bagging_cases(rng: Rng) -> Iterator[Case]:
    X, draws = np.array([[0.0], [1], [2]]), np.array([[0, 2, 2], [0, 0, 1], [1, 2, 1]])
    yield Case(
        X,
        np.array([0.0, 3, 9]),
        draws,
        1,
        X[2:],
        label="the table's three points",
        printed=[[9], [6], [7]],
    )
    for n, n_trees, depth, n_new in [
        (4, 2, 1, 3),
        (6, 3, 1, 3),
        (9, 4, 2, 2),
        (12, 2, 3, 5),
    ]:
        X, y = features(rng, n + n_new, 1), features(rng, n, 1)[:, 0]
        X[n:] += 0.001  # off every midpoint
        X = np.round(np.column_stack([np.ones(len(X)), X]) if depth == 2 else X, 3)
        yield Case(X[:n], y, rng.integers(n, size=(n_trees, n)), depth, X[n:])
    # More trees than points, and the same draw twice.
    draws = np.array([[0, 1], [1, 1], [0, 1], [0, 0], [1, 1], [1, 0]])
    yield Case(features(rng, 2, 1), features(rng, 2, 1)[:, 0], draws, 0, features(rng, 2, 1))


def balance_cases(rng: Rng) -> Iterator[Case]:
    yield Case(np.array([0, 0, 0, 0, 1]), label="the five labels", printed=[0.125] * 4 + [0.5])
    for classes, counts in [
        ([0, 1], [1, 2]),
        ([0, 1], [23, 2]),
        ([0, 1], [3, 3]),
        ([-1.0, 1.0], [2, 5]),
        ([0, 1, 2], [1, 4, 2]),
        ([2, 5, 7, 30], [3, 1, 6, 2]),
        ([-2, -1, 0], [2, 2, 5]),
    ]:
        yield Case(rng.permutation(np.repeat(np.array(classes), counts)))
    yield Case(np.array([0.5, 0.25, 0.5, 0.5]), loose=True)  # one's weight is the other's label
    yield Case(np.array([4, 4, 4]), loose=True)


def tuning_case(
    rng: Rng,
    n: int,
    d: int,
    candidates: list[dict[str, Any]],
    is_wanted: Callable[..., bool] = lambda *curves: True,
) -> Case:
    """Return shuffled rows with clear cuts. `is_wanted` gets each candidate's validation losses."""
    makers = [
        partial(GradientBoostingClassifier, **{**candidate, "subsample": 1.0}, random_state=0)
        for candidate in candidates
    ]
    split = np.repeat(["train", "validation", "test"], [n, n // 2, n // 3])
    is_flipped = (split != "train") & (np.arange(len(split)) % 4 == 0)
    judging = split == "validation"
    while True:
        X, y = untied_rows(rng, n, d, *makers)
        stages = [list(make().fit(X, y).staged_predict_proba(X)) for make in makers]
        for _ in range(100):  # other held-out rows cost no further fit
            held_out = [rng.permutation(n)[:size] for size in (n // 2, n // 3)]
            rows = np.concatenate([np.arange(n), *held_out])
            truth = ((y[rows] > 0) != is_flipped).astype(int)
            curves = [
                np.array([mean_log_loss(truth[judging], p[held_out[0]]) for p in own])
                for own in stages
            ]
            if is_wanted(*curves):
                mixed = rng.permutation(len(rows))
                return Case(X[rows][mixed], truth[mixed], split[mixed], candidates)


def is_worse_from_the_start(losses: np.ndarray) -> bool:
    return 1.01 < losses[0] < losses[1] - 0.01


def has_late_best_and_no_order(bold: np.ndarray, *others: np.ndarray) -> bool:
    """Whether the best round follows a rise and is not the last, and the results are unsorted."""
    best, second = np.argsort(bold)[:2]
    is_late = best < len(bold) - 1 and any(np.diff(bold[:best]) > 1e-3)
    is_clear = bold[second] - bold[best] > 1e-3
    return is_late and is_clear and is_unsorted([bold[best], *map(min, others)])


def best_round_cases(rng: Rng) -> Iterator[Case]:
    rash = {"n_estimators": 2, "max_depth": 1, "learning_rate": 2.0}
    yield tuning_case(rng, 9, 1, [rash], is_worse_from_the_start)
    # The second candidate leaves to the library what the first one sets.
    bold = {"n_estimators": 5, "max_depth": 2, "learning_rate": 0.7}
    candidates: list[dict] = [bold, {"n_estimators": 1}, {**bold, "n_estimators": 1}]
    yield tuning_case(rng, 18, 2, candidates, has_late_best_and_no_order)


def repeatable_cases(rng: Rng) -> Iterator[Case]:
    usual = {"n_estimators": 1, "learning_rate": 0.3}
    pair = [{**usual, "min_samples_leaf": 4}, usual]
    *rows, _ = tuning_case(rng, 9, 1, pair, lambda a, b: abs(a[0] - b[0]) > 1e-3).arguments
    yield Case(*rows, pair[:1])  # a rarer setting, on rows where it matters
    # Enough copies that unseeded fits do not all agree by chance.
    yield tuning_case(rng, 21, 1, [{"n_estimators": 2, "max_depth": 1, "subsample": 0.5}] * 4)
