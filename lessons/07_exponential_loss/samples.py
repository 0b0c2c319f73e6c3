"""Lesson 7, as students might write it."""

import itertools
import math

import numpy as np
import pandas as pd

from boostlab.answers.adaboost import ada_scores, adaboost_train
from boostlab.answers.exponential_loss import weights_from_scores
from boostlab.answers.stump import build_stump, candidate_thresholds
from boostlab.answers.weights import compute_alpha, update_weights
from boostlab.authoring.samples import right, wrong

from . import samples_bounds  # noqa: F401 (importing registers them)

HARMLESS = {
    "a stump says -1 or +1, so dividing by that is multiplying by it": [
        "scores = scores + alpha / class_est",
    ],
}


@right("exponential_loss")
def looped_loss(y, scores):
    total = 0
    for label, score in zip(y, scores, strict=True):
        total += math.exp(-label * score)
    return total / len(y)


@right("exponential_loss")
def reciprocal(y, scores):
    return (1 / np.e ** (y * scores)).mean()


@right("exponential_loss")
def by_class(y, scores):
    return (np.exp(-scores[y > 0]).sum() + np.exp(scores[y < 0]).sum()) / y.size


@right("exponential_loss")
def loss_in_pandas(labels, F):
    return pd.Series(F).mul(-labels).map(math.exp).mean()


@wrong("exponential_loss", "loss_summed")
def total_cost(y, scores):
    return sum(math.exp(-margin) for margin in y * scores)


@wrong("exponential_loss", "minus_missing")
def rewards_mistakes(y, scores):
    return np.exp(scores * y).sum() / len(y)


@wrong("exponential_loss", "sign_of_scores")
def of_the_labels(y, scores):
    return np.where(np.where(scores > 0, 1, -1) == y, 1 / np.e, np.e).mean()


@wrong("exponential_loss", "exp_of_mean")
def of_the_mean(y, scores):
    return math.exp(-(y @ scores) / len(y))


@wrong("exponential_loss", "loss_without_labels")
def of_the_scores(y, scores):
    return np.average(1 / np.exp(scores))


@wrong("exponential_loss", "loss_not_averaged")
def each_cost(y, scores):
    return [math.exp(-margin) for margin in y * scores]


@wrong("exponential_loss", "margins_limited")
def clipped_loss(y, scores):
    return np.exp(-np.clip(y * scores, -3, 3)).mean()


@wrong("exponential_loss", "margin_not_a_product")
def of_the_residual(y, scores):
    return np.exp(scores - y).mean()


@wrong("exponential_loss", "another_loss")
def logistic_instead(y, scores):
    return np.logaddexp(0, -y * scores).mean()


@right("weights_from_scores")
def looped_weights(y, scores):
    costs = [math.exp(-a * b) for a, b in zip(y, scores, strict=True)]
    return [cost / sum(costs) for cost in costs]


@right("weights_from_scores")
def shifted(y, scores):
    margins = y * scores
    D = np.exp(margins.min() - margins)
    D /= D.sum()
    return D


@right("weights_from_scores")
def in_log_space(y, scores):
    return np.exp(-y * scores - np.logaddexp.reduce(-y * scores))


@right("weights_from_scores")
def as_one_update(y, scores):
    return pd.Series(update_weights(np.full(len(y), 1 / len(y)), 1.0, y, scores))


@wrong("weights_from_scores", "costs_not_normalised")
def bare_costs(y, scores):
    return np.e ** -(y * scores)


@wrong("weights_from_scores", "divided_by_mean_loss")
def over_the_loss(y, scores):
    return np.exp(-y * scores) / looped_loss(y, scores)


@wrong("weights_from_scores", "easy_points_heavy")
def favours_the_easy(y, scores):
    return shifted(y, -scores)


@wrong("weights_from_scores", "weights_from_signs")
def from_the_vote(y, scores):
    return shifted(y, np.sign(scores))


@wrong("weights_from_scores", "weights_without_labels")
def from_scores_alone(y, scores):
    return shifted(1, scores)


@wrong("weights_from_scores", "changed_argument")
def margins_in_place(y, scores):
    scores *= y
    return shifted(1, scores)


@wrong("weights_from_scores", "another_cost")
def logistic_weights(y, scores):
    D = 1 / (1 + np.exp(y * scores))
    return D / D.sum()


@wrong("weights_from_scores", "margin_not_a_product")
def by_residual(y, scores):
    return np.exp(scores - y) / np.exp(scores - y).sum()


def fitted(X, y, n_rounds, move=lambda F, alpha, h: F + alpha * h, start=0.0):
    F, rounds = np.full(len(y), start), []
    while len(rounds) < n_rounds:
        stump, error, h = build_stump(X, y, shifted(y, F))
        rounds.append(dict(stump, error=error, alpha=compute_alpha(error)))
        F = move(F, rounds[-1]["alpha"], h)
    return rounds


@right("stagewise_fit")
def scores_afresh(X, y, n_rounds):
    rounds = []
    for _ in range(n_rounds):
        stump, error, _ = build_stump(X, y, weights_from_scores(y, ada_scores(X, rounds)))
        stump["error"], stump["alpha"] = error, np.arctanh(1 - 2 * max(error, 1e-10))
        rounds.append(stump)
    return rounds


@right("stagewise_fit")
def with_extras(X, y, n_rounds):
    D, rounds = np.ones(len(y)) / len(y), []
    for m in range(n_rounds):
        stump, error, class_est = build_stump(X, y, D)
        alpha = 0.5 * np.log((1 - error + 1e-8) / (error + 1e-8))
        print("round", m, alpha)
        rounds.append(stump | {"error": error, "alpha": alpha, "D": D, "class_est": class_est})
        D = update_weights(D, alpha, y, class_est)
    return rounds


@right("stagewise_fit")
def plain_python_last_of_ties(X, y, n_rounds):
    scores, rounds = [0.0] * len(y), []
    for _ in range(n_rounds):
        D, best = looped_weights(y, scores), {"error": 2}
        for dim, polarity in itertools.product(range(X.shape[1]), (-1, 1)):
            for thresh in candidate_thresholds(X[:, dim]):
                h = [-polarity if row[dim] <= thresh else polarity for row in X]
                error = sum(D[i] for i in range(len(y)) if h[i] != y[i])
                if error <= best["error"] + 1e-13:
                    best = {"dim": dim, "thresh": thresh, "polarity": polarity, "error": error}
                    votes = h
        best["alpha"] = math.log(1 / (best["error"] or 1e-9) - 1) / 2
        scores = [score + best["alpha"] * vote for score, vote in zip(scores, votes, strict=True)]
        rounds.append(best)
    return rounds


@right("stagewise_fit")
def as_a_tuple(X, y, n_rounds):
    return tuple(fitted(X, y, n_rounds))


@wrong("stagewise_fit", "stops_when_perfect")
def lesson_three(X, y, n_rounds):
    return adaboost_train(X, y, n_rounds)


@wrong("stagewise_fit", "weights_stay_equal")
def one_stump_repeated(X, y, n_rounds):
    return fitted(X, y, 1) * n_rounds


@wrong("stagewise_fit", "scores_overwritten")
def forgetful(X, y, n_rounds):
    return fitted(X, y, n_rounds, lambda F, alpha, h: h * alpha)


@wrong("stagewise_fit", "scores_without_alpha")
def unit_steps(X, y, n_rounds):
    return fitted(X, y, n_rounds, lambda F, alpha, h: F + h)


@wrong("stagewise_fit", "margins_for_scores")
def adds_margins(X, y, n_rounds):
    return fitted(X, y, n_rounds, lambda F, alpha, h: F + alpha * h * y)


@wrong("stagewise_fit", "scores_move_backwards")
def backwards(X, y, n_rounds):
    return fitted(X, y, n_rounds, lambda F, alpha, h: F - alpha * h)


@wrong("stagewise_fit", "scores_start_at_weights")
def head_start(X, y, n_rounds):
    return fitted(X, y, n_rounds, start=1 / len(y))


@wrong("stagewise_fit", "stagewise_round_count")
def one_short(X, y, n_rounds):
    return fitted(X, y, n_rounds - 1)


@wrong("stagewise_fit", "step_scaled")
def half_steps(X, y, n_rounds):
    return fitted(X, y, n_rounds, lambda F, alpha, h: F + alpha * h / 2)


@wrong("exponential_loss", "label_outside_exponential")
def label_left_outside(y, scores):
    return (np.exp(-scores) * y).mean()


@wrong("weights_from_scores", "label_outside_exponential")
def weights_bracket_closed_early(y, scores):
    w = scores * np.exp(-y)
    return w / sum(w)


@wrong("weights_from_scores", "exponential_missing")
def margins_as_weights(y, scores):
    return y * scores / (y @ scores)


@wrong("stagewise_fit", "step_not_say_times_vote")
def moves_by_the_error(X, y, n_rounds):
    F, rounds = np.zeros(len(y)), []
    while len(rounds) < n_rounds:
        stump, error, votes = build_stump(X, y, weights_from_scores(y, F))
        rounds.append(dict(stump, error=error, alpha=compute_alpha(error)))
        F = F + votes * error
    return rounds


@wrong("exponential_loss", "one_exponential_for_all")
def dot_product_over_n(y, scores):
    return np.exp(-np.dot(scores, y)) / y.size


@wrong("exponential_loss", "margins_scaled")
def for_an_alpha_without_its_half(y, scores):
    return np.sqrt(np.exp(-y * scores)).mean()


@wrong("exponential_loss", "right_points_free")
def mistakes_only(y, scores):
    return sum(math.exp(-margin) for margin in y * scores if margin < 0) / len(y)


@wrong("exponential_loss", "shift_not_undone")
def as_in_a_softmax(y, scores):
    return np.exp(min(y * scores) - y * scores).mean()


@wrong("weights_from_scores", "margins_scaled")
def squared_costs(y, scores):
    return shifted(y, 2 * scores)


@wrong("weights_from_scores", "extreme_margins")
def guarded_total(y, scores):
    return np.exp(-y * scores) / max(np.exp(-y * scores).sum(), 1e-10)


@wrong("weights_from_scores", "normalised_on_the_way")
def over_the_total_so_far(y, scores):
    costs = np.exp(-y * scores)
    return [cost / sum(costs[: i + 1]) for i, cost in enumerate(costs)]


@wrong("stagewise_fit", "signs_for_scores")
def keeps_the_labels(X, y, n_rounds):
    return fitted(X, y, n_rounds, lambda F, alpha, h: np.sign(h * alpha + F))


@wrong("stagewise_fit", "stops_at_a_perfect_stump")
def as_a_library(X, y, n_rounds):
    rounds = fitted(X, y, n_rounds)
    return rounds if rounds[0]["error"] else rounds[:1]


@wrong("stagewise_fit", "stops_at_a_tossed_coin")
def aborts(X, y, n_rounds):
    return [step for step in fitted(X, y, n_rounds) if step["error"] < 0.5]


@wrong("stagewise_fit", "stops_at_either_end")
def no_stump_twice_running(X, y, n_rounds):
    return [step for step, _ in itertools.groupby(fitted(X, y, n_rounds))]


@wrong("stagewise_fit", "alpha_unguarded")
def bare_formula(X, y, n_rounds):
    return [
        r | {"alpha": math.log((1 - r["error"]) / r["error"]) / 2} for r in fitted(X, y, n_rounds)
    ]


@wrong("stagewise_fit", "rounds_rounded")
def as_in_the_example(X, y, n_rounds):
    return [step | {"alpha": round(step["alpha"], 3)} for step in fitted(X, y, n_rounds)]


@wrong("stagewise_fit", "records_another_error")
def mistakes_counted(X, y, n_rounds):
    return [
        r | {"error": np.mean(y * ada_scores(X, [r | {"alpha": 1}]) < 0)}
        for r in fitted(X, y, n_rounds)
    ]


@wrong("stagewise_fit", "old_weights_counted_again")
def both_updates(X, y, n_rounds):
    D, rounds = np.ones(len(y)) / len(y), []
    for _ in range(n_rounds):
        stump, error, _ = build_stump(X, y, D)
        rounds.append(dict(stump, error=error, alpha=compute_alpha(error)))
        D = update_weights(D, 1, y, ada_scores(X, rounds))
    return rounds


@wrong("stagewise_fit", "another_grid")
def rounds_as_steps(X, y, n_rounds):
    rounds = []
    for _ in range(n_rounds):
        stump, error, _ = build_stump(X, y, shifted(y, ada_scores(X, rounds)), n_rounds)
        rounds.append(dict(stump, error=error, alpha=compute_alpha(error)))
    return rounds


@wrong("stagewise_fit", "threshold_altered")
def tidy_thresholds(X, y, n_rounds):
    return [step | {"thresh": round(step["thresh"], 2)} for step in fitted(X, y, n_rounds)]
