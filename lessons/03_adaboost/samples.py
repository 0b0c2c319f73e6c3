"""Lesson 3, as students might write it."""

import numpy as np

from boostlab.answers.adaboost import adaboost_train
from boostlab.answers.stump import build_stump
from boostlab.answers.weights import compute_alpha, update_weights
from boostlab.authoring.samples import right, samples_of, wrong

from . import samples_voting  # noqa: F401 (importing registers them)

stump = samples_of("stump")
weights = samples_of("weights")

HARMLESS = {
    "labels are -1 or +1, so dividing by one is multiplying by it": [
        "agg_class_est = agg_class_est + alpha / class_est",
        "scores += step['alpha'] / votes",
    ],
    "a score of exactly 0 may go either way": [
        "return np.where(ada_scores(X, rounds) > 0, 1.0, -1.0)",
    ],
}


def endless_rounds(
    X, y, search=build_stump, say=compute_alpha, update=update_weights, add=None, first=None
):
    D, scores = np.ones(len(y)) * (first or 1 / len(y)), np.zeros(len(y))
    while True:
        found, error, class_est = search(X, y, D)
        alpha, class_est = say(error), np.array(class_est)
        scores = add(scores, alpha, class_est) if add else scores + alpha * class_est
        yield dict(found, error=error, alpha=alpha, D=D, class_est=class_est, agg_class_est=scores)
        D = np.array(update(D, alpha, y, class_est))


def is_perfect(step, y):
    return np.array_equal(np.where(step["agg_class_est"] > 0, 1, -1), y)


def until_done(steps, y, num_it, done=is_perfect):
    rounds = []
    while len(rounds) < num_it and not (rounds and done(rounds[-1], y)):
        rounds.append(next(steps))
    return rounds


@right("adaboost_train")
def own_search_and_guard(X, y, num_it=40):
    steps = endless_rounds(X, y, stump.last_of_ties_on_linspace, weights.largest_likely_epsilon)
    return until_done(steps, y, num_it)


@right("adaboost_train")
def in_plain_python(X, y, num_it=40):
    steps = endless_rounds(
        X, y, stump.in_plain_python, weights.by_arctanh, weights.wrong_points_raised
    )
    return tuple(until_done(steps, y, num_it))


@right("adaboost_train")
def weights_from_the_margins(X, y, num_it=40):
    scores, rounds = np.zeros(len(y)), []
    while len(rounds) < num_it and (y * scores <= 0).any():
        D = np.exp(-y * scores) / np.exp(-y * scores).sum()
        step, step["error"], step["class_est"] = build_stump(X, y, D)
        step["alpha"] = compute_alpha(step["error"])
        scores += step["alpha"] * step["class_est"]
        print("total error:", np.mean(np.sign(scores) != y))
        rounds.append(step | {"D": list(D), "agg_class_est": scores.copy(), "round": len(rounds)})
    return rounds


@right("adaboost_train")
def with_a_large_alpha(X, y, num_it=40):
    steps = endless_rounds(
        X, y, stump.flipped_when_bad, weights.large_constant, weights.in_log_space
    )
    return until_done(steps, y, num_it, lambda step, y: (np.sign(step["agg_class_est"]) == y).all())


@wrong("adaboost_train", "records_next_weights")
def one_step_ahead(X, y, num_it=40):
    rounds = until_done(endless_rounds(X, y), y, num_it)
    return [r | {"D": update_weights(r["D"], r["alpha"], y, r["class_est"])} for r in rounds]


@wrong("adaboost_train", "shared_scores")
def adds_in_place(X, y, num_it=40):
    steps = endless_rounds(X, y, add=lambda s, alpha, votes: np.add(s, alpha * votes, out=s))
    return until_done(steps, y, num_it)


@wrong("adaboost_train", "no_early_stop")
def waits_for_a_perfect_stump(X, y, num_it=40):
    return until_done(endless_rounds(X, y), y, num_it, lambda step, y: step["error"] < 1e-12)


@wrong("adaboost_train", "last_round_lost")
def breaks_first(X, y, num_it=40):
    return [r for r in until_done(endless_rounds(X, y), y, num_it) if not is_perfect(r, y)]


@wrong("adaboost_train", "one_round_only")
def stops_if_any_is_right(X, y, num_it=40):
    return until_done(endless_rounds(X, y), y, num_it, lambda r, y: any(r["class_est"] == y))


@wrong("adaboost_train", "round_count_off")
def one_too_many(X, y, num_it=40):
    return until_done(endless_rounds(X, y), y, num_it + 1)


@wrong("adaboost_train", "weights_follow_the_vote")
def reweights_by_the_scores(X, y, num_it=40):
    steps = []

    def update(D, alpha, y, _):
        return update_weights(D, alpha, y, np.sign(steps[-1]["agg_class_est"]))

    remembered = (steps.append(step) or step for step in endless_rounds(X, y, update=update))
    return until_done(remembered, y, num_it)


@wrong("adaboost_train", "weights_never_updated")
def result_dropped(X, y, num_it=40):
    return until_done(endless_rounds(X, y, update=lambda D, *_: D), y, num_it)


@wrong("adaboost_train", "scores_overwritten")
def newest_vote_only(X, y, num_it=40):
    return until_done(endless_rounds(X, y, add=lambda s, alpha, votes: alpha * votes), y, num_it)


@wrong("adaboost_train", "scores_without_alpha")
def equal_votes(X, y, num_it=40):
    return until_done(endless_rounds(X, y, add=lambda s, alpha, votes: s + votes), y, num_it)


@wrong("adaboost_train", "weights_start_at_one")
def from_ones(X, y, num_it=40):
    return until_done(endless_rounds(X, y, first=1), y, num_it)


@wrong("adaboost_train")
def capped_at_forty(X, y, num_it=40):
    return until_done(endless_rounds(X, y), y, min(num_it, 40))


@wrong("adaboost_train", "polarity_not_recorded")
def polarity_not_recorded(X, y, num_it=40):
    return [r | {"polarity": 1} for r in until_done(endless_rounds(X, y), y, num_it)]


@wrong("adaboost_train", "records_the_vote")
def total_error_kept(X, y, num_it=40):
    return retold(X, y, num_it, error=lambda step: np.mean(step["agg_class_est"] * y < 0))


@wrong("adaboost_train", "scores_recorded_early")
def one_vote_behind(X, y, num_it=40):
    return retold(
        X, y, num_it, agg_class_est=lambda s: s["agg_class_est"] - s["alpha"] * s["class_est"]
    )


@wrong("adaboost_train", "scores_not_votes")
def signs_kept(X, y, num_it=40):
    return retold(X, y, num_it, agg_class_est=lambda step: np.sign(step["agg_class_est"]))


@wrong("adaboost_train", "shared_weights")
def one_array_of_weights(X, y, num_it=40):
    last = adaboost_train(X, y, num_it)[-1]["D"]
    return retold(X, y, num_it, D=lambda _: last)


@wrong("adaboost_train", "update_gets_the_error")
def error_as_step(X, y, num_it=40):
    rounds, D = [], np.full(len(y), 1 / len(y))
    for _ in range(num_it):
        found, error, votes = build_stump(X, y, D)
        rounds.append(dict(found, error=error, alpha=compute_alpha(error), D=D, class_est=votes))
        D = update_weights(D, error, y, votes)
    return rounds


@wrong("adaboost_train", "grid_follows_num_it")
def rounds_as_steps(X, y, num_it=40):
    D = np.full(len(y), 1 / len(y))
    rounds, scores = [], 0
    for _ in range(num_it):
        found, error, votes = build_stump(X, y, D, num_it)
        alpha = compute_alpha(error)
        scores = scores + alpha * votes
        rounds.append(
            dict(found, error=error, alpha=alpha, D=D, class_est=votes, agg_class_est=scores)
        )
        D = update_weights(D, alpha, y, votes)
    return rounds


@wrong("adaboost_train", "stops_when_nearly_perfect")
def under_one_per_cent(X, y, num_it=40):
    def done(step, y):
        return np.mean(step["agg_class_est"] * y <= 0) < 0.01

    return until_done(endless_rounds(X, y), y, num_it, done)


@wrong("adaboost_train", "stops_at_a_tossed_coin")
def aborts(X, y, num_it=40):
    return [step for step in adaboost_train(X, y, num_it) if step["error"] < 0.5]


@wrong("adaboost_train", "stops_at_a_tossed_coin")
def zero_is_always_right(X, y, num_it=40):
    return until_done(
        endless_rounds(X, y), y, num_it, lambda r, y: all(r["agg_class_est"] * y >= 0)
    )


@wrong("adaboost_train", "perfect_stump_lost")
def afraid_of_zero(X, y, num_it=40):
    return [step for step in adaboost_train(X, y, num_it) if step["error"] > 0]


@wrong("adaboost_train", "waits_for_a_margin")
def as_a_support_vector_machine(X, y, num_it=40):
    return until_done(endless_rounds(X, y), y, num_it, lambda r, y: min(r["agg_class_est"] * y) > 1)


@wrong("adaboost_train", "rounds_rounded")
def four_decimals(X, y, num_it=40):
    return retold(X, y, num_it, D=lambda step: step["D"].round(4))


@wrong("adaboost_train", "records_plain_error")
def mistakes_counted(X, y, num_it=40):
    return retold(X, y, num_it, error=lambda step: sum(step["class_est"] != y) / len(y))


def retold(X, y, num_it, **entries):
    """Return right rounds, with some entries worked out anew from each round."""
    rounds = adaboost_train(X, y, num_it)
    return [step | {key: make(step) for key, make in entries.items()} for step in rounds]


@wrong("adaboost_train", "another_grid")
def finer_search(X, y, num_it=40):
    return until_done(endless_rounds(X, y, lambda *data: build_stump(*data, 100)), y, num_it)


@wrong("adaboost_train", "threshold_altered")
def tidy_thresholds(X, y, num_it=40):
    return retold(X, y, num_it, thresh=lambda step: round(step["thresh"], 3))


@wrong("adaboost_train", "stops_on_a_show_of_hands")
def until_most_stumps_agree(X, y, num_it=40):
    rounds, steps = [], endless_rounds(X, y)
    while len(rounds) < num_it and any(y * sum(step["class_est"] for step in rounds) <= 0):
        rounds.append(next(steps))
    return rounds


@wrong("adaboost_train", "stops_a_round_late")
def one_more_for_luck(X, y, num_it=40):
    count = min(len(adaboost_train(X, y, num_it)) + 1, num_it)
    return until_done(endless_rounds(X, y), y, count, lambda step, y: False)


@wrong("adaboost_train", "weights_start_by_class")
def as_viola_and_jones_start(X, y, num_it=40):
    steps = endless_rounds(X, y, first=[0.5 / sum(y == label) for label in y])
    return until_done(steps, y, num_it)


@wrong("adaboost_train", "perfect_stump_mishandled")
def unguarded(X, y, num_it=40):
    return until_done(endless_rounds(X, y, say=weights.infinite), y, num_it)
