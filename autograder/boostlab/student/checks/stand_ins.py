"""Putting other functions in the place of a notebook's own, for a while."""

import contextlib
import inspect
from collections.abc import Callable, Iterator, Mapping
from types import FunctionType
from typing import Any

_MISSING = object()


@contextlib.contextmanager
def standing_in(versions: Mapping[str, Any], namespace: dict[str, Any]) -> Iterator[set[str]]:
    """Let these functions stand in for the notebook's. Yield the names of those that get called."""
    called: set[str] = set()

    def replace(name: str, undo: contextlib.ExitStack) -> None:
        own = namespace.get(name, _MISSING)
        adapted = _called_like(own, versions[name])

        def version(*arguments: Any, **options: Any) -> Any:
            called.add(name)
            return adapted(*arguments, **options)

        def forward(*arguments: Any, _version: Any = version, **options: Any) -> Any:
            return _version(*arguments, **options)

        def change(function: FunctionType, part: str, value: Any) -> None:
            undo.callback(setattr, function, part, getattr(function, part))
            setattr(function, part, value)

        if own is _MISSING:
            undo.callback(namespace.pop, name, None)
            namespace[name] = forward
        elif inspect.isfunction(own) and own.__name__ in (name, "<lambda>") and not own.__closure__:
            for part in ("__code__", "__kwdefaults__"):  # in place, whatever else holds it
                change(own, part, getattr(forward, part))
        else:
            undo.callback(namespace.update, {name: own})
            namespace[name] = forward
            for user in filter(inspect.isfunction, list(namespace.values())):
                defaults = user.__defaults__ or ()
                if callable(own) and any(each is own for each in defaults):
                    swapped = tuple(forward if each is own else each for each in defaults)
                    change(user, "__defaults__", swapped)

    with contextlib.ExitStack() as undo:
        for name in versions:
            replace(name, undo)
        yield called


def _called_like(own: Any, version: Callable[..., Any]) -> Callable[..., Any]:
    """A student may rename their function's parameters or add some, and then call it by those."""
    try:
        theirs, ours = inspect.signature(own), inspect.signature(version)
    except (TypeError, ValueError):
        return version

    def adapted(*arguments: Any, **options: Any) -> Any:
        try:
            ours.bind(*arguments, **options)
        except TypeError:
            bound = theirs.bind(*arguments, **options)
            bound.apply_defaults()
            return version(*bound.args[: len(ours.parameters)])
        return version(*arguments, **options)

    return adapted
