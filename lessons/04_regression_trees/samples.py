"""Lesson 4, as students might write it."""

import statistics
from collections import deque

import numpy as np
import pandas as pd

from boostlab.answers.regression_trees import best_split, build_tree, predict_tree
from boostlab.authoring.samples import right, wrong

from .samples_splits import (
    cumulative_sums,
    in_plain_python,
    leaves_pure_nodes_alone,
    lowest,
    splits,
)

HARMLESS = {
    "any of several tied splits is right": [
        "is_best = saved >= saved.max() - 0 * (deviations @ deviations)",
    ],
    "no training point lies on a midpoint": ["left = X[:, dim] < thresh"],
    "the exercise promises an array": ["without y = np.asarray(y)"],
}


def grow(X, y, depth, search=best_split, leaf=np.mean, names=("left", "right"), step=1):
    if depth == 0 or (split := search(X, y)) is None:
        return {"value": leaf(y)}
    low = X[:, split[0]] <= split[1]
    branches = [grow(X[s], y[s], depth - step, search, leaf, names, step) for s in (low, ~low)]
    return {"dim": split[0], "thresh": split[1], **dict(zip(names, branches, strict=True))}


@right("build_tree")
def leaves_with_empty_children(X, y, max_depth):
    split = best_split(X, y) if max_depth else None
    if split is None:
        return {"value": np.mean(y), "left": None, "right": None}
    low = X[:, split[0]] <= split[1]
    left, right = (leaves_with_empty_children(X[at], y[at], max_depth - 1) for at in (low, ~low))
    return {"dim": split[0], "thresh": split[1], "left": left, "right": right}


@right("build_tree")
def slow_and_last_of_ties(X, y, max_depth):
    return grow(X, y, max_depth, lambda X, y: lowest(splits(X, y, score=in_plain_python)[::-1]))


@right("build_tree")
def stops_at_pure_nodes(X, y, max_depth):
    return grow(X, y, max_depth, leaves_pure_nodes_alone, statistics.fmean)


@right("build_tree")
def with_a_queue(X, y, max_depth):
    root = {}
    queue = deque([(root, np.arange(len(y)), 0)])
    while queue:
        node, rows, depth = queue.popleft()
        node.update(size=len(rows))
        if depth < max_depth and (split := cumulative_sums(X[rows], y[rows])):
            node.update(dim=split[0], thresh=split[1], left={}, right={})
            low = X[rows, split[0]] < split[1]
            queue += [(node["left"], rows[low], depth + 1), (node["right"], rows[~low], depth + 1)]
        else:
            node.update(value=y[rows].mean())
    return root


@right("build_tree")
def counting_up(X, y, max_depth, depth=0):
    split = best_split(X, y)
    if not split or depth >= max_depth:
        return {"value": sum(y) / len(y)}
    node = dict(zip(["dim", "thresh", "sse"], split, strict=True))
    for name, sign in [("right", 1), ("left", -1)]:
        rows = [i for i, row in enumerate(X) if sign * (row[split[0]] - split[1]) > 0]
        node[name] = counting_up(X[rows], y[rows], max_depth, depth + 1)
    return node


@wrong("build_tree", "one_level_too_deep")
def one_more(X, y, max_depth):
    return counting_up(X, y, max_depth, -1)


@wrong("build_tree", "one_level_too_shallow")
def root_counts_as_a_level(X, y, max_depth):
    return counting_up(X, y, max_depth, 1)


@wrong("build_tree", "depth_never_falls")
def same_depth_passed_on(X, y, max_depth):
    return grow(X, y, max_depth, step=0)


@wrong("build_tree", "none_not_handled")
def unpacks_at_once(X, y, max_depth):
    return grow(X, y, max_depth, lambda X, y: [*best_split(X, y)])


@wrong("build_tree", "none_not_handled")
def guards_equal_targets_only(X, y, max_depth):
    return grow(X, y, max_depth, lambda X, y: [*best_split(X, y)] if np.ptp(y) else None)


@wrong("build_tree", "shared_depth_counter")
def one_budget(X, y, max_depth):
    asked = []

    def search(X, y):
        split = best_split(X, y) if len(asked) < max_depth else None
        asked.extend([split] if split else [])
        return split

    return grow(X, y, 99, search)


@wrong("build_tree", "branches_get_all_rows")
def never_parts_the_rows(X, y, max_depth):
    if max_depth == 0 or (split := best_split(X, y)) is None:
        return {"value": y.mean()}
    branch = never_parts_the_rows(X, y, max_depth - 1)
    return {"dim": split[0], "thresh": split[1], "left": branch, "right": branch}


@wrong("build_tree", "children_swapped")
def mirrored(X, y, max_depth):
    return grow(X, y, max_depth, names=("right", "left"))


@wrong("build_tree", "leaf_is_median")
def median_leaves(X, y, max_depth):
    return grow(X, y, max_depth, leaf=statistics.median)


@wrong("build_tree", "leaf_is_sum")
def summed_leaves(X, y, max_depth):
    return grow(X, y, max_depth, leaf=sum)


@wrong("build_tree", "threshold_at_a_value")
def cuts_at_data_values(X, y, max_depth):
    return grow(X, y, max_depth, lambda X, y: lowest(splits(X, y, lambda c: np.unique(c)[:-1])))


@wrong("build_tree")
def never_deeper_than_five(X, y, max_depth):
    return build_tree(X, y, min(max_depth, 5))


@wrong("build_tree")
def bare_numbers_as_leaves(X, y, max_depth):
    tree = build_tree(X, y, max_depth)
    return tree | {side: y.mean() for side in ("left", "right") if side in tree}


@wrong("build_tree", "stops_at_depth_one")
def leaf_at_one(X, y, max_depth):
    return counting_up(X, y, max_depth - 1 if max_depth else 99)


@wrong("build_tree", "stops_without_gain")
def only_if_it_pays(X, y, max_depth):
    def paying(X, y):
        split = best_split(X, y)
        return split if split and split[2] < len(y) * np.var(y) - 1e-7 else None

    return grow(X, y, max_depth, paying)


@wrong("build_tree", "stops_at_small_nodes")
def needs_three_points(X, y, max_depth):
    return grow(X, y, max_depth, lambda X, y: best_split(X, y) if len(y) > 2 else None)


@wrong("build_tree", "leaf_not_mean_target")
def first_target(X, y, max_depth):
    return grow(X, y, max_depth, best_split, lambda targets: targets[0])


@wrong("build_tree", "both_branches_one_side")
def left_twice(X, y, max_depth):
    tree = build_tree(X, y, max_depth)
    return tree | {"right": tree["left"]} if "left" in tree else tree


@wrong("build_tree", "feature_zero_is_no_split")
def falsy_dim(X, y, max_depth):
    return grow(X, y, max_depth, lambda X, y: (s := best_split(X, y)) and (s if s[0] else None))


@wrong("build_tree", "leaf_and_node")
def mean_on_every_node(X, y, max_depth):
    return {"value": y.mean()} | build_tree(X, y, max_depth)


@wrong("build_tree", "rows_parted_wrongly")
def parted_by_target(X, y, max_depth):
    split = best_split(X, y) if max_depth else None
    if not split:
        return {"value": y.mean()}
    low = y <= split[1]
    left, right = (parted_by_target(X[s], y[s], max_depth - 1) for s in (low, ~low))
    return {"dim": split[0], "thresh": split[1], "left": left, "right": right}


@wrong("build_tree", "perfect_split_dropped")
def nothing_left_to_do(X, y, max_depth):
    return grow(X, y, max_depth, lambda X, y: (s := best_split(X, y)) and (s if s[2] else None))


def descend(node, row, goes_left=lambda value, thresh: value <= thresh):
    while "value" not in node:
        node = node["left"] if goes_left(row[node["dim"]], node["thresh"]) else node["right"]
    return node["value"]


@right("predict_tree")
def row_by_row(tree, X):
    return [descend(tree, row) for row in X]


@right("predict_tree")
def both_branches_for_all(tree, X):
    if "left" not in tree:
        return np.zeros(len(X)) + tree["value"]
    high, low = (both_branches_for_all(tree[side], X) for side in ("right", "left"))
    return np.where(X[:, tree["dim"]] > tree["thresh"], high, low)


@right("predict_tree")
def with_a_stack(tree, X):
    found, stack = np.zeros_like(X[:, 0]), [(tree, np.arange(len(X)))]
    while stack:
        node, rows = stack.pop()
        if len(node) == 1:
            found[rows] = node["value"]
        else:
            low = X[rows, node["dim"]] <= node["thresh"]
            stack += [(node["left"], rows[low]), (node["right"], rows[~low])]
    return found


@right("predict_tree")
def by_apply(tree, X):
    return pd.DataFrame(X).apply(lambda row: descend(tree, row), axis=1)


@wrong("predict_tree", "on_threshold_goes_right")
def strictly_less(tree, X):
    return [descend(tree, row, np.less) for row in X]


@wrong("predict_tree", "branches_swapped")
def high_goes_left(tree, X):
    return [descend(tree, row, np.greater) for row in X]


@wrong("predict_tree", "integer_output")
def filled_into_integers(tree, X):
    found = np.array([0] * len(X))
    found[:] = row_by_row(tree, X)
    return found


@wrong("predict_tree", "root_leaf_fails")
def one_number_for_a_leaf(tree, X):
    return tree["value"] if "value" in tree else predict_tree(tree, X)


@wrong("predict_tree", "fixed_number_of_steps")
def as_a_stump(tree, X):
    low = X[:, tree["dim"]] <= tree["thresh"]
    return np.where(low, tree["left"]["value"], tree["right"]["value"])


@wrong("predict_tree", "dim_ignored")
def first_column(tree, X):
    return [descend(tree, [row[0]] * len(row)) for row in X]


@wrong("predict_tree", "rows_reordered")
def concatenated(tree, X):
    if "value" in tree:
        return [tree["value"]] * len(X)
    low = X[:, tree["dim"]] <= tree["thresh"]
    return concatenated(tree["left"], X[low]) + concatenated(tree["right"], X[~low])


@wrong("predict_tree", "root_threshold_reused")
def tree_for_node(tree, X):
    return [descend(tree, row, lambda value, _: value <= tree["thresh"]) for row in X]


@wrong("predict_tree", "never_back_to_root")
def never_returns_to_the_root(tree, X):
    return [descend(tree, X[0])] * len(X)


@wrong("predict_tree", "one_branch_only")
def always_left(tree, X):
    return predict_tree(tree, X - np.inf)


@wrong("predict_tree", "root_feature_reused")
def one_column_throughout(tree, X):
    def walk(node, x):
        if "value" in node:
            return node["value"]
        return walk(node["left" if x <= node["thresh"] else "right"], x)

    return [walk(tree, x) for x in X[:, tree.get("dim", 0)]]


@wrong("build_tree", "stops_when_targets_close")
def with_an_epsilon(X, y, max_depth):
    return grow(X, y, max_depth, lambda X, y: best_split(X, y) if np.std(y) > 0.01 else None)


@wrong("build_tree", "feature_used_once")
def as_in_id3(X, y, max_depth):
    if max_depth == 0 or (split := best_split(X, y)) is None:
        return {"value": y.mean()}
    low, rest = X[:, split[0]] <= split[1], X.copy()
    rest[:, split[0]] = 0
    left, right = (as_in_id3(rest[side], y[side], max_depth - 1) for side in (low, ~low))
    return {"dim": split[0], "thresh": split[1], "left": left, "right": right}
