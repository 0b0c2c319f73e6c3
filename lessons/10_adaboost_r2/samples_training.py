"""The losses, the update and the loop, as students might write them."""

import math

import numpy as np
import pandas as pd

from boostlab.answers.adaboost_r2 import r2_losses, r2_update, resample
from boostlab.answers.regression_trees import build_tree, predict_tree
from boostlab.authoring.samples import right, wrong


def of_kind(linear, kind):
    return {"linear": linear, "square": linear * linear, "exponential": -np.expm1(-linear)}[kind]


@right("r2_losses")
def looped_losses(y, prediction, kind="linear"):
    misses = [abs(a - b) for a, b in zip(y, prediction, strict=True)]
    if kind == "linear":
        return [miss / max(misses) for miss in misses]
    if kind == "square":
        return [miss**2 / max(misses) ** 2 for miss in misses]
    return [1 - math.exp(-miss / max(misses)) for miss in misses]


@right("r2_losses")
def by_the_norm(y, prediction, kind="linear"):
    return of_kind(abs(prediction - y) / np.linalg.norm(prediction - y, np.inf), kind)


@right("r2_losses")
def guarded_losses(y, prediction, kind="linear"):
    misses = np.abs(y - prediction)
    misses /= misses.max() + 1e-8
    return of_kind(misses, kind)


@right("r2_losses")
def from_the_squares(y, prediction, kind="linear"):
    squares = pd.Series(y - prediction) ** 2
    return of_kind((squares / squares.max()) ** 0.5, kind)


@wrong("r2_losses", "relative_to_prediction")
def tutorial_losses(y, prediction, kind="linear"):
    return (y / prediction - 1) ** 2


@wrong("r2_losses", "misses_keep_sign")
def signed_losses(y, prediction, kind="linear"):
    return of_kind((y - prediction) / max(y - prediction), kind)


@wrong("r2_losses", "not_scaled_by_largest")
def raw_misses(y, prediction, kind="linear"):
    return of_kind(abs(y - prediction), kind)


@wrong("r2_losses", "largest_not_squared")
def half_squared(y, prediction, kind="linear"):
    return by_the_norm(y, prediction, kind) * (max(abs(y - prediction)) if kind == "square" else 1)


@wrong("r2_losses", "made_from_raw_misses")
def only_linear_is_scaled(y, prediction, kind="linear"):
    misses = abs(prediction - y)
    return misses / max(misses) if kind == "linear" else of_kind(misses, kind)


@wrong("r2_losses", "exponential_reversed")
def falling_exponential(y, prediction, kind="linear"):
    losses = by_the_norm(y, prediction, kind)
    return 1 - losses if kind == "exponential" else losses


@wrong("r2_losses")
def min_max_scaled(y, prediction, kind="linear"):
    misses = abs(y - prediction)
    return of_kind((misses - misses.min()) / np.ptp(misses), kind)


def odds(error):
    return error / (1 - error)


def shares(values):
    return values / np.sum(values)


def updated(D, losses, beta):
    return shares(D * beta ** (1 - losses)), beta


@right("r2_update")
def looped_update(D, y, prediction):
    losses = looped_losses(y, prediction)
    beta = odds(sum(D[i] * losses[i] for i in range(len(D))))
    scaled = [D[i] * math.pow(beta, 1 - losses[i]) for i in range(len(D))]
    return [[weight / sum(scaled) for weight in scaled], beta]


@right("r2_update")
def raising_the_wrong(D, y, prediction):
    losses = r2_losses(y, prediction)
    beta = odds(np.average(losses, weights=D))
    return shares(D * beta**-losses), beta


@right("r2_update")
def update_in_log_space(D, y, prediction):
    losses = guarded_losses(y, prediction)
    beta = (D @ losses) / (D @ (1 - losses))
    return pd.Series(shares(np.exp(np.log(D) + (1 - losses) * np.log(beta)))), beta


@right("r2_update")
def update_on_a_copy(D, y, prediction):
    D, losses = D.copy(), r2_losses(y, prediction, kind="linear")
    beta = 1 / (1 - (D * losses).sum()) - 1
    D *= np.power(beta, 1 - losses)
    D /= D.sum()
    return D, beta


@wrong("r2_update", "relative_to_prediction")
def with_tutorial_losses(D, y, prediction):
    losses = tutorial_losses(y, prediction)
    return updated(D, losses, odds(D @ losses))


@wrong("r2_update", "beta_upside_down")
def inverted(D, y, prediction):
    losses = r2_losses(y, prediction)
    return updated(D, losses, 1 / (D @ losses) - 1)


@wrong("r2_update", "same_exponent_for_all")
def one_exponent(D, y, prediction):
    error = D @ r2_losses(y, prediction)
    return updated(D, error, odds(error))


@wrong("r2_update", "tutorial_formulas")
def as_printed(D, y, prediction):
    error = D @ tutorial_losses(y, prediction)
    return updated(D, error, (1 - error) / error)


@wrong("r2_update", "exponent_is_loss")
def shrinks_the_worst(D, y, prediction):
    losses = r2_losses(y, prediction)
    return updated(D, 1 - losses, odds(D @ losses))


@wrong("r2_update", "power_misplaced")
def one_star_short(D, y, prediction):
    beta = r2_update(D, y, prediction)[1]
    return shares(D * beta * (1 - r2_losses(y, prediction))), beta


@wrong("r2_update", "returns_average_loss")
def epsilon_for_beta(D, y, prediction):
    return r2_update(D, y, prediction)[0], sum(D * r2_losses(y, prediction))


@wrong("r2_update", "average_ignores_weights")
def plain_average(D, y, prediction):
    losses = r2_losses(y, prediction)
    return updated(D, losses, odds(sum(losses) / len(y)))


@wrong("r2_update", "average_divided_by_n")
def averaged_twice(D, y, prediction):
    losses = r2_losses(y, prediction)
    return updated(D, losses, odds(D @ losses / len(y)))


@wrong("r2_update", "square_loss_used")
def with_squares(D, y, prediction):
    losses = (y - prediction) ** 2 / max((y - prediction) ** 2)
    return updated(D, losses, odds(D @ losses))


@wrong("r2_update", "not_scaled_by_largest")
def with_raw_misses(D, y, prediction):
    return updated(D, abs(y - prediction), odds(float(D @ abs(y - prediction))))


@wrong("r2_update", "next_weights_not_normalised")
def left_unnormalised(D, y, prediction):
    beta = r2_update(D, y, prediction)[1]
    return D * beta / beta ** r2_losses(y, prediction), beta


@wrong("r2_update", "old_weights_forgotten")
def from_scratch(D, y, prediction):
    losses = r2_losses(y, prediction)
    return updated(1, losses, odds(D @ losses))


@wrong("r2_update")
def halved_exponent(D, y, prediction):
    losses = r2_losses(y, prediction)
    return updated(D, losses / 2, odds(D @ losses))


@wrong("r2_update", "alpha_for_beta")
def say_returned(D, y, prediction):
    after, beta = r2_update(D, y, prediction)
    return after, -np.log(beta)


@wrong("r2_update", "beta_not_the_odds")
def loss_as_beta(D, y, prediction):
    losses = r2_losses(y, prediction)
    new = D * (D @ losses) ** (1 - losses)
    return new / new.sum(), D @ losses


def one_round(X, y, D, seed, max_depth):
    rows = resample(D, seed)
    tree = build_tree(X[rows], y[rows], max_depth)
    return tree, *r2_update(D, y, predict_tree(tree, X))


def every_round(X, y, seeds, max_depth, step=one_round):
    D = np.ones(len(y)) / len(y)
    for seed in seeds:
        tree, after, beta = step(X, y, D, seed, max_depth)
        yield {"tree": tree, "beta": beta, "D": D, "after": after}
        D = after


def until_bad(rounds, limit=1):
    kept = []
    for step in rounds:
        if step["beta"] >= limit:
            break
        kept.append(step)
    return kept


@right("r2_fit")
def with_extras(X, y, seeds, max_depth):
    return until_bad(every_round(X, y, seeds, max_depth))


@right("r2_fit")
def recursive(X, y, seeds, max_depth, D=None):
    if not seeds:
        return []
    D = np.repeat(1 / len(y), len(y)) if D is None else D
    tree, after, beta = one_round(X, y, D, seeds[0], max_depth)
    step = {"D": D, "beta": beta, "tree": tree}
    return [] if beta > 1 else [step, *recursive(X, y, seeds[1:], max_depth, after)]


@right("r2_fit")
def in_plain_lists(X, y, seeds, max_depth):
    D, rounds = [1 / len(y)] * len(y), []
    for m in range(len(seeds)):
        rows = sorted(resample(D, seeds[m]))
        tree = build_tree(np.array([X[i] for i in rows]), np.array([y[i] for i in rows]), max_depth)
        after, beta = looped_update(D, y, [predict_tree(tree, row[None])[0] for row in X])
        if beta / (1 + beta) >= 0.5:
            return rounds
        rounds += [{"tree": tree, "beta": beta, "D": D}]
        D = after
    return rounds


@right("r2_fit")
def last_of_tied_features(X, y, seeds, max_depth):
    def mirrored(tree):
        if "value" in tree:
            return tree
        sides = {side: mirrored(tree[side]) for side in ("left", "right")}
        return tree | sides | {"dim": X.shape[1] - 1 - tree["dim"]}

    rounds = until_bad(every_round(X[:, ::-1], y, seeds, max_depth))
    return tuple(step | {"tree": mirrored(step["tree"])} for step in rounds)


@wrong("r2_fit", "no_resample")
def on_all_rows(X, y, seeds, max_depth):
    def step(X, y, D, seed, max_depth):
        tree = build_tree(X, y, max_depth)
        return tree, *r2_update(D, y, predict_tree(tree, X))

    return until_bad(every_round(X, y, seeds, max_depth, step))


@wrong("r2_fit", "targets_not_resampled")
def rows_without_targets(X, y, seeds, max_depth):
    def step(X, y, D, seed, max_depth):
        tree = build_tree(X[resample(D, seed)], y, max_depth)
        return tree, *r2_update(D, y, predict_tree(tree, X))

    return until_bad(every_round(X, y, seeds, max_depth, step))


@wrong("r2_fit", "judged_on_resample")
def marks_its_own_work(X, y, seeds, max_depth):
    def step(X, y, D, seed, max_depth):
        X, y = X[resample(D, seed)], y[resample(D, seed)]
        tree = build_tree(X, y, max_depth)
        return tree, *r2_update(D, y, predict_tree(tree, X))

    return until_bad(every_round(X, y, seeds, max_depth, step))


@wrong("r2_fit", "one_seed_throughout")
def counts_its_own_seeds(X, y, seeds, max_depth):
    return with_extras(X, y, range(len(seeds)), max_depth)


@wrong("r2_fit", "weights_not_carried")
def always_round_one(X, y, seeds, max_depth):
    return until_bad(next(every_round(X, y, [seed], max_depth)) for seed in seeds)


@wrong("r2_fit", "records_next_weights")
def records_late(X, y, seeds, max_depth):
    return [step | {"D": step["after"]} for step in with_extras(X, y, seeds, max_depth)]


@wrong("r2_fit", "bad_tree_kept")
def never_stops(X, y, seeds, max_depth):
    return list(every_round(X, y, seeds, max_depth))


@wrong("r2_fit", "goes_on_after_bad_tree")
def filtered(X, y, seeds, max_depth):
    return [step for step in every_round(X, y, seeds, max_depth) if step["beta"] < 1]


@wrong("r2_fit", "stops_without_a_list")
def bare_return(X, y, seeds, max_depth):
    rounds = recursive(X, y, seeds, max_depth)
    return rounds if len(rounds) == len(seeds) else None


@wrong("r2_fit", "stops_at_beta_half")
def too_strict(X, y, seeds, max_depth):
    return until_bad(every_round(X, y, seeds, max_depth), 0.5)


@wrong("r2_fit")
def stumps_only(X, y, seeds, max_depth):
    return with_extras(X, y, seeds, 1)


@wrong("r2_losses", "largest_before_sizes")
def size_of_the_maximum(y, prediction, kind="linear"):
    L = abs((prediction - y) / max(prediction - y))
    return {"linear": L, "square": L * L, "exponential": 1 - np.exp(-L)}[kind]


@wrong("r2_losses", "square_not_squared")
def doubled_for_squared(y, prediction, kind="linear"):
    L = abs(y - prediction) / max(abs(y - prediction))
    return {"linear": L, "square": 2 * L, "exponential": 1 - np.exp(-L)}[kind]


@wrong("r2_update", "factor_added")
def weight_plus_factor(D, y, prediction):
    L = r2_losses(y, prediction)
    beta = D @ L / (1 - D @ L)
    w = np.power(beta, 1 - L) + D
    return w / sum(w), beta


@wrong("r2_fit", "rows_not_resampled")
def only_targets_drawn(X, y, seeds, max_depth):
    D, rounds = np.ones(len(y)) / len(y), []
    for seed in seeds:
        tree = build_tree(X, y[resample(D, seed)], max_depth)
        after, beta = r2_update(D, y, predict_tree(tree, X))
        if beta > 1:
            break
        rounds.append({"tree": tree, "beta": beta, "D": D})
        D = after
    return rounds


@wrong("r2_update", "average_loss_limited")
def within_a_hundredth(D, y, prediction):
    losses = r2_losses(y, prediction)
    return updated(D, losses, odds(min(max(D @ losses, 0.01), 0.99)))


@wrong("r2_fit", "perfect_too_soon")
def guard_on_the_resample(X, y, seeds, max_depth):
    rounds = until_bad(every_round(X, y, seeds, max_depth))
    for m, (seed, step) in enumerate(zip(seeds, rounds, strict=False)):
        rows = resample(step["D"], seed)
        if np.allclose(predict_tree(step["tree"], X[rows]), y[rows]):
            return [*rounds[:m], step | {"beta": 1e-10}]
    return rounds


@wrong("r2_fit", "repeats_dropped")
def drawn_rows_as_a_mask(X, y, seeds, max_depth):
    def step(X, y, D, seed, max_depth):
        is_drawn = np.isin(range(len(y)), resample(D, seed))
        tree = build_tree(X[is_drawn], y[is_drawn], max_depth)
        return tree, *r2_update(D, y, predict_tree(tree, X))

    return until_bad(every_round(X, y, seeds, max_depth, step))


@wrong("r2_fit", "resample_resampled")
def sample_overwritten(X, y, seeds, max_depth):
    sample = [X, y]

    def step(X, y, D, seed, max_depth):
        sample[:] = [part[resample(D, seed)] for part in sample]
        tree = build_tree(*sample, max_depth)
        return tree, *r2_update(D, y, predict_tree(tree, X))

    return until_bad(every_round(X, y, seeds, max_depth, step))


@wrong("r2_fit", "say_for_beta")
def records_the_say(*arguments):
    return [step | {"beta": -math.log(step["beta"])} for step in with_extras(*arguments)]
