"""Lesson 4, as students might write it."""

import itertools
import statistics
from collections import deque

import numpy as np
import pandas as pd

from boostlab.answers.regression_trees import best_split, build_tree, predict_tree, split_sse
from boostlab.authoring.samples import right, wrong

HARMLESS = {
    "any of several tied splits is right": [
        "is_best = saved >= saved.max() - 0 * (deviations @ deviations)",
    ],
    "no training point lies on a midpoint": ["left = X[:, dim] < thresh"],
    "the exercise promises an array": ["without y = np.asarray(y)"],
}


def sides(column, y, thresh):
    return y[column <= thresh], y[column > thresh]


@right("split_sse")
def size_times_variance(column, y, thresh):
    return sum(len(side) * np.var(side) for side in sides(column, y, thresh))


@right("split_sse")
def in_plain_python(column, y, thresh):
    groups = {True: [], False: []}
    for value, target in zip(column, y, strict=True):
        groups[value <= thresh].append(target)
    return sum((t - sum(group) / len(group)) ** 2 for group in groups.values() for t in group)


@right("split_sse")
def by_groupby(column, y, thresh):
    return ((y - pd.Series(y).groupby(column > thresh).transform("mean")) ** 2).sum()


@right("split_sse")
def by_sums_of_squares(x, targets, cut):
    print("cutting at", cut)
    return targets @ targets - sum(s.sum() ** 2 / s.size for s in sides(x, targets, cut))


@wrong("split_sse", "threshold_goes_right")
def strictly_below(column, y, thresh):
    return sum(len(side) * side.var() for side in (y[column < thresh], y[column >= thresh]))


@wrong("split_sse", "threshold_on_both_sides")
def equality_twice(column, y, thresh):
    return sum(len(side) * side.var() for side in (y[column <= thresh], y[column >= thresh]))


@wrong("split_sse", "cuts_the_targets")
def parted_by_y(column, y, thresh):
    return sum(((side - side.mean()) ** 2).sum() for side in sides(y, y, thresh))


@wrong("split_sse", "left_mean_for_both")
def line_copied(column, y, thresh):
    low, high = sides(column, y, thresh)
    return sum((low - low.mean()) ** 2) + sum((high - low.mean()) ** 2)


@wrong("split_sse", "variances_added")
def two_variances(column, y, thresh):
    return sum(map(np.var, sides(column, y, thresh)))


@wrong("split_sse", "mean_not_sum")
def weighted_variance(column, y, thresh):
    return sum(len(side) / len(y) * side.var() for side in sides(column, y, thresh))


@wrong("split_sse", "one_mean_for_both")
def no_cut(column, y, thresh):
    return len(y) * y.var()


@wrong("split_sse", "misses_not_squared")
def absolute_misses(column, y, thresh):
    return sum(sum(abs(side - side.mean())) for side in sides(column, y, thresh))


@wrong("split_sse", "sum_squared")
def bracket_misplaced(column, y, thresh):
    return sum(np.sum(side - side.mean()) ** 2 for side in sides(column, y, thresh))


@wrong("split_sse", "one_side_only")
def left_side_alone(column, y, thresh):
    return sum(column <= thresh) * y[column <= thresh].var()


@wrong("split_sse", "column_for_targets")
def spread_of_x(column, y, thresh):
    return size_times_variance(column, column, thresh)


@wrong("split_sse", "column_taken_as_sorted")
def assumes_sorted(column, y, thresh):
    return sum(len(side) * side.var() for side in np.split(y, [sum(column <= thresh)]))


@wrong("split_sse", "sample_variance")
def sample_variance(column, y, thresh):
    return sum(len(side) * side.var(ddof=1) for side in sides(column, y, thresh))


@wrong("split_sse", "wrong_centre")
def around_the_median(column, y, thresh):
    return sum(((s - np.median(s)) ** 2).sum() for s in sides(column, y, thresh))


@wrong("split_sse", "sides_reweighted")
def by_shares(column, y, thresh):
    return sum(len(s) ** 2 * s.var() for s in sides(column, y, thresh)) / len(y)


def midpoints(values):
    return [(a + b) / 2 for a, b in itertools.pairwise(values)]


def gaps(column):
    return midpoints(sorted(set(column)))


def splits(X, y, cuts=gaps, score=split_sse):
    return [(dim, t, score(X[:, dim], y, t)) for dim in range(X.shape[1]) for t in cuts(X[:, dim])]


def lowest(candidates):
    return min(candidates, key=lambda split: split[2], default=None)


@right("best_split")
def plain_loops(X, y):
    return lowest(splits(X, y, score=in_plain_python))


@right("best_split")
def last_of_ties(X, y):
    return lowest(splits(X, y, score=size_times_variance)[::-1])


def by_position(X, y, distinct_only):
    for dim, column in enumerate(X.T):
        x, targets = np.array(sorted(zip(column, y, strict=True))).T
        sums = np.cumsum(targets)
        for k in range(1, len(y)):
            if x[k - 1] < x[k] or not distinct_only:
                explained = sums[k - 1] ** 2 / k + (sums[-1] - sums[k - 1]) ** 2 / (len(y) - k)
                yield [dim, (x[k - 1] + x[k]) / 2, y @ y - explained]


@right("best_split")
def cumulative_sums(X, y):
    return lowest(by_position(X, y, distinct_only=True))


@right("best_split")
def from_a_table(X, y):
    table = pd.DataFrame(splits(X, y), columns=["dim", "thresh", "sse"])
    return None if table.empty else table.loc[table.sse.idxmin()]


@right("best_split")
def first_of_ties(X, y):
    return lowest(splits(X, y))


@wrong("best_split", "gives_up_on_equal_targets")
def leaves_pure_nodes_alone(X, y):
    return lowest(splits(X, y)) if len(set(y)) > 1 else None


@wrong("best_split", "threshold_at_a_value")
def at_the_values(X, y):
    return lowest(splits(X, y, np.unique))


@wrong("best_split", "half_the_gap")
def minus_for_plus(X, y):
    return lowest(splits(X, y, lambda column: np.diff(sorted(set(column))) / 2))


@wrong("best_split", "gives_up_at_constant_feature")
def none_inside_the_loop(X, y):
    return lowest(splits(X, y)) if np.ptp(X, axis=0).all() else None


@wrong("best_split", "sides_not_weighted")
def by_variances(X, y):
    return lowest(splits(X, y, score=two_variances))


@wrong("best_split", "returns_mean_error")
def by_mse(X, y):
    return lowest(splits(X, y, score=weighted_variance))


@wrong("best_split", "returns_gain")
def by_gain(X, y):
    gains = [(dim, t, np.sum((y - y.mean()) ** 2) - sse) for dim, t, sse in splits(X, y)]
    return max(gains, key=lambda split: split[2], default=None)


@wrong("best_split", "neighbours_not_sorted")
def in_row_order(X, y):
    return lowest(splits(X, y, midpoints))


@wrong("best_split", "gap_skipped")
def one_gap_short(X, y):
    return lowest(splits(X, y, lambda column: gaps(column)[:-1]))


@wrong("best_split", "cuts_between_equal_values")
def sorted_with_repeats(X, y):
    return lowest(splits(X, y, lambda column: midpoints(sorted(column))))


@wrong("best_split", "cuts_between_equal_values")
def at_every_position(X, y):
    return lowest(by_position(X, y, distinct_only=False))


@wrong("best_split", "last_feature_only")
def reset_for_each_feature(X, y):
    return lowest(split for split in splits(X, y) if split[0] == X.shape[1] - 1)


@wrong("best_split", "first_feature_only")
def one_column(X, y):
    return lowest(splits(X[:, :1], y))


@wrong("best_split", "none_not_returned")
def minimum_of_nothing(X, y):
    return min(splits(X, y), key=lambda split: split[2])


@wrong("best_split", "none_not_returned")
def tuple_of_nones(X, y):
    return lowest(splits(X, y)) or (None, None, np.inf)


@wrong("best_split", "demands_improvement")
def starts_from_the_parent(X, y):
    return lowest(split for split in splits(X, y) if split[2] < len(y) * y.var() - 1e-12)


@wrong("best_split", "fixed_best_so_far")
def finite_starting_error(X, y):
    return lowest(split for split in splits(X, y) if split[2] < 1e6) or (0, 0, 1e6)


@wrong("best_split", "fixed_best_so_far")
def under_a_billion(X, y):
    return lowest(split for split in splits(X, y) if split[2] < 1e9)


@wrong("best_split", "keeps_the_worst")
def highest_sse(X, y):
    return max(splits(X, y), key=lambda split: split[2], default=None)


@wrong("best_split", "last_split_tried")
def bar_never_lowered(X, y):
    return [None, *splits(X, y)][-1]


@wrong("best_split", "grid_thresholds")
def on_the_grid(X, y):
    return lowest(splits(X, y, lambda column: np.linspace(min(column), max(column), 11)[1:-1]))


@wrong("best_split", "midpoint_arithmetic")
def floored_midpoints(X, y):
    return lowest(splits(X, y, lambda x: (np.unique(x)[1:] + np.unique(x)[:-1]) // 2))


@wrong("best_split", "smallest_side")
def two_a_side(X, y):
    return lowest(s for s in splits(X, y) if 1 < sum(X[:, s[0]] <= s[1]) < len(y) - 1)


@wrong("best_split", "last_feature_skipped")
def all_but_one_column(X, y):
    return lowest(splits(X[:, :-1] if X.shape[1] > 1 else X, y))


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


@wrong("split_sse", "sample_variance")
def unbiased_variances(column, y, thresh):
    sides = y[column <= thresh], y[column > thresh]
    return sum(len(s) * s.var(ddof=1) for s in sides if len(s) > 1)


@wrong("split_sse", "root_taken")
def distance_from_the_means(column, y, thresh):
    sides = y[column <= thresh], y[column > thresh]
    return np.linalg.norm(np.concatenate([s - s.mean() for s in sides]))


@wrong("split_sse", "square_misplaced")
def only_the_mean_squared(column, y, thresh):
    return sum(sum(s - np.mean(s) ** 2) for s in (y[column <= thresh], y[column > thresh]))


@wrong("split_sse", "wrong_count")
def variances_times_all_points(column, y, thresh):
    return len(y) * (np.var(y[column <= thresh]) + np.var(y[column > thresh]))


@wrong("predict_tree", "root_feature_reused")
def one_column_throughout(tree, X):
    def walk(node, x):
        if "value" in node:
            return node["value"]
        return walk(node["left" if x <= node["thresh"] else "right"], x)

    return [walk(tree, x) for x in X[:, tree.get("dim", 0)]]


@wrong("split_sse", "lone_point_is_nan")
def undoing_pandas_divisor(column, y, thresh):
    return sum((len(side) - 1) * pd.Series(side).var() for side in sides(column, y, thresh))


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
