"""Lesson 15, as students might write it."""

import itertools
import math

import numpy as np
import pandas as pd

from boostlab.answers.explaining import all_teams, leaf_pieces, shapley_share, tree_guess
from boostlab.answers.gradients import sigmoid
from boostlab.answers.xgboost import xgb_margin
from boostlab.authoring.samples import right, wrong

HARMLESS = {
    "there is a row of worth for each team, and all are equally long": [
        "worth_of = dict(zip(map(frozenset, teams), worth, strict=True))",
        "share = np.zeros(len(worth[-1]))",
        "share = np.zeros(len(worth[1]))",
    ],
}


def with_column(X, dim, value):
    return np.where(np.arange(X.shape[1]) == dim, value, X)


@right("partial_dependence")
def a_new_table_each_time(model, X, dim, values):
    return [xgb_margin(model, with_column(X, dim, value)).mean() for value in values]


@right("partial_dependence")
def one_long_table(model, X, dim, values):
    rows = np.tile(X, (len(values), 1))
    rows[:, dim] = np.repeat(values, len(X))
    return xgb_margin(model, rows).reshape(len(values), -1).mean(axis=1)


@right("partial_dependence")
def a_curve_for_each_row(model, X, dim, values):
    grids = [np.array([[*row[:dim], value, *row[dim + 1 :]] for value in values]) for row in X]
    return sum(xgb_margin(model, grid) for grid in grids) / len(X)


@right("partial_dependence")
def through_a_frame(model, X, dim, values):
    table = pd.DataFrame(X).rename(columns=str)
    return pd.Series([xgb_margin(model, table.assign(**{str(dim): v})).mean() for v in values])


@wrong("partial_dependence", "average_row")
def the_mean_horse(model, X, dim, values):
    return a_new_table_each_time(model, np.nanmean(X, axis=0, keepdims=True), dim, values)


@wrong("partial_dependence", "not_the_mean")
def every_margin(model, X, dim, values):
    return [xgb_margin(model, with_column(X, dim, value)) for value in values]


@wrong("partial_dependence", "mean_probability")
def squeezed_first(model, X, dim, values):
    return sigmoid(np.array(every_margin(model, X, dim, values))).mean(axis=1)


@wrong("partial_dependence", "row_overwritten")
def one_index(model, X, dim, values):
    return [xgb_margin(model, with_column(X.T, dim, value).T).mean() for value in values]


@wrong("partial_dependence", "holes_kept")
def present_values_only(model, X, dim, values):
    tables = [np.where(np.isnan(X), X, with_column(X, dim, value)) for value in values]
    return [xgb_margin(model, table).mean() for table in tables]


@wrong("partial_dependence", "other_holes_filled")
def cleaned_first(model, X, dim, values):
    return a_new_table_each_time(model, np.where(np.isnan(X), 0, X), dim, values)


@wrong("partial_dependence", "other_trees_left_out")
def trees_that_ask(model, X, dim, values):
    trees = [t for t in model["trees"] if any(dim in players for _, players in leaf_pieces(t))]
    return a_new_table_each_time(model | {"trees": trees}, X, dim, values)


@wrong("partial_dependence", "changed_argument")
def without_a_copy(model, X, dim, values):
    means = []
    for value in values:
        X[:, dim] = value
        means.append(xgb_margin(model, X).mean())
    return means


def by_cover(node):
    return node["left"]["cover"] / (node["left"]["cover"] + node["right"]["cover"])


def by_value(node, x):
    return node["missing_left"] if math.isnan(x) else x < node["thresh"]


def guessed(tree, X, known, if_known=by_value, if_unknown=by_cover):
    """The two rules give the share of a row that goes left."""

    def guess(node, row):
        if "dim" not in node:
            return node["value"]
        low = if_known(node, row[node["dim"]]) if node["dim"] in known else if_unknown(node)
        return low * guess(node["left"], row) + (1 - low) * guess(node["right"], row)

    return [guess(tree, row) for row in X]


@right("tree_guess")
def row_by_row(tree, X, known):
    return guessed(tree, X, set(known))


@right("tree_guess")
def weights_handed_down(tree, X, known):
    total, pending = 0, [(tree, np.ones(len(X)))]
    for node, weight in pending:
        if "left" not in node:
            total = total + weight * node["value"]
            continue
        low = by_cover(node)
        if node["dim"] in known:
            low = np.array([by_value(node, x) for x in X[:, node["dim"]]], float)
        pending += [(node["left"], weight * low), (node["right"], weight * (1 - low))]
    return total


@right("tree_guess")
def by_np_average(tree, X, known):
    if "left" not in tree:
        return np.zeros(len(X)) + tree["value"]
    sides = tree["left"], tree["right"]
    both = [by_np_average(side, X, known) for side in sides]
    if tree["dim"] not in known:
        return np.average(both, axis=0, weights=[side["cover"] for side in sides])
    return np.where([by_value(tree, x) for x in X[:, tree["dim"]]], *both)


@right("tree_guess")
def in_32_bits(tree, X, known):
    return pd.Series(guessed(tree, X.astype(np.float32), known))


@wrong("tree_guess", "halves")
def plain_mean(tree, X, known):
    return guessed(tree, X, known, if_unknown=lambda node: 0.5)


@wrong("tree_guess", "covers_swapped")
def crosswise(tree, X, known):
    return guessed(tree, X, known, if_unknown=lambda node: 1 - by_cover(node))


@wrong("tree_guess", "share_of_the_root")
def outer_tree_in_the_helper(tree, X, known):
    def guess(node, row):
        if "left" not in node:
            return node["value"]
        if node["dim"] in known:
            return guess(node["left" if by_value(node, row[node["dim"]]) else "right"], row)
        return sum(
            node[s]["cover"] / tree["cover"] * guess(node[s], row) for s in ("left", "right")
        )

    return [guess(tree, row) for row in X]


@wrong("tree_guess")
def the_roots_shares_throughout(tree, X, known):
    return guessed(tree, X, known, if_unknown=lambda node: by_cover(tree))


@wrong("tree_guess", "stops_at_unknown")
def cut_short(tree, X, known):
    def short(node):
        if node.get("dim") not in known:
            return {"value": node["value"]}
        return node | {"left": short(node["left"]), "right": short(node["right"])}

    return guessed(short(tree), X, known)


@wrong("tree_guess", "unknown_as_missing")
def blanked_out(tree, X, known):
    holed = np.where(np.isin(range(X.shape[1]), known), X, np.nan)
    return xgb_margin({"learning_rate": 1, "trees": [tree]}, holed)


@wrong("tree_guess", "holes_mishandled")
def missing_as_unknown(tree, X, known):
    return guessed(tree, X, known, lambda n, x: by_cover(n) if math.isnan(x) else by_value(n, x))


@wrong("tree_guess", "threshold_goes_left")
def at_or_below(tree, X, known):
    return guessed(tree, X, known, lambda node, x: x == node["thresh"] or by_value(node, x))


@wrong("tree_guess", "one_number")
def bare_leaves(tree, X, known):
    if "left" not in tree:
        return tree["value"]
    low, high = bare_leaves(tree["left"], X, known), bare_leaves(tree["right"], X, known)
    if tree["dim"] in known:
        return np.where([by_value(tree, x) for x in X[:, tree["dim"]]], low, high)
    return high + by_cover(tree) * (low - high)


def steps(player, teams, worth):
    """Return the size of each team without the player, and what the player adds to it."""
    return [
        (len(team), worth[teams.index(sorted([*team, player]))] - worth[row])
        for row, team in enumerate(teams)
        if player not in team
    ]


def weighted(k, sized_steps):
    return sum(step / (k * math.comb(k - 1, size)) for size, step in sized_steps)


@right("shapley_share")
def by_binomials(player, teams, worth):
    return weighted(int(math.log2(len(teams))), steps(player, teams, worth))


@right("shapley_share")
def over_every_order(player, teams, worth):
    befores = [order[: order.index(player)] for order in itertools.permutations(teams[-1])]
    rows = [[teams.index(sorted(team)) for team in (b, (*b, player))] for b in befores]
    return np.mean([worth[after] - worth[before] for before, after in rows], axis=0)


@right("shapley_share")
def a_mean_of_means(player, teams, worth):
    sizes, added = zip(*steps(player, teams, worth), strict=True)
    return pd.DataFrame(np.array(added)).groupby(np.array(sizes)).mean().mean()


@right("shapley_share")
def one_weighted_sum(player, teams, worth):
    k = max(map(len, teams))
    signs = [1 if player in team else -1 for team in teams]
    sizes = [len(set(team) - {player}) for team in teams]
    return list(np.divide(signs, [k * math.comb(k - 1, size) for size in sizes]) @ worth)


@wrong("shapley_share", "teams_weighted_equally")
def mean_over_teams(player, teams, worth):
    return np.mean([step for _, step in steps(player, teams, worth)], axis=0)


@wrong("shapley_share", "not_averaged")
def summed_over_orders(player, teams, worth):
    return by_binomials(player, teams, worth) * math.factorial(len(teams[-1]))


@wrong("shapley_share", "teams_for_players")
def k_from_the_rows(player, teams, worth):
    return weighted(len(worth), steps(player, teams, worth))


@wrong("shapley_share", "sign_reversed")
def without_less_with(player, teams, worth):
    return by_binomials(player, teams, -worth)


@wrong("shapley_share", "one_order_only")
def dropped_from_the_full_team(player, teams, worth):
    return steps(player, teams, worth)[-1][1]


@wrong("shapley_share", "team_not_sorted")
def appended(player, teams, worth):
    others = [team for team in teams if player not in team]
    added = [(len(t), worth[teams.index([*t, player])] - worth[teams.index(t)]) for t in others]
    return weighted(len(teams[-1]), added)


def games(model, X, pieces=leaf_pieces):
    """Yield each piece's base value, and its players' shares by feature."""
    for tree in model["trees"]:
        for piece, players in pieces(tree):
            teams = all_teams(players)
            worth = model["learning_rate"] * np.array([tree_guess(piece, X, t) for t in teams])
            yield worth[0], {dim: shapley_share(dim, teams, worth) for dim in players}


def totalled(played, X):
    played = list(played)
    columns = [sum(s.get(dim, np.zeros(len(X))) for _, s in played) for dim in range(X.shape[1])]
    return np.column_stack([*columns, sum(base for base, _ in played)])


@right("shapley_values")
def column_by_column(model, X):
    return totalled(games(model, X), X)


@right("shapley_values")
def whole_trees(model, X):
    def as_one_piece(tree):
        return [(tree, sorted({dim for _, players in leaf_pieces(tree) for dim in players}))]

    return totalled(games(model, X, as_one_piece), X).tolist()


@right("shapley_values")
def base_from_the_margin(model, X):
    table = pd.DataFrame(column_by_column(model, X)[:, :-1])
    return table.assign(base=xgb_margin(model, X) - table.sum(axis=1))


@right("shapley_values")
def one_row_at_a_time(model, X):
    return [column_by_column(model, row[None])[0] for row in X]


@wrong("shapley_values", "rate_not_used")
def unshrunk(model, X):
    return column_by_column(model | {"learning_rate": 1}, X)


@wrong("shapley_values", "base_missing")
def features_only(model, X):
    return column_by_column(model, X)[:, :-1]


@wrong("shapley_values", "base_not_from_empty_team")
def base_from_the_roots(model, X):
    base = model["learning_rate"] * sum(tree["value"] for tree in model["trees"])
    return np.column_stack([features_only(model, X), np.full(len(X), base)])


@wrong("shapley_values", "base_for_each_player")
def base_in_the_inner_loop(model, X):
    return totalled(((base * len(own), own) for base, own in games(model, X)), X)


@wrong("shapley_values", "shares_overwritten")
def assigned(model, X):
    played = list(games(model, X))
    last = {dim: share for _, own in played for dim, share in own.items()}
    return totalled([(sum(base for base, _ in played), last)], X)


@wrong("shapley_values", "place_for_feature")
def enumerated(model, X):
    return totalled(((b, dict(enumerate(own.values()))) for b, own in games(model, X)), X)


@wrong("shapley_values", "whole_tree_for_piece")
def piece_unused(model, X):
    return totalled(games(model, X, lambda t: [(t, players) for _, players in leaf_pieces(t)]), X)
