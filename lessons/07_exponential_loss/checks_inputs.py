"""The inputs of lesson 7's checks."""

from collections.abc import Iterator

import numpy as np

from boostlab.answers.adaboost import adaboost_train
from boostlab.authoring import Case, Rng
from boostlab.authoring.inputs import features, labels, noisy_labels
from boostlab.authoring.regression_inputs import CANCELLING
from boostlab.authoring.stump_ties import tied_labellings
from boostlab.student import data
from boostlab.student.checks.compare import between

X5, Y5 = data.five_points()
ROUNDS = data.printed("five_points")["rounds"]


def scored_points(rng: Rng) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield labels and scores of several sizes, with some points right and some wrong."""
    for n, scale in [(3, 1), (4, 2), (5, 0.5), (7, 4), (12, 10), (30, 3)]:
        y = labels(rng, n)
        yield y, y * labels(rng, n) * np.round(rng.uniform(0.1, 1, n) * scale, 2)
    yield labels(rng, 5), CANCELLING


def loss_cases(rng: Rng) -> Iterator[Case]:
    for number, step in enumerate(ROUNDS, 1):
        label = f"the five points after round {number}"
        yield Case(Y5, np.array(step["agg_class_est"]), label=label)
    yield from (Case(y, scores) for y, scores in scored_points(rng))
    y = labels(rng, 4)
    yield Case(y, np.zeros(4), loose=True)
    yield Case(y, y * np.round(rng.uniform(1, 5, 4), 1))
    yield Case(y[:1], -y[:1] * round(rng.uniform(2, 3), 6))
    yield Case(y, y * np.round(rng.uniform(105, 108, 4) * [1, -1, 1, -1], 1), loose=True)


def weight_cases(rng: Rng) -> Iterator[Case]:
    for number in (1, 2):
        yield Case(
            Y5,
            np.array(ROUNDS[number - 1]["agg_class_est"]),
            label=f"the five points after round {number}",
            printed=ROUNDS[number]["D"],
            printed_within=2e-8,
        )
    yield from (Case(y, scores) for y, scores in scored_points(rng))
    y = labels(rng, 5)
    yield Case(y, np.zeros(5), loose=True)
    yield Case(y, y * np.round(rng.uniform(4, 7, 5), 1))
    for side in (1, -1):
        yield Case(y[:3], side * y[:3] * np.round(rng.uniform(105, 108, 3), 1), loose=True)


def hard_data(rng: Rng, n: int, d: int, n_rounds: int, scale: float) -> Case:
    """Return data that no stump separates, with one best stump in every round."""
    while True:
        X = features(rng, n, d, scale)
        y = noisy_labels(rng, X @ rng.choice([-1, 1], d), flips=n // 5)
        rounds = adaboost_train(X, y, n_rounds)
        if len(rounds) == n_rounds and all(
            step["error"] > 0
            and len(tied_labellings(({}, step["error"], step["class_est"]), X, y, step["D"])) == 1
            for step in rounds
        ):
            return Case(X, y, n_rounds)


def with_any_large_alpha(rounds: list[dict]) -> list[dict]:
    return [step | {"alpha": between(5)} for step in rounds]


def unrounded(rounds: list[dict]) -> list[dict]:
    """Ask for more than four decimals. Near an error of 0.5, no guard in alpha moves it so far."""
    return [
        step | {key: between(step[key] - 3e-5, step[key] + 3e-5) for key in ("error", "alpha")}
        for step in rounds
    ]


def fit_cases(rng: Rng) -> Iterator[Case]:
    X, y = data.ten_points()
    printed = [{"alpha": alpha} for alpha in data.printed("ten_points")["alpha"]]
    yield Case(X, y, 3, label="the ten points", printed=printed, printed_within=1e-3)
    yield Case(X5, Y5, 3, label="the five points")
    yield Case(X5, Y5, 4, label="the five points, for a round after the vote is perfect")
    yield Case(X, y, 5, label="the ten points, for two rounds after the vote is perfect")
    for n, d, n_rounds, scale in [(12, 2, 3, 5000), (16, 3, 2, 0.05), (7, 2, 1, 5)]:
        yield hard_data(rng, n, d, n_rounds, scale)
    # The first stump outvotes the second, so the signs of the scores are not the latest vote.
    while True:
        case = hard_data(rng, 8, 1, 3, 5)
        first, second, _ = adaboost_train(*case.arguments)
        if first["alpha"] > second["alpha"] + 0.01:
            break
    yield case
    X = features(rng, 30, 2)
    yield Case(X, noisy_labels(rng, X.sum(axis=1), flips=6), 8)
    # A band of one class inside the other: three stumps get it right, and the run has to go on.
    x = np.arange(12.0) * rng.integers(1, 9)
    yield Case(x[:, None], np.repeat([1.0, -1.0, 1.0], [2, 6, 4]), 6)
    # A finer grid would find a perfect stump, and a rounded threshold would give other labels.
    X = np.array([[0.0], [1.4e-5], [2.2e-5], [2.8e-5], [2.9e-5], [1e-4]])
    yield Case(X, np.repeat([-1.0, 1.0], 3), 1)
    X, y = np.array([[1.0], [2.0]]), np.array([-1.0, 1.0])
    label = "two points that one stump gets right"
    yield Case(X, y, 3, label=label, relax=with_any_large_alpha, loose=True)
    yield Case(X[[0, 0]], y, 3, label="two points that no stump can tell apart", loose=True)
    yield Case(np.ones((11, 1)), np.repeat(y, [5, 6]), 1, relax=unrounded, loose=True)


def bound_cases(rng: Rng) -> Iterator[Case]:
    yield Case(np.array([0.2, 0.125, 0.14285714]), label="the five points' errors")
    for count in (2, 3, 5, 12):
        yield Case(np.round(rng.uniform(0.05, 0.45, count), 2))
    yield Case(np.round(rng.uniform(0.4, 0.5, 60), 3))
    yield Case(np.array([0.5, round(rng.uniform(0.1, 0.4), 2), 0.5, 0.001]))
    yield Case(np.round(rng.uniform(0.05, 0.45, 1), 2), loose=True)
    yield Case(np.array([0.3, round(rng.uniform(0.55, 0.9), 2), 0.0001, 0.0002]), loose=True)
    # A guard against 0 is not needed, but does no harm.
    zero = between(-1e-9, 1e-3)
    yield Case(np.array([0.2, 0, 0.3]), relax=lambda bounds: [bounds[0], zero, zero], loose=True)


def margin_cases(rng: Rng) -> Iterator[Case]:
    alphas = np.array([0.69314718, 0.97295507, 0.89587973])
    yield Case(Y5, np.array(ROUNDS[-1]["agg_class_est"]), alphas, label="the five points")
    for n, count, scale in [(3, 2, 1), (4, 3, 0.3), (5, 5, 2), (6, 9, 5), (20, 30, 1)]:
        alphas = np.round(rng.uniform(0.2, 1, count) * scale, 2)
        while True:  # split votes, or the largest score would be the alphas' total
            votes = rng.choice([-1.0, 1.0], (n, count))
            y, scores = labels(rng, n), np.round(votes @ alphas, 2)
            if np.ptp(votes, axis=1).all() and (y * scores).min() < 0 < (y * scores).max():
                break
            alphas = np.round(rng.uniform(0.2, 1, count) * scale, 2)
        yield Case(y, scores, alphas)
    y, alpha = labels(rng, 4), round(rng.uniform(0.2, 0.9), 2)
    yield Case(y, alpha * y * labels(rng, 4), np.array([alpha]), loose=True)
    # Two weak stumps cancel, or agree. Then a perfect one has nearly all the say.
    yield Case(y[:3], np.array([0, 0.04, -0.04]), np.array([0.02, 0.02]), loose=True)
    yield Case(y[:1], y[:1] * 17.9, np.array([0.5, 18.4]), loose=True)
