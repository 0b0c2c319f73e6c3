"""The scores and the labels of new points, as students might write them."""

import numpy as np
import pandas as pd

from boostlab.answers.adaboost import ada_scores
from boostlab.answers.stump import stump_classify
from boostlab.answers.weights import compute_alpha
from boostlab.authoring.samples import right, wrong


def votes(X, rounds):
    return np.array([stump_classify(X, r["dim"], r["thresh"], r["polarity"]) for r in rounds])


def alphas(rounds):
    return np.array([r["alpha"] for r in rounds])


@right("ada_scores")
def by_matrix_product(X, rounds):
    return alphas(rounds) @ votes(X, rounds)


@right("ada_scores")
def point_by_point(X, rounds):
    return [
        sum(r["alpha"] * r["polarity"] * (1 if x[r["dim"]] > r["thresh"] else -1) for r in rounds)
        for x in X
    ]


@right("ada_scores")
def by_recursion(X, rounds):
    return (
        rounds[0]["alpha"] * votes(X, rounds[:1])[0] + by_recursion(X, rounds[1:]) if rounds else 0
    )


@right("ada_scores")
def with_pandas(X, rounds):
    return pd.DataFrame(votes(X, rounds)).mul(alphas(rounds), axis=0).sum()


@wrong("ada_scores", "alpha_left_out")
def plain_sum(X, rounds):
    return votes(X, rounds).sum(axis=0)


@wrong("ada_scores", "polarity_not_passed")
def all_facing_up(X, rounds):
    return sum(r["alpha"] * np.where(X[:, r["dim"]] > r["thresh"], 1, -1) for r in rounds)


@wrong("ada_scores", "dim_ignored")
def as_the_tutorial(X, rounds):
    return sum(
        r["alpha"] * r["polarity"] * np.where(x > r["thresh"], 1, -1) for x in X.T for r in rounds
    )


@wrong("ada_scores", "training_votes_reused")
def from_class_est(X, rounds):
    return sum(r["alpha"] * r["class_est"] for r in rounds)


@wrong("ada_scores", "signs_not_scores")
def signs(X, rounds):
    return np.where(by_matrix_product(X, rounds) > 0, 1, -1)


@wrong("ada_scores", "points_added_up")
def without_an_axis(X, rounds):
    return np.sum(alphas(rounds)[:, None] * votes(X, rounds))


@wrong("ada_scores", "scores_averaged")
def weighted_mean(X, rounds):
    return np.average(votes(X, rounds), axis=0, weights=alphas(rounds))


@wrong("ada_scores", "one_round_counts")
def newest_round(X, rounds):
    return ada_scores(X, rounds[-1:])


@wrong("ada_scores", "round_skipped")
def all_but_the_last(X, rounds):
    return ada_scores(X, rounds[:-1])


@wrong("ada_scores", "error_as_say")
def by_error(X, rounds):
    return ada_scores(X, [step | {"alpha": step["error"]} for step in rounds])


@wrong("ada_scores", "votes_subtracted")
def minus_alpha(X, rounds):
    return -ada_scores(X, rounds)


@right("ada_classify")
def zero_goes_down(X, rounds):
    return [1 if score > 0 else -1 for score in ada_scores(X, rounds)]


@right("ada_classify")
def sign_then_mended(X, rounds):
    labels = np.sign(ada_scores(X, rounds))
    labels[labels == 0] = 1
    return labels


@right("ada_classify")
def by_arithmetic(X, rounds):
    return 2 * (with_pandas(X, rounds) >= 0) - 1


@right("ada_classify")
def as_a_stump(X, rounds):
    return stump_classify(ada_scores(X, rounds)[:, None], 0, 0)


@wrong("ada_classify", "cut_among_the_scores")
def cut_at_the_mean_score(X, rounds):
    scores = ada_scores(X, rounds)
    return np.where(scores >= scores.mean(), 1.0, -1.0)


@wrong("ada_classify", "zero_label")
def bare_sign(X, rounds):
    return np.sign(by_matrix_product(X, rounds))


@wrong("ada_classify", "zero_one_labels")
def zeros_and_ones(X, rounds):
    return (ada_scores(X, rounds) > 0).astype(int)


@wrong("ada_classify", "majority_vote")
def show_of_hands(X, rounds):
    return np.where(votes(X, rounds).mean(axis=0) > 0, 1, -1)


@wrong("ada_classify", "cut_at_half")
def as_a_probability(X, rounds):
    return [1 if score > 0.5 else -1 for score in ada_scores(X, rounds)]


@wrong("ada_classify", "scores_not_labels")
def unsigned(X, rounds):
    return list(ada_scores(X, rounds))


@wrong("ada_classify", "scores_truncated")
def whole_scores(X, rounds):
    return [-1 if int(score) < 0 else 1 for score in ada_scores(X, rounds)]


@wrong("ada_scores", "say_times_total")
def say_outside_brackets(X, rounds):
    F = 0
    for r in rounds:
        F = (F + stump_classify(X, r["dim"], r["thresh"], r["polarity"])) * r["alpha"]
    return F


@wrong("ada_scores", "say_added")
def say_plus_vote(X, rounds):
    return sum(stump_classify(X, r["dim"], r["thresh"], r["polarity"]) + r["alpha"] for r in rounds)


@right("ada_scores")
def alphas_worked_out_again(X, rounds):
    return [compute_alpha(r["error"]) for r in rounds] @ votes(X, rounds)


@wrong("ada_scores", "some_rounds_left_out")
def useful_stumps_only(X, rounds):
    return np.maximum(alphas(rounds), 0) @ votes(X, rounds)


@wrong("ada_scores", "training_scores_added")
def sum_of_the_sums(X, rounds):
    return np.sum([r["agg_class_est"] for r in rounds], axis=0)


@wrong("ada_classify", "zero_divided")
def over_its_size(X, rounds):
    return [score / abs(score) for score in ada_scores(X, rounds)]


@wrong("ada_classify", "cut_at_half_the_say")
def as_viola_and_jones(X, rounds):
    return np.where(2 * ada_scores(X, rounds) >= alphas(rounds).sum(), 1, -1)


@wrong("ada_classify", "loudest_stump_decides")
def best_stump(X, rounds):
    return votes(X, rounds)[alphas(rounds).argmax()]


@wrong("ada_scores", "alphas_altered")
def sizes_of_the_alphas(X, rounds):
    return np.abs(alphas(rounds)) @ votes(X, rounds)


@wrong("ada_scores", "wrong_side_of_the_cut")
def with_some_slack(X, rounds):
    return by_matrix_product(X - 1e-7, rounds)


@wrong("ada_classify", "odd_rounds_miscounted")
def each_stump_once(X, rounds):
    stumps = {(r["dim"], r["thresh"], r["polarity"]): r for r in rounds}
    return zero_goes_down(X, list(stumps.values()))
