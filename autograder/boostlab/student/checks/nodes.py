"""What later code takes for granted about stumps and trees, wherever they stand in a result."""

from typing import Any

from boostlab.student.checks.views import Unreadable


def require_usable_nodes(result: Any) -> None:
    if isinstance(result, dict):
        for key in ("right", "left") if "value" in result else ():
            if result.get(key) is not None:
                raise Unreadable(f"One of its dicts has both 'value' and {key!r}.", "leaf_and_node")
        if isinstance(result.get("dim"), float):
            raise Unreadable(f"One of its dicts has {result['dim']!r} as 'dim'.", "dim_not_whole")
        result = list(result.values())
    if isinstance(result, list):
        for item in result:
            if type(item) in (list, dict):
                require_usable_nodes(item)
