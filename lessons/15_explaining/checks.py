"""Checks for lesson 15."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from boostlab.answers.explaining import all_teams
from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, body, edit
from boostlab.authoring.inputs import features
from boostlab.authoring.xgboost_inputs import every_turn, holed_rows, random_model

HORSE, OURS = np.array([[80.0, 5]]), "the horse in the text"


def cut(dim: int, thresh: float, holes_left: bool, left: Any, right: Any) -> dict[str, Any]:
    """A child is a cut, or a leaf's (value, cover). The cut's own value is no mean of theirs."""
    sides = [s if isinstance(s, dict) else {"value": s[0], "cover": s[1]} for s in (left, right)]
    node = {"value": 0.1, "cover": sides[0]["cover"] + sides[1]["cover"], "dim": dim}
    return node | {
        "thresh": thresh,
        "missing_left": holes_left,
        "left": sides[0],
        "right": sides[1],
    }


BY_PAIN = cut(1, 3.0, True, (0.0, 1.0), (-4.0, 1.0)) | {"value": -2.0}
SMALL_TREE = cut(0, 60.0, False, (2.0, 6.0), BY_PAIN) | {"value": 1.0}
SMALL_MODEL = {"learning_rate": 1.0, "trees": [SMALL_TREE]}


def dependence_cases(rng: Rng) -> Iterator[Case]:
    four, values = np.array([[40.0, 1], [50, 5], [70, 2], [90, 1]]), np.array([40.0, 80])
    yield Case(SMALL_MODEL, four, 0, values, label="the four horses", printed=[2, -1])
    for depths, d, rate, scale in [([2], 2, 0.5, 2**-9), ([3], 3, 0.1, 2**20)]:
        model = random_model(rng, depths, d, rate, scale)
        values = rng.permutation([-5.5, 0.5, 5]) * scale
        yield Case(model, holed_rows(rng, model, d, scale), model["trees"][0]["dim"], values)
    a, b = features(rng, 2, 1)[:, 0].tolist()
    tree = cut(1, 0.25, True, cut(0, 0.0, False, (a, 1.0), (b, 2.0)), (7.0, 3.0))
    X = np.array([[-1, np.nan], [np.nan, 2], [3, -1]])
    yield Case({"learning_rate": 0.5, "trees": [tree]}, X, 1, np.array([0.5, 0, 0.5]))
    # Trees that never ask about the feature, repeated rows, and values beyond the rows' own.
    other = cut(0, 1.0, True, (a, 1.0), (12.34567, 2.0))
    own = cut(1, 0.0, True, (b, 1.0), (7.0, 3.0))
    model = {"learning_rate": 0.54321, "trees": [other, {"value": a, "cover": 3.0}, own]}
    X = np.array([[0.0, 1]] * 5 + [[2.0, 1]] * 2)
    yield Case(model, X, 1, np.array([3, 0, -1e-9, -2]))
    yield Case({"learning_rate": 0.5, "trees": [own]}, X[:1], 1, np.array([-1.0]), loose=True)


def guess_cases(rng: Rng) -> Iterator[Case]:
    for known, guess in [([1], 0.5), ([0], -2), ([], 1), ([0, 1], -4)]:
        yield Case(SMALL_TREE, HORSE, known, label=OURS, printed=[guess])
    for depth, d, known, scale in [
        (1, 1, [], 1),
        (2, 2, [0], 2**-9),
        (2, 2, [1], 1),
        (3, 3, [0, 2], 2**20),
    ]:
        model = random_model(rng, [depth], d, 1.0, scale)
        yield Case(model["trees"][0], holed_rows(rng, model, d, scale), known)
    a, b, c = features(rng, 3, 1)[:, 0].tolist()
    for holes_left in (True, False):
        tree = cut(0, 0.0, True, (a, 0.03), cut(1, 2.0, holes_left, (b, 0.01), (c, 0.04)))
        yield Case(tree, np.array([[1, np.nan], [-1, 2], [1, 1]]), [1])
    # A repeated row a hair below a threshold, and tiny, very unequal covers.
    tree = cut(2, 0.0, False, cut(0, 1.0, True, (12.34567, 2**-15), (a, 2**-8)), (b, 1.0))
    yield Case(tree, np.array([[0, 5, -1e-9]] * 2), [2])
    # Unknown cuts above, between and below known ones.
    for turn, known in enumerate([[], [0], [1], [2], [1, 0], [0, 2], [2, 0, 1]]):
        tree, X = every_turn(rng, turn % 2 == 0)
        yield Case(tree, X if len(known) > 1 else X[-5:], known)
    yield Case({"value": a, "cover": 2.0}, features(rng, 2, 1), [0], loose=True)


def share_cases(rng: Rng) -> Iterator[Case]:
    worth = np.array([[1], [-2], [0.5], [-4]])
    yield Case(0, all_teams([0, 1]), worth, label=OURS, printed=[-3.75])
    for player, players, n, scale in [
        (0, [0], 3, 5),
        (0, [0, 1, 2], 1, 5),
        (2, [0, 1, 2], 3, 0.005),
        (1, [0, 1, 2, 3], 1, 5000),
        (8, [1, 8, 17], 2, 5),
    ]:
        yield Case(player, all_teams(players), features(rng, 2 ** len(players), n, scale))
    worth = features(rng, 4, 2)  # a team that is worth nothing, and a step of 0 in one game only
    worth[0], worth[3, 0] = 0, worth[1, 0]
    yield Case(1, all_teams([0, 1]), worth)
    yield Case(4, all_teams([4, 9]), features(rng, 4, 1, shift=1e6))  # small steps far from 0


def model_cases(rng: Rng) -> Iterator[Case]:
    yield Case(SMALL_MODEL, HORSE, label=OURS, printed=[[-3.75, -1.25, 1]])
    for depths, d, rate, scale in [
        ([2, 0], 2, 0.3, 2**-9),
        ([3], 3, 0.1, 2**20),
    ]:
        model = random_model(rng, depths, d, rate, scale)
        yield Case(model, holed_rows(rng, model, d, scale)[:3])
    a, b, c = features(rng, 3, 1)[:, 0].tolist()
    tree, X = every_turn(rng, True)
    yield Case({"learning_rate": 0.5, "trees": [tree]}, X[-4:])
    # A tree that comes twice, a tiny leaf, and equal rows that have only a hole.
    stump = cut(0, 0.0, True, (12.34567, 1.0), (b, 2.0))
    trees = [stump, {"value": 0.0005, "cover": 3.0}, stump]
    yield Case({"learning_rate": 0.54321, "trees": trees}, np.full((2, 1), np.nan))
    twice = cut(2, 0.0, True, (a, 3.0), cut(2, 2.0, False, (b, 1.0), (c, 4.0)))
    yield Case(
        {"learning_rate": 0.2, "trees": [twice]}, np.array([[0, 5, 1, 0], [1, 1, np.nan, 1]])
    )


EXERCISES = [
    Exercise(
        "partial_dependence",
        [Part(dependence_cases, "features that interact, holes, values in any order")],
        hints=[
            "For each value, make a table that is X with one whole column replaced. Work on a "
            "copy, so that X stays as it is.",
            "That table gives a margin for each row, and you want one number from them.",
        ],
        mistakes=[
            Mistake(
                "average_row",
                "it asks about one average row",
                "The margin of the mean horse is not the mean of the horses' margins. Which "
                "comes first, predicting or averaging?",
                edit("X.copy()", "np.nanmean(X, axis=0)[None]"),
                edit("X.copy()", "X.mean(axis=0)[None]"),
            ),
            Mistake(
                "not_the_mean",
                "it gives the sum of the margins, or all of them",
                "Each value should get one number: the last column of the table in the text.",
                edit("np.mean", "np.sum"),
                edit("np.mean", ""),
            ),
            Mistake(
                "mean_probability",
                "it averages probabilities",
                "Stay with the margins. The table's results, 2 and -1, are no probabilities.",
                edit("xgb_margin(model, changed)", "1 / (1 + np.exp(-xgb_margin(model, changed)))"),
            ),
            Mistake(
                "row_overwritten",
                "it overwrites a row, not a column",
                "A feature is a column of X. Which index picks it?",
                edit("changed[:, dim]", "changed[dim]"),
            ),
            Mistake(
                "holes_kept",
                "a row with a hole in that feature keeps its hole",
                "Every row gets the value. Does a mask pass over the holes, or do you set it by "
                "arithmetic? NaN times 0 is still NaN.",
                edit("= value", "= 0 * X[:, dim] + value"),
            ),
            Mistake(
                "other_holes_filled",
                "holes in the other features are treated as zeros",
                "All else stays as it is. The model knows what to do with a hole.",
                edit("X.copy()", "np.nan_to_num(X)"),
            ),
            Mistake(
                "other_trees_left_out",
                "trees that never ask about the feature are left out",
                "They do not change the curve's shape, but they are still part of every margin.",
                edit(
                    "    changed, means =",
                    "    trees = [t for t in model['trees'] if f\"'dim': {dim},\" in str(t)]\n"
                    "    model = model | {'trees': trees}\n"
                    "    changed, means =",
                ),
            ),
        ],
    ),
    Exercise(
        "tree_guess",
        [Part(guess_cases, "unknown cuts at every depth, holes, values on a threshold")],
        hints=[
            "Use recursion. At a leaf, every row gets the leaf's value. At a cut, first get the "
            "guesses of both children, for all the rows.",
            "If the cut's feature is known, each row takes one of its two guesses. If not, every "
            "row takes the same mixture of the two.",
        ],
        mistakes=[
            Mistake(
                "halves",
                "an unknown feature sends half each way",
                "More training horses went one way than the other. Where does the table's 6/8 "
                "come from?",
                edit('tree["left"]["cover"] / tree["cover"]', "0.5"),
            ),
            Mistake(
                "covers_swapped",
                "each child gets the other's share of the cover",
                "The child that more training horses reached should count for more.",
                edit('tree["left"]["cover"]', 'tree["right"]["cover"]'),
            ),
            Mistake(
                "share_of_the_root",
                "a child's cover is divided by the root's, not by its own parent's",
                "The two shares at a cut have to add up to 1. In the table's second row, what "
                "does each of the pain's leaves count for?",
                body(
                    "def guess(node):\n"
                    "    if 'left' not in node:\n"
                    "        return np.full(len(X), node['value'])\n"
                    "    a, b, x = node['left'], node['right'], X[:, node['dim']]\n"
                    "    if node['dim'] not in known:\n"
                    "        total = a['cover'] * guess(a) + b['cover'] * guess(b)\n"
                    "        return total / tree['cover']\n"
                    "    low = np.where(np.isnan(x), node['missing_left'], x < node['thresh'])\n"
                    "    return np.where(low, guess(a), guess(b))\n"
                    "return guess(tree)"
                ),
            ),
            Mistake(
                "stops_at_unknown",
                "it stops at an unknown feature, and gives that cut's own value",
                "A cut further down may ask about a feature that is known. See the table's third "
                "row.",
                edit(
                    'to_left = tree["left"]["cover"] / tree["cover"]',
                    'return np.full(len(X), tree["value"])',
                ),
            ),
            Mistake(
                "unknown_as_missing",
                "an unknown feature follows the default direction",
                "That is for a feature known to be missing. An unknown one goes both ways.",
                edit('tree["left"]["cover"] / tree["cover"]', 'tree["missing_left"]'),
            ),
            Mistake(
                "holes_mishandled",
                "a hole in a known feature does not follow the default direction",
                "With every feature known, the guess has to be what lesson 13 predicts.",
                edit('tree["missing_left"]', "False"),
                edit('tree["missing_left"]', "True"),
                edit('tree["missing_left"]', 'tree["left"]["cover"] / tree["cover"]'),
            ),
            Mistake(
                "threshold_goes_left",
                "a value exactly on the threshold goes left",
                "These are lesson 13's trees. Which way do they send it?",
                edit("x <", "x <="),
            ),
            Mistake(
                "one_number",
                "it gives a single number where no known feature is asked about",
                "Even if all the rows get the same guess, the result has an entry for each.",
                edit('np.full(len(X), tree["value"])', 'tree["value"]'),
            ),
        ],
    ),
    Exercise(
        "shapley_share",
        [Part(share_cases, "one to four players with any numbers, several games at once")],
        hints=[
            "Go through the teams that the player is not in. For each you need its own row of "
            "worth, and the row of the same team with the player added.",
            "teams.index finds a team's row, if you hand it a sorted list. k is the number of "
            "players, and the last team has them all.",
        ],
        mistakes=[
            Mistake(
                "teams_weighted_equally",
                "every team has the same weight",
                "That is right for two players only. It is the orders that count equally, and "
                "some teams come first in more orders than others.",
                edit("weight * (", "2 / len(teams) * ("),
            ),
            Mistake(
                "not_averaged",
                "the weights do not add up to 1",
                "With two players each weight is 1/2. Check both the top and the bottom of your "
                "fraction against that.",
                edit("weight * (", "("),
                edit(" / math.factorial(k)", ""),
                edit("len(team) - 1", "len(team)"),
            ),
            Mistake(
                "teams_for_players",
                "k is not the number of players",
                "Three players make eight teams, and their numbers need not be 0, 1 and 2.",
                edit("len(teams[-1])", "len(teams)"),
                edit("len(teams[-1])", "max(teams[-1]) + 1"),
            ),
            Mistake(
                "sign_reversed",
                "the shares have the wrong sign",
                "A player who raises a team's worth by joining should get a positive share.",
                edit("share +=", "share -="),
            ),
            Mistake(
                "one_order_only",
                "it uses a single order, with the player first or last",
                "The table's two rows disagree. The Shapley value averages over every order.",
                body("return worth[teams.index([player])] - worth[0]"),
                body(
                    "return worth[-1] - worth[teams.index([p for p in teams[-1] if p != player])]"
                ),
            ),
            Mistake(
                "team_not_sorted",
                "it goes wrong when another player has a higher number",
                "How do you find a team once the player has joined it? To Python, [1, 0] and "
                "[0, 1] are different lists, and only one is in teams.",
                edit("worth_of[team | {player}]", "worth[teams.index([*sorted(team), player])]"),
                any_failure=True,
            ),
        ],
    ),
    Exercise(
        "shapley_values",
        [Part(model_cases, "several trees, holes, features asked about twice or never")],
        hints=[
            "Start from a table of zeros with the result's shape. Then three loops: over the "
            "trees, over a tree's pieces, and over a piece's players.",
            "For each piece, build worth once: an array with a row for each team. One of those "
            "rows is the piece's base value.",
        ],
        mistakes=[
            Mistake(
                "rate_not_used",
                "the learning rate is missing from some or all of the columns",
                "Add up a row of your result, and compare it with xgb_margin.",
                edit('model["learning_rate"] * ', ""),
                edit("+= worth[0]", '+= worth[0] / model["learning_rate"]'),
            ),
            Mistake(
                "base_missing",
                "the base value is left out",
                "The features share out only the way from the base value to the margin.",
                edit("shares[:, -1] += worth[0]", "pass"),
                edit("* shares", "* shares[:, :-1]"),
            ),
            Mistake(
                "base_not_from_empty_team",
                "the base value is not the guess from no features",
                "It is the worth of the empty team. The root's own value is something else.",
                edit("worth[0]", "worth[-1]"),
                edit("worth[0]", 'tree["value"] / len(leaf_pieces(tree))'),
            ),
            Mistake(
                "base_for_each_player",
                "a piece's base value is added once for each of its players",
                "Which loop does that line belong in?",
                edit("worth[0]", "worth[0] * len(players)"),
            ),
            Mistake(
                "shares_overwritten",
                "each piece overwrites the shares of the pieces before it",
                "Shares add up, over the pieces and over the trees. Are yours replaced, as by `=` "
                "or `=+`, or set back to 0 on the way?",
                edit("dim] +=", "dim] ="),
                edit("dim] +=", "dim] =", "-1] +=", "-1] ="),
            ),
            Mistake(
                "place_for_feature",
                "a share goes to the player's place in the list, not to its feature's column",
                "If a piece's only player is feature 2, which column should get its share?",
                edit("shares[:, dim]", "shares[:, players.index(dim)]"),
            ),
            Mistake(
                "whole_tree_for_piece",
                "it asks the whole tree for guesses, once for each piece",
                "A piece's game is played with that piece.",
                edit("tree_guess(piece", "tree_guess(tree"),
            ),
        ],
    ),
]
