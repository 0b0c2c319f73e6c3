"""What a notebook's process sends back is the student's to forge, so it is read with care."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

from boostlab.errors import NeedsReview
from boostlab.sandbox.watchdog import TAMPERED, Runaway
from boostlab.student.checks.crashes import Crash


def crash_from(fields: dict[str, Any]) -> Crash:
    return Crash(**{k: printable(v[:300]) if isinstance(v, str) else v for k, v in fields.items()})


def printable(text: str) -> str:
    """Drop what would steer a terminal, or cannot be saved."""
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "", text)


@contextlib.contextmanager
def distrusting() -> Iterator[None]:
    """A reply of the wrong form earns nothing, and costs nothing until a person has looked."""
    try:
        yield
    except (NeedsReview, Runaway, ImportError, NameError, OSError, SyntaxError, SystemError):
        raise  # no reply can cause the last five: they are our code's or the machine's
    except Exception as error:
        raise NeedsReview(f"{TAMPERED} ({type(error).__name__})") from error
