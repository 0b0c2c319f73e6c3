"""Views of trees. A tree is judged by the values that it gives, not by its nodes."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from boostlab.student.checks.views import Unreadable, require_keys, require_list

ON_ROWS = "the training predictions"


def tree_values(tree: Any, inputs: dict[str, Any]) -> dict[str, Any]:
    """View a tree by its values on the rows of `X`. Tied trees may differ anywhere else."""
    return {ON_ROWS: values_at(tree, inputs["X"])}


def tree_values_and_cuts(tree: Any, inputs: dict[str, Any]) -> dict[str, Any]:
    """With one feature, also look just either side of each midpoint, where the cuts belong."""
    X = inputs["X"]
    if X.shape[1] > 1:
        return tree_values(tree, inputs)
    beside = _beside_midpoints(tuple(X[:, 0].tolist()))
    values = values_at(tree, np.append(X, [point for _, point in beside])[:, None])
    named = zip((name for name, _ in beside), values[len(X) :], strict=True)
    return {ON_ROWS: values[: len(X)], **dict(named)}


@functools.lru_cache(maxsize=256)
def _beside_midpoints(column: tuple[float, ...]) -> list[tuple[str, float]]:
    gaps = itertools.pairwise(sorted(set(column)))
    points = [low + (high - low) * share for low, high in gaps for share in (0.49, 0.51)]
    return [(f"the prediction at {point:.8g}", point) for point in points]


def each_trees_values(trees: Any, inputs: dict[str, Any]) -> list[dict[str, Any]]:
    require_list(trees, "trees")
    if any(isinstance(tree, list) for tree in trees):
        raise Unreadable("Each item of the list should be just a tree, which is a dict.")
    return [tree_values(tree, inputs) for tree in trees]


def model_by_values(model: Any, inputs: dict[str, Any]) -> dict[str, Any]:
    """View a dict whose `trees` is a list of trees."""
    require_keys(model, ["trees"], "The model")
    return model | {"trees": each_trees_values(model["trees"], inputs)}


def step_by_values(step: dict[str, Any], inputs: dict[str, Any]) -> dict[str, Any]:
    """View a tuple with a field called "the tree"."""
    return step | {"the tree": tree_values(step["the tree"], inputs)}


def values_at(tree: Any, points: np.ndarray) -> list[float]:
    columns, values = points.T.tolist(), [math.nan] * len(points)

    def fill(node: Any, rows: Sequence[int]) -> None:
        """Branches that no row reaches are visited too, as their form has to be right."""
        if not isinstance(node, dict):
            raise Unreadable("A tree, and each of its branches, should be a dict.")
        if node.get("left") is None and node.get("right") is None:
            value = _number(node, "value", "A leaf")
            for row in rows:
                values[row] = value
            return
        require_keys(node, ("dim", "thresh", "left", "right"), "A node that splits")
        if node["dim"] not in range(len(columns)):
            raise Unreadable("A node's 'dim' should be the number of one of X's columns.")
        column, thresh = columns[int(node["dim"])], _number(node, "thresh", "A node")
        sides: tuple[list[int], list[int]] = [], []
        for row in rows:
            sides[column[row] > thresh].append(row)
        fill(node["left"], sides[0])
        fill(node["right"], sides[1])

    fill(tree, range(len(points)))
    return values


def _number(node: dict[str, Any], key: str, what: str) -> float:
    if not isinstance(node.get(key), (int, float)):
        require_keys(node, [key], what)
        raise Unreadable(f"{what}'s {key!r} should be one number.")
    return float(node[key])
