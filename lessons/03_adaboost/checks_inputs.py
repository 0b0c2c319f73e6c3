"""The inputs of lesson 3's checks."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from boostlab.answers.adaboost import ada_scores, adaboost_train
from boostlab.answers.stump import stump_classify
from boostlab.authoring import Case, Rng
from boostlab.authoring.inputs import features, noisy_labels
from boostlab.authoring.stump_ties import tied_labellings
from boostlab.student import data
from boostlab.student.checks.compare import between, one_of

Rounds = list[dict[str, Any]]

X5, Y5 = data.five_points()
PRINTED = data.printed("five_points")["rounds"]
TIE_NOTE = (
    "where two stumps are equally good, yours takes another one than the book does. That is "
    "just as right, but your trace differs from the printed one from that round on."
)


def printed_rounds(*keys: str) -> Rounds:
    alphas = 0.69314718, 0.97295507, 0.89587973  # the steps from one round's scores to the next
    steps = (step | {"alpha": alpha} for step, alpha in zip(PRINTED, alphas, strict=True))
    return [{key: step[key] for key in keys} for step in steps]


def has_no_ties(X: np.ndarray, y: np.ndarray, rounds: Rounds) -> bool:
    return all(
        np.abs(step["agg_class_est"]).min() > 1e-3
        and len(tied_labellings((step, step["error"], step["class_est"]), X, y, step["D"])) == 1
        for step in rounds
    )


def endless_run(rng: Rng, n: int, d: int, num_it: int) -> tuple[np.ndarray, np.ndarray]:
    """Return data with just one right trace, which could never stop early."""
    while True:
        X = features(rng, n, d, scale=rng.choice([5, 500]))
        y = noisy_labels(rng, X @ rng.choice([-1, 1], d), flips=1)
        X[-1], y[-1] = X[0], -y[0]  # the same point with both labels
        # Most draws tie in the first rounds, and are given up before the rest are trained.
        if all(has_no_ties(X, y, adaboost_train(X, y, m)) for m in (1, min(3, num_it), num_it)):
            return X, y


def stopping_run(rng: Rng) -> tuple[np.ndarray, np.ndarray]:
    """Return data whose vote is perfect after four rounds, though a show of hands is not.

    Few draws are like that and free of ties, so one is shuffled and scaled.
    """
    X = np.transpose(
        [
            [-0.3, -1.5, -1.4, 2.0, 2.1, -1.6, -4.5, 1.7, -0.3, 3.2, 1.4],
            [2.9, -3.4, -1.7, -3.0, 0.9, -4.6, -3.9, 4.0, -1.9, 1.1, -4.8],
            [-1.4, -1.1, 1.2, 2.9, -3.3, 0.4, -1.9, -3.8, 4.3, -2.8, 4.2],
        ]
    )
    X = rng.permutation(rng.permutation(X), axis=1)
    return np.round(X * rng.integers(1, 100), 1), np.where(X.sum(axis=1) > 0, 1.0, -1.0)


def cancelling_mistakes(rng: Rng) -> tuple[np.ndarray, np.ndarray]:
    """Return a run whose first stump gets as many points wrong in one class as in the other."""
    while True:
        X = features(rng, 9, 1)
        y = noisy_labels(rng, X[:, 0], flips=2)
        first = adaboost_train(X, y, 1)[0]
        if first["error"] == 0 or first["class_est"].sum() != y.sum():
            continue
        if has_no_ties(X, y, adaboost_train(X, y, 3)):
            return X, y


def without_scores(rounds: Rounds) -> Rounds:
    return [{key: step[key] for key in step if key != "agg_class_est"} for step in rounds]


def round_cases(rng: Rng) -> Iterator[Case]:
    printed = printed_rounds("D", "class_est", "alpha")[:2]
    yield Case(
        X5, Y5, 2, label="the five points", printed=printed, relax=without_scores, tie_note=TIE_NOTE
    )
    for n, d, num_it in [(7, 1, 1), (8, 2, 3), (10, 2, 4)]:
        yield Case(*endless_run(rng, n, d, num_it), num_it, relax=without_scores)
    # A finer grid would find a perfect stump, and a rounded threshold would give other labels.
    X = np.array([[0.0], [1.4e-5], [2.2e-5], [2.8e-5], [2.9e-5], [1e-4]])
    yield Case(X, np.repeat([-1.0, 1.0], 3), 1, relax=without_scores)


def unrounded(rounds: Rounds) -> Rounds:
    """Ask for more than four decimals. Near an error of 0.5, no guard in alpha moves it so far."""
    gaps = {"D": 5e-6, "error": 3e-5, "alpha": 3e-5, "agg_class_est": 3e-5}

    def near(value: Any, gap: float) -> Any:
        if isinstance(value, list):
            return [near(item, gap) for item in value]
        return between(value - gap, value + gap)

    return [step | {key: near(step[key], gap) for key, gap in gaps.items()} for step in rounds]


def with_any_large_alpha(rounds: Rounds) -> Rounds:
    scores = [between(5) if label > 0 else between(-np.inf, -5) for label in rounds[0]["class_est"]]
    return [rounds[0] | {"alpha": between(5), "agg_class_est": scores}]


def vote_cases(rng: Rng) -> Iterator[Case]:
    printed = printed_rounds("D", "class_est", "alpha", "agg_class_est")
    yield Case(X5, Y5, 4, label="the five points", printed=printed, tie_note=TIE_NOTE)
    alphas = [{"alpha": alpha} for alpha in data.printed("ten_points")["alpha"]]
    yield Case(
        *data.ten_points(),
        label="the ten points",
        printed=alphas,
        printed_within=5e-4,
        tie_note=TIE_NOTE,
    )
    yield Case(*stopping_run(rng), 8)
    counts = [9, 7, 1]
    X, y = np.repeat([[1.0], [2.25], [4.0]], counts, axis=0), np.repeat([1.0, -1.0, 1.0], counts)
    yield Case(X, y, 5, label="a vote that is only just perfect after three rounds")
    yield Case(*cancelling_mistakes(rng), 3)
    yield Case(*endless_run(rng, 9, 1, 43), 43, loose=True)
    y = rng.permutation([-1.0, -1, -1, 1, 1, 1])
    X = features(rng, 6, 2) - np.outer(y, [0, 12])
    yield Case(
        X.round(2),
        y,
        5,
        label="data that one stump gets right",
        relax=with_any_large_alpha,
        loose=True,
    )
    X, y = np.ones((11, 1)), np.repeat([1.0, -1.0], [6, 5])
    yield Case(X, y, 1, relax=unrounded, loose=True)
    yield Case(X[:2], y[5:7], 3, label="two points that no stump can tell apart", loose=True)
    # Only the number of rounds is asked: at so small an error, a guard shows in alpha.
    X, y = np.repeat([[1.0], [2.0]], [110, 100], axis=0), np.repeat([1.0, -1.0], [109, 101])
    label = "210 points, of which the first stump gets one wrong"
    yield Case(X, y, 2, label=label, relax=lambda rounds: [{} for _ in rounds], loose=True)


def made_up_rounds(rng: Rng, alphas: Any, d: int, n_trained: int = 3) -> Rounds:
    """Return rounds with these alphas, as if trained on other points."""
    X, scores, rounds = features(rng, n_trained, d), np.zeros(n_trained), []
    for number, alpha in enumerate(np.round(alphas, 6)):
        cut = round(rng.uniform(-2, 2), 1)
        stump = {"dim": (number + 1) % d, "thresh": cut, "polarity": -((-1) ** number)}
        class_est = stump_classify(X, (number + 1) % d, cut, -((-1) ** number))
        scores = np.round(scores + alpha * class_est, 4)
        error = float(f"{1 / (1 + np.exp(2 * alpha)):.8g}")  # enough to work alpha out again
        D = np.full(n_trained, 1 / n_trained).round(3)
        rounds.append(
            stump
            | {
                "error": error,
                "alpha": alpha,
                "D": D,
                "class_est": class_est,
                "agg_class_est": scores,
            }
        )
    return rounds


def five_point_rounds() -> Rounds:
    return [{key: np.round(step[key], 10) for key in step} for step in adaboost_train(X5, Y5)]


def either_side_of_a_cut(rng: Rng) -> tuple[np.ndarray, Rounds]:
    """Return points on a threshold that has many decimals, and just above it."""
    cut = round(rng.uniform(-2, 2), 7)
    return np.array([[cut], [cut + 1e-9]]).round(9), [
        made_up_rounds(rng, [0.3], 1, 2)[0] | {"thresh": cut}
    ]


def score_cases(rng: Rng) -> Iterator[Case]:
    trained = five_point_rounds()
    yield Case(X5, trained, label="the five points", printed=PRINTED[-1]["agg_class_est"])
    yield Case(data.new_points(), trained, label="the ten new points")
    for n, d, m in [(2, 2, 1), (4, 2, 2), (6, 1, 3), (8, 3, 4), (3, 3, 3), (12, 4, 45)]:
        X, rounds = (
            features(rng, n, d),
            made_up_rounds(rng, rng.uniform(0.1, 1.5, m).round(2), d, 2),
        )
        X[0, rounds[0]["dim"]] = rounds[0]["thresh"]
        yield Case(X, rounds)
    yield Case(features(rng, 5, 2), made_up_rounds(rng, [0.8, -0.3, 18.4, 0, 0.004], 2))
    yield Case(*either_side_of_a_cut(rng), loose=True)
    yield Case(features(rng, 1, 2), made_up_rounds(rng, [0.8, 0.3, 0.4], 2), loose=True)


def label_cases(rng: Rng) -> Iterator[Case]:
    trained = five_point_rounds()
    yield Case(X5, trained, label="the five points", printed=Y5)
    yield Case(data.new_points(), trained, label="the ten new points")
    # One loud stump outvotes two quiet ones, by scores that are large, small and tiny.
    corners = np.array([[a, b, c] for a in (-3.0, 3) for b in (-3.0, 3) for c in (-3.0, 3)])
    for alphas in ([1.4, 0.3, 0.4], [0.1, 0.4, 0.2], [0.2, 0.3, 0.500002], [0.9, 0.7, 2.4]):
        yield Case(rng.permutation(corners), made_up_rounds(rng, alphas, 3))
    yield Case(np.array([[-3.0], [3.0]]), made_up_rounds(rng, [0.3], 1, 2))
    yield Case(*either_side_of_a_cut(rng), loose=True)
    # The first stump wins only if it counts both times, and the negative alpha counts too.
    first, second, third = made_up_rounds(rng, [0.4, 1.1, -0.4], 1, 2)
    yield Case(np.array([[3.0]]), [first, second, third | {"polarity": 1}, first], loose=True)
    X, rounds = rng.permutation(corners[:4, 1:]), made_up_rounds(rng, [0.5, 0.5], 2)
    is_zero = ada_scores(X, rounds) == 0
    yield Case(
        X,
        rounds,
        label="votes that cancel",
        loose=True,
        relax=lambda labels: [
            one_of(-1, 1) if zero else label for zero, label in zip(is_zero, labels, strict=True)
        ],
    )
    # Points that all get one label, so that a cut at their mean or median score goes wrong.
    rounds = made_up_rounds(rng, [1.4, 0.3, 0.4], 3)
    yield Case(corners[ada_scores(corners, rounds) > 0], rounds, loose=True)
