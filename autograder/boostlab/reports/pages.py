"""What the HTML pages share. Whatever a person typed is escaped on its way in."""

import functools
from typing import TYPE_CHECKING, Any

from boostlab.reports.sheet import format_points

if TYPE_CHECKING:
    import jinja2

LONGEST_CODE = 20_000  # characters shown of one answer


def render(template: str, **values: Any) -> bytes:
    # JSON can hold half of a surrogate pair, which UTF-8 cannot.
    return _environment().get_template(template).render(values).encode(errors="replace")


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _clip(text: str) -> str:
    extra = len(text) - LONGEST_CODE
    return text if extra <= 0 else f"{text[:LONGEST_CODE]}\n[and {extra} more characters]"


@functools.cache
def _environment() -> "jinja2.Environment":
    import jinja2

    from boostlab.reports.highlight import highlight
    from boostlab.reports.markdown import render_inline, render_markdown
    from boostlab.reports.messages import render_message, render_quoted

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        bytecode_cache=jinja2.FileSystemBytecodeCache(),  # compiling takes as long as 150 pages
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    remembered = functools.lru_cache(maxsize=256)  # for what is the same on every student's page
    environment.filters.update(
        python=lambda code: highlight(_clip(code)),
        markdown=remembered(render_markdown),
        inline=remembered(render_inline),
        message=remembered(render_message),
        quoted=render_quoted,
        points=format_points,
        plural=plural,
    )
    return environment
