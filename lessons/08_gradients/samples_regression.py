"""The pulls and the loop for any loss, as students might write them."""

import math

import numpy as np
import pandas as pd

from boostlab.answers.gradients import (
    best_constant,
    gradient_boost_fit,
    leaf_rows,
    negative_gradient,
)
from boostlab.answers.regression_trees import build_tree, predict_tree
from boostlab.answers.shrinkage import staged_predict
from boostlab.authoring.samples import right, wrong


def by_table(y, F, loss, **changes):
    """Look the pull up by the loss's name. A wrong answer changes some of the table's rows."""
    pulls = {
        "squared": lambda r, _: r,
        "absolute": lambda r, _: (r > 0) - (r < 0),
        "huber": lambda r, delta: r if abs(r) < delta else math.copysign(delta, r),
        "quantile": lambda r, q: q if r > 0 else q - 1 if r < 0 else 0,
    } | changes
    setting = loss.get("delta", loss.get("q"))
    return [pulls[loss["name"]](float(a - b), setting) for a, b in zip(y, F, strict=True)]


right("negative_gradient")(by_table)


@right("negative_gradient")
def scaled_and_clipped(y, F, loss):
    if loss["name"] == "quantile":
        return np.select([y > F, y < F], [loss["q"], loss["q"] - 1])
    if loss["name"] == "absolute":
        return np.nan_to_num((y - F) / np.abs(y - F))
    return np.sign(y - F) * np.minimum(np.abs(y - F), loss.get("delta", np.inf))


@right("negative_gradient")
def masked_series(targets, predictions, loss):
    r = pd.Series(targets - predictions)
    match loss:
        case {"name": "huber", "delta": delta}:
            return r.clip(-delta, delta)
        case {"name": "quantile", "q": q}:
            return r.mask(r > 0, q).mask(r < 0, q - 1)
        case {"name": "absolute"}:
            return r.mask(r > 0, 1).mask(r < 0, -1)
    return r


@right("negative_gradient")
def gradient_then_negated(y, F, loss):
    slope = F - y
    if loss["name"] == "huber":
        far = np.abs(slope) > loss["delta"]
        slope[far] = loss["delta"] * np.sign(slope[far])
    elif loss["name"] == "quantile":
        slope = ((slope > 0) - loss["q"]) * (slope != 0)
    elif loss["name"] == "absolute":
        slope = np.sign(slope).astype(int)
    return tuple(-slope)


@wrong("negative_gradient", "gradient_not_negated")
def uphill(y, F, loss):
    return -np.array(by_table(y, F, loss))


@wrong("negative_gradient", "half_left_out")
def full_square(y, F, loss):
    return by_table(y, F, loss, squared=lambda r, _: r + r)


@wrong("negative_gradient", "loss_not_slope")
def losses(y, F, loss):
    return by_table(y, F, loss, squared=lambda r, _: 0.5 * r * r, absolute=lambda r, _: abs(r))


@wrong("negative_gradient", "pull_at_the_corner")
def two_cases_only(y, F, loss):
    return by_table(y, F, loss, quantile=lambda r, q: q - (r < 0))


@wrong("negative_gradient", "huber_branches_swapped")
def capped_from_below(y, F, loss):
    return by_table(y, F, loss, huber=lambda r, delta: np.sign(r) * max(abs(r), delta))


@wrong("negative_gradient", "huber_cap_is_one")
def absolute_when_far(y, F, loss):
    return by_table(y, F, loss, huber=lambda r, delta: np.sign(r) if abs(r) > delta else r)


@wrong("negative_gradient", "huber_one_sided")
def capped_above_only(y, F, loss):
    return by_table(y, F, loss, huber=min)


@wrong("negative_gradient", "quantile_sides_swapped")
def other_quantile(y, F, loss):
    return by_table(y, F, loss | ({"q": 1 - loss["q"]} if "q" in loss else {}))


@wrong("negative_gradient", "quantile_always_up")
def sizes_only(y, F, loss):
    return by_table(y, F, loss, quantile=lambda r, q: q if r > 0 else 1 - q if r < 0 else 0)


@wrong("negative_gradient", "changed_argument")
def subtracts_in_place(y, F, loss):
    y -= F
    return by_table(y, 0 * F, loss)


@wrong("negative_gradient")
def averaged_over_points(y, F, loss):
    return by_table(y, F, loss) / len(y)


@wrong("negative_gradient", "quantile_fixed")
def always_the_ninth_decile(y, F, loss):
    return by_table(y, F, loss | ({"q": 0.9} if "q" in loss else {}))


@wrong("negative_gradient", "quantile_pulls_equally")
def q_both_ways(y, F, loss):
    return loss["q"] * np.sign(y - F) if "q" in loss else negative_gradient(y, F, loss)


@wrong("negative_gradient", "huber_pieces")
def far_points_dropped(y, F, loss):
    return np.where(abs(y - F) > loss.get("delta", np.inf), 0, negative_gradient(y, F, loss))


def grown_by_hand(X, pulls, depth, value, rows=None):
    """Grow a tree with no build_tree: the last of tied splits, and no split of equal pulls."""
    rows = np.arange(len(X)) if rows is None else rows
    X, pulls = np.asarray(X), np.asarray(pulls)

    def sse(side):
        misses = pulls[side] - pulls[side].sum() / len(side)
        return misses @ misses

    best, lowest = None, math.inf
    for dim in range(len(X[0]) if depth and sse(rows) > 1e-20 else 0):
        values = sorted(set(X[rows, dim]))
        for thresh in ((a + b) / 2 for a, b in zip(values, values[1:], strict=False)):
            sides = [rows[(X[rows, dim] > thresh) == high] for high in (False, True)]
            if (error := sum(map(sse, sides))) <= lowest + 1e-14:
                best, lowest = (dim, thresh, sides), error
    if best is None:
        return {"value": value(rows)}
    left, high = (grown_by_hand(X, pulls, depth - 1, value, side) for side in best[2])
    return {"dim": best[0], "thresh": best[1], "left": left, "right": high}


def refitted(tree, X, value):
    for leaf, rows in leaf_rows(tree, X):
        leaf.update(value=value(rows))
    return tree


def boosted(X, init, n_trees, rate, next_tree, start=None, step=None):
    """Run a loop in which `next_tree(F)` makes each tree. `start` and `step` are for slips."""
    F, trees = np.zeros(len(X)) + (init if start is None else start), []
    while len(trees) < n_trees:
        trees.append(next_tree(F))
        F += step(trees[-1], F) if step else rate * predict_tree(trees[-1], X)
    return {"init": init, "learning_rate": rate, "trees": trees}


def regressor(X, y, loss, n_trees, rate, depth, init=None, cuts=None, leaf=None, **slips):
    def next_tree(F):
        r, pulls = y - F, negative_gradient(y, F, loss)
        tree = build_tree(X, cuts(r) if cuts else pulls, depth)
        return refitted(
            tree, X, lambda i: leaf(y[i], r[i], pulls[i]) if leaf else best_constant(r[i], loss)
        )

    init = best_constant(y, loss) if init is None else init
    return boosted(X, init, n_trees, rate, next_tree, **slips)


right("gradient_boost_fit")(regressor)


@right("gradient_boost_fit")
def tracks_residuals(X, y, loss, n_trees, learning_rate, max_depth):
    model = {"init": best_constant(y, loss), "learning_rate": learning_rate, "trees": []}
    r = y - model["init"]
    for _ in range(n_trees):
        model["trees"].append(build_tree(X, negative_gradient(r, 0 * r, loss), max_depth))
        for leaf, rows in leaf_rows(model["trees"][-1], X):
            leaf["value"] = best_constant(r[rows], loss)
            r[rows] -= learning_rate * leaf["value"]
    return model | {"loss": loss}


@right("gradient_boost_fit")
def predicts_afresh(X, y, loss, n_trees, learning_rate, max_depth):
    model = {"init": best_constant(y, loss), "learning_rate": learning_rate, "trees": ()}
    for m in range(n_trees):
        print("tree", m)
        F = staged_predict(model, X)[-1] if m else np.full(len(y), model["init"])
        tree = build_tree(X, masked_series(y, F, loss).to_numpy(), max_depth)
        model["trees"] += (refitted(tree, X, lambda i, r=y - F: best_constant(r[i], loss)),)
    return model


@right("gradient_boost_fit")
def regressor_by_hand(X, y, loss, n_trees, learning_rate, max_depth):
    def next_tree(F):
        return grown_by_hand(
            X, by_table(y, F, loss), max_depth, lambda i: best_constant((y - F)[i], loss)
        )

    return boosted(X, best_constant(y, loss), n_trees, learning_rate, next_tree)


@wrong("gradient_boost_fit", "leaves_not_replaced")
def mean_pulls(*arguments):
    return regressor(*arguments, leaf=lambda y, r, pulls: pulls.mean())


@wrong("gradient_boost_fit", "mean_leaves")
def mean_residuals(*arguments):
    return regressor(*arguments, leaf=lambda y, r, pulls: sum(r) / len(r))


@wrong("gradient_boost_fit", "leaves_from_pulls")
def best_for_the_pulls(X, y, loss, *rest):
    return regressor(X, y, loss, *rest, leaf=lambda y, r, pulls: best_constant(pulls, loss))


@wrong("gradient_boost_fit", "leaves_from_targets")
def best_for_the_targets(X, y, loss, *rest):
    return regressor(X, y, loss, *rest, leaf=lambda y, r, pulls: best_constant(y, loss))


@wrong("gradient_boost_fit", "cuts_from_residuals")
def residual_trees(*arguments):
    return regressor(*arguments, cuts=lambda r: r)


@wrong("gradient_boost_fit", "starts_from_mean")
def from_the_mean(X, y, *rest):
    return regressor(X, y, *rest, init=np.average(y))


@wrong("gradient_boost_fit", "init_not_used")
def from_nothing(*arguments):
    return regressor(*arguments, start=0)


@wrong("gradient_boost_fit", "stepped_before_refit")
def moves_by_mean_pulls(X, y, loss, n_trees, rate, depth):
    def step(_, F):
        return rate * predict_tree(build_tree(X, negative_gradient(y, F, loss), depth), X)

    return regressor(X, y, loss, n_trees, rate, depth, step=step)


@wrong("gradient_boost_fit", "stepped_before_refit")
def steps_in_the_wrong_order(X, y, loss, n_trees, rate, depth):
    init = best_constant(y, loss)
    F, trees = init + 0 * y, []
    for _ in range(n_trees):
        trees.append(build_tree(X, negative_gradient(y, F, loss), depth))
        F += rate * predict_tree(trees[-1], X)
        refitted(trees[-1], X, lambda i, r=y - F: best_constant(r[i], loss))
    return {"init": init, "learning_rate": rate, "trees": trees}


@wrong("gradient_boost_fit", "one_value_for_all_leaves")
def all_residuals_in_each_leaf(X, y, loss, n_trees, rate, depth):
    def next_tree(F):
        tree = build_tree(X, negative_gradient(y, F, loss), depth)
        return refitted(tree, X, lambda _: best_constant(y - F, loss))

    return boosted(X, best_constant(y, loss), n_trees, rate, next_tree)


@wrong("gradient_boost_fit")
def stumps_only(X, y, loss, n_trees, rate, depth):
    return regressor(X, y, loss, n_trees, rate, 1)


@wrong("gradient_boost_fit", "step_goes_uphill")
def as_in_descent(X, y, loss, n_trees, learning_rate, max_depth):
    model = gradient_boost_fit(X, y, loss, n_trees, -learning_rate, max_depth)
    return model | {"learning_rate": learning_rate}


def register_loop_slips(exercise, fit):
    @wrong(exercise, "rate_not_used")
    def whole_steps(X, *rest):
        return fit(X, *rest, step=lambda tree, _: predict_tree(tree, X))

    @wrong(exercise, "same_tree_again")
    def never_moves(*arguments):
        return fit(*arguments, step=lambda tree, _: 0)

    @wrong(exercise, "leaves_shrunk")
    def shrunk_afterwards(X, *rest):
        model = fit(X, *rest)
        for tree in model["trees"]:
            for leaf, _ in leaf_rows(tree, X):
                leaf["value"] *= model["learning_rate"]
        return model


register_loop_slips("gradient_boost_fit", regressor)


@wrong("gradient_boost_fit", "update_in_leaf_loop")
def moves_with_each_leaf(X, y, loss, n_trees, learning_rate, max_depth):
    start = best_constant(y, loss)
    F, trees = start + 0 * y, []
    while len(trees) < n_trees:
        trees.append(build_tree(X, negative_gradient(y, F, loss), max_depth))
        for leaf, rows in leaf_rows(trees[-1], X):
            leaf["value"] = best_constant((y - F)[rows], loss)
            F += predict_tree(trees[-1], X) * learning_rate
    return {"init": start, "learning_rate": learning_rate, "trees": trees}


@wrong("negative_gradient", "sign_of_something_else")
def sign_of_the_target(y, F, loss):
    r = y - F
    if loss["name"] == "quantile":
        return np.where(r == 0, 0, loss["q"] - (r < 0))
    if loss["name"] == "huber":
        return r.clip(-loss["delta"], loss["delta"])
    return r if loss["name"] == "squared" else np.sign(y)


@wrong("negative_gradient", "quantile_pull_grows")
def residual_times_share(y, F, loss):
    r = y - F
    if loss["name"] == "quantile":
        return np.where(r > 0, loss["q"], 1 - loss["q"]) * r
    if loss["name"] == "huber":
        return r.clip(-loss["delta"], loss["delta"])
    return r if loss["name"] == "squared" else np.sign(r)


@wrong("gradient_boost_fit", "stale_residuals")
def residuals_before_the_loop(X, y, loss, n_trees, learning_rate, max_depth):
    start = best_constant(y, loss)
    F, trees = start + 0 * y, []
    while len(trees) < n_trees:
        trees.append(build_tree(X, negative_gradient(y, F, loss), max_depth))
        for leaf, rows in leaf_rows(trees[-1], X):
            leaf["value"] = best_constant((y - start)[rows], loss)
        F += predict_tree(trees[-1], X) * learning_rate
    return {"init": start, "learning_rate": learning_rate, "trees": trees}


@wrong("gradient_boost_fit", "cuts_never_change")
def pulls_before_the_loop(X, y, loss, *rest):
    pulls = negative_gradient(y, np.full(len(y), best_constant(y, loss)), loss)
    return regressor(X, y, loss, *rest, cuts=lambda _: pulls)


@wrong("gradient_boost_fit", "stops_early")
def until_converged(X, y, loss, n_trees, rate, depth):
    model = regressor(X, y, loss, n_trees, rate, depth)
    converged = np.flatnonzero(((staged_predict(model, X) - y) ** 2).mean(axis=1) < 1e-8)
    return model | {"trees": model["trees"][: min(converged, default=n_trees) + 1]}


@wrong("gradient_boost_fit", "cuts_from_signs")
def as_in_lad_treeboost(*arguments):
    return regressor(*arguments, cuts=np.sign)
