"""Cuts on sorted categories, and leaf-wise growth."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from boostlab.answers.categories import category_cut
from boostlab.answers.xgboost import xgb_gain
from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, body, edit
from boostlab.authoring.inputs import features
from boostlab.student.checks.views.categories import cut_by_groups


def has_no_ties(G: np.ndarray, H: np.ndarray, lam: float, smooth: float) -> bool:
    keys = G / (H + smooth)
    G_left, H_left = (np.cumsum(totals[np.argsort(keys)])[:-1] for totals in (G, H))
    gains = xgb_gain(G_left, H_left, G.sum() - G_left, H.sum() - H_left, lam, 0)
    return all(np.all(np.diff(np.sort(v)) > 1e-4 * np.abs(v).max()) for v in (keys, gains))


def cut_case(rng: Rng, k: int, lam: float, smooth: float, scale: float = 5) -> Case:
    """From five categories on, the order matters: sorting with another smooth finds another cut."""
    rivals = (0, 1e9, smooth + lam) if smooth else (lam, 1, 1e9)
    while True:
        G = features(rng, k, 1, scale)[:, 0]
        H = np.round(scale * rng.choice([0.02, 0.05, 0.1, 0.3, 0.8, 2, 5], k), 6)
        sides, gain = category_cut(G, H, lam, smooth)
        others = [category_cut(G, H, lam, other)[1] for other in rivals]
        is_telling = k < 5 or (1 < sides.sum() < k - 1 and not np.isclose(others, gain).any())
        is_late = k < 8 or sides.sum() > k / 2
        if is_telling and is_late and has_no_ties(G, H, lam, smooth):
            return Case(G, H, lam, smooth)


def cut_cases(rng: Rng) -> Iterator[Case]:
    printed = {"gain": 10, "'is on category 0's side'": [True, False, True, False]}
    G = np.array([3.0, -3, 2, -2])
    yield Case(G, np.full(4, 2.0), 1.0, 0.0, label="the four jobs", printed=printed)
    yield cut_case(rng, 2, 1.0, 1.0)
    yield cut_case(rng, 3, 2.0, 0.0)
    a = float(rng.integers(5, 9))  # twin categories, a G of 0, and equal Gs that have to part
    yield Case(np.array([a, -3, a, 0, -3]), np.array([0.5, 2, 60, 3, 2]), 1.0, 0.25)
    yield cut_case(rng, 5, 2.0, 0.0)
    yield cut_case(rng, 6, 3.0, 1.0)
    yield cut_case(rng, 6, 0.00025, 0.00045, scale=0.001)
    yield cut_case(rng, 8, 1000.0, 1500.0, scale=5000)
    for sign in (-1, 1):  # one light category against the rest, at each end of the order
        G, H = rng.permutation([[0.1, 2], [4, 0.5], [-0.2, 3], [0.4, 1]]).T
        yield Case(sign * G, H, float(rng.integers(1, 4)), 0.5)
    # Categories so alike that no cut pays.
    for lam, ratios in [(2.0, [4, 4.02, 3.97]), (5.0, [400.00002, 400.00003, 400.00001])]:
        H = np.sort(rng.choice(np.arange(2.0, 9), 3, replace=False))
        yield Case(np.round(H * ratios, 5), H, lam, 0.0)


def with_gains(shape: Any, scale: float = 1) -> dict[str, Any]:
    """`shape` is None for a leaf, a gain for a cut above two leaves, or (gain, left, right)."""
    if shape is None:
        return {}
    gain, left, right = shape if isinstance(shape, tuple) else (shape, None, None)
    below = {"left": with_gains(left, scale), "right": with_gains(right, scale)}
    return {"gain": round(float(gain * scale), 9), **below}


def leafwise_cases(rng: Rng) -> Iterator[Case]:
    yield Case(
        with_gains((10, (2, 8, None), (6, 5, 1))), 4, label="the made-up tree", printed=[10, 6, 5]
    )
    for scale, num_leaves in [(1, 6), (1e-5, 7)]:
        a, b, c, d, e, f, g = np.sort(rng.choice(np.arange(1, 99), 7, replace=False))
        sides = (c, a, (g, None, b)), (d, None, e)
        yield Case(with_gains((f, *sides[:: -1 if scale < 1 else 1]), scale), num_leaves)
    # Many cuts on offer at once: first the newest is the best, and then the oldest.
    yield Case(with_gains((5, d / 100 + 3, (6, 1, (7, 2, (8, 0.5, 9)))), 1000), 9)
    a, b, c = np.sort(rng.choice(np.arange(1, 99), 3, replace=False))
    yield Case(with_gains((a, b, c)), 2)
    yield Case(with_gains((a, b, c)), 3)
    yield Case(with_gains((c, (b, a, None), None)), 9)
    yield Case(with_gains((c, (a, b, b), None)), 5)
    yield Case(
        {"gain": 3.0, "left": with_gains(a) | {"left": {"value": 1.0}}, "right": with_gains(a)}, 4
    )
    yield Case(with_gains(a), 1, loose=True)
    yield Case({}, 3, loose=True)


EXERCISES = [
    Exercise(
        "category_cut",
        [Part(cut_cases, "categories of very unequal size, cuts at each end, negative gains")],
        fields=["goes_left", "gain"],
        view=cut_by_groups,
        hints=[
            "np.argsort gives the categories' codes in sorted order. With G and H in that order, "
            "this is lesson 12's search over the bins of a histogram.",
            "Running sums give the left totals of every cut. The last running sum is no cut, "
            "since it leaves nothing on the right.",
            "The best cut is a place in the sorted list, but goes_left goes by code. Start from "
            "all False, and switch on the codes that stand up to that place.",
        ],
        mistakes=[
            Mistake(
                "not_sorted",
                "it cuts the categories in the order of their codes",
                "That is the first of the two easy ways. Are G and H both read in sorted order?",
                edit("np.argsort(G / (H + smooth))", "np.arange(len(G))"),
            ),
            Mistake(
                "sorted_by_total",
                "it sorts by G alone",
                "A large category can have a large G and still want only a small value.",
                edit("G / (H + smooth)", "G"),
            ),
            Mistake(
                "smooth_not_used",
                "the sorting does not use smooth",
                "There are two settings: one is for the order, and the other for the gain.",
                edit("(H + smooth)", "H"),
                edit("H + smooth", "H + lam"),
            ),
            Mistake(
                "smooth_in_gain",
                "smooth has got into the gain",
                "It only decides the order. The gain takes the true totals, and lam.",
                edit("lam, 0", "smooth, 0"),
                edit("    G_left, H_left =", "    H = H + smooth\n    G_left, H_left ="),
            ),
            Mistake(
                "sides_in_sorted_order",
                "goes_left is in the sorted order, not in that of the codes",
                "Entry 0 should speak of category 0, wherever the sorting put it.",
                edit("np.isin(np.arange(len(G)), order[: last + 1])", "np.arange(len(G)) <= last"),
                edit("np.isin(np.arange(len(G)), order[: last + 1])", "order <= last"),
            ),
            Mistake(
                "one_category_short",
                "the gain is right, but the last category of the left side is put on the right",
                "The first cut already has one category on its left. Does your slice, range or "
                "comparison stop one short?",
                edit("last + 1", "last"),
            ),
            Mistake(
                "negative_gain_lost",
                "it goes wrong when every cut has a negative gain",
                "The best cut is wanted even then. Can a 0 beat it in your search? That might be "
                "a best so far that starts at 0, or a 'cut' after the last category.",
                edit("G[order])[:-1]", "G[order])", "H[order])[:-1]", "H[order])"),
                any_failure=True,
            ),
        ],
    ),
    Exercise(
        "leafwise_gains",
        [Part(leafwise_cases, "good cuts under poor ones, equal gains, trees that run out")],
        hints=[
            "Keep a list like the table's middle column: the cuts that are on offer. At first it "
            "holds at most the root.",
            "In each turn take the best one off the list, note its gain, and put on those of its "
            "children that are cuts. How many turns give num_leaves leaves?",
        ],
        mistakes=[
            Mistake(
                "one_cut_too_many",
                "it makes num_leaves cuts",
                "A tree with no cuts already has one leaf.",
                edit("< num_leaves", "<= num_leaves"),
            ),
            Mistake(
                "all_gains_sorted",
                "it takes the highest gains of the whole tree",
                "A cut cannot be made before the cut above it. When does the 8 come on offer?",
                body(
                    "nodes = [tree]\n"
                    "for node in nodes:\n"
                    "    nodes += [node[side] for side in ('left', 'right') if side in node]\n"
                    "gains = [node['gain'] for node in nodes if 'left' in node]\n"
                    "return sorted(gains, reverse=True)[: num_leaves - 1]"
                ),
            ),
            Mistake(
                "level_wise",
                "it takes the cuts level by level",
                "It should take the best cut on offer, not the one that has waited longest.",
                edit('max(on_offer, key=lambda node: node["gain"])', "on_offer[0]"),
            ),
            Mistake(
                "lowest_first",
                "it takes the lowest gain on offer",
                "The best cut has the highest gain. Which end do you take? min, sorting and heapq "
                "all start from the smallest.",
                edit("max(", "min("),
            ),
            Mistake(
                "one_branch_only",
                "it follows one branch down, and forgets the cuts that it passed over",
                "In the table, the 2 loses twice and is still taken in the end.",
                edit("leaves.remove(best)", "leaves = [{}] * (len(leaves) - 1)"),
            ),
            Mistake(
                "nodes_compared",
                "it goes wrong when two gains are equal",
                "Do you sort or compare pairs such as (gain, node)? On a tie, Python goes on to "
                "compare the dicts, and cannot. Does your choice rest on the gain alone?",
                edit(
                    'max(on_offer, key=lambda node: node["gain"])',
                    'max((node["gain"], node) for node in on_offer)[1]',
                ),
                any_failure=True,
            ),
        ],
    ),
]
