"""The `boostlab` command. Every module in `commands/` adds the command of its own name."""

import atexit
import gc
import importlib
import io
import os
import pkgutil
import sys
from typing import Any

import click

from boostlab.cli import commands


class Commands(click.Group):
    """Keeps any command from ending in a traceback over its console or its disk."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Windows writes to a file or a pipe in a local code page, which has no ✓.
        is_local = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # whose encoding may lack a name's letters
                stream.reconfigure(
                    encoding="utf-8" if is_local else None, errors="backslashreplace"
                )
        # A command builds many objects and few cycles, so looking for cycles is mostly wasted.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        return super().main(*args, **kwargs)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError:
            raise  # as after `| head`, which click ends quietly
        except OSError:
            from boostlab.course.interruptions import explained

            with explained():
                raise


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="boostlab")
def main() -> None:
    """A Jupyter course on boosting, with an autograder.

    Students begin with `boostlab start`, instructors with `boostlab release`.
    """


for module in pkgutil.iter_modules(commands.__path__):
    main.add_command(importlib.import_module(f"{commands.__name__}.{module.name}").command)
