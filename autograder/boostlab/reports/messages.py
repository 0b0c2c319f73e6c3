"""A check's message, which is laid out for a terminal, as HTML that fits any width."""

import html
import itertools
import re
import textwrap
from collections.abc import Iterable

from markupsafe import Markup

from boostlab.student.checks.messages import WIDTH

_COLUMNS = re.compile(r"\S {2,}\S|^ *\^+$", re.MULTILINE)  # or carets under a line
_QUOTED = re.compile(r"`([^`]+)`")


def render_message(message: str) -> Markup:
    """Prose flows again. Indented lines are code, or tables, which scroll rather than wrap."""
    blocks: list[str] = []
    for is_indented, group in itertools.groupby(_unwrapped(message), lambda line: line[:1] == " "):
        lines = list(group)
        blocks += [_preformatted("\n".join(lines))] if is_indented else map(_paragraph, lines)
    return Markup("".join(blocks))


def _unwrapped(message: str) -> Iterable[str]:
    """Join each line of prose to the one before, if its first word would not have fitted there."""
    lines: list[str] = []
    for before, line in itertools.pairwise(["", *message.split("\n")]):
        words = line.split()
        if not words:
            continue
        is_prose = before.strip() and not lines[-1].startswith(" ") and not line.startswith("   ")
        if is_prose and len(before) + 1 + len(words[0]) > WIDTH and not before.endswith(":"):
            lines[-1] += f" {line.strip()}"
        else:
            lines.append(line)
    return lines


def render_quoted(text: str) -> Markup:
    """Set what stands between backticks as code. The rest is plain text, and no Markdown."""
    return Markup(_QUOTED.sub(r"<code>\1</code>", html.escape(text)))


def _paragraph(text: str) -> str:
    return f"<p>{render_quoted(text)}</p>"


def _preformatted(text: str) -> str:
    kind = ' class="columns"' if _COLUMNS.search(text) else ""
    return f"<pre{kind}>{html.escape(textwrap.dedent(text))}</pre>"
