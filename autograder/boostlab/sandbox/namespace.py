"""A notebook's namespace, in which statements run as they do in Jupyter."""

import __future__

import ast
import builtins
import functools
import linecache
import re
import sys
import types
from dataclasses import asdict
from typing import Any, NoReturn

from boostlab.student.checks.crashes import describe_crash

_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
# What the student's own computer may well have: a module, a file, a keyboard.
_LACKING_HERE = (ImportError, OSError, EOFError)


class _Builtins(dict[str, Any]):
    """Python looks here for a name that is not global, so the code that sets it can wait."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        super().__init__(vars(builtins), exit=sys.exit, quit=sys.exit)
        self._namespace = namespace
        self._offers: dict[str, list[str]] = {}  # the last may build on the one before
        self._taken: dict[str, Any] = {}
        self._skipped: set[str] = set()  # the names that skipped cells would have set

    def offer(self, name: str, code: str, replace: bool) -> None:
        if replace or self._namespace.get(name) is self._taken.pop(name, None):
            self._namespace.pop(name, None)
        if replace:
            self.pop(name, None)
        else:
            self._skipped.add(name)
        self._offers.setdefault(name, []).append(code)

    def has_lent_to(self, code: str) -> bool:
        """Whether it uses a variable of a skipped cell, which may not be as that cell leaves it."""
        return not self._skipped.intersection(self._taken).isdisjoint(re.findall(r"\w+", code))

    def __missing__(self, name: str) -> Any:
        if not self._offers.get(name):
            return vars(builtins)[name]
        code, scope = self._offers[name].pop(), dict[str, Any]()
        try:
            is_given = not code.startswith("def ")  # a crash in a stub has to name the stub
            exec(_compiled(code, is_given, 0), self._namespace, scope)
            self._namespace[name] = self._taken[name] = scope[name]
        except ImportError:
            raise
        except Exception:
            raise ImportError(f"{name} comes from a cell that grading skips") from None
        finally:
            self._offers[name].append(code)
        return scope[name]


class Notebook:
    def __init__(self, name: str) -> None:
        self.module = types.ModuleType(name)
        self.namespace = vars(self.module)
        self._builtins = _Builtins(self.namespace)
        self._builtins.update(display=lambda *_, **__: None, get_ipython=self._shell)
        self._flags = 0
        self._stopped: dict[int | None, Any] = {}  # by cell: the error that stopped it
        self._passed_over: tuple[type[Exception], ...] = _LACKING_HERE

    def take(self, step: dict[str, Any]) -> dict[str, Any]:
        self.namespace["__builtins__"] = self._builtins  # each time, since `%reset` drops it
        for name, code in step.get("offer", {}).items():
            self._builtins.offer(name, code, "replace" in step)
        cell = step.get("cell")
        if "run" not in step or cell in self._stopped:
            return self._stopped.get(cell, {})
        is_magic = "get_ipython" in step["run"]
        try:
            if is_magic:  # IPython's own `get_ipython` gives None until there is a shell
                self._shell()
            exec(self._compile(step["run"], is_given=cell is None), self.namespace)
        except (Exception, SystemExit) as error:
            # As in `except ImportError:` with an attempt to install the module.
            cause = error.__context__ if isinstance(error.__context__, ImportError) else error
            reply = {"crash": asdict(describe_crash(cause))}
            may_work_at_home = is_magic or self._builtins.has_lent_to(step["run"])
            if may_work_at_home or isinstance(cause, self._passed_over):
                self._passed_over = (*_LACKING_HERE, NameError)  # for what that would have set
            elif cell is not None:
                self._stopped[cell] = reply
            return reply
        return {}

    def _compile(self, code: str, is_given: bool) -> types.CodeType:
        compiled = _compiled(code, is_given, self._flags)
        self._flags |= 0 if is_given else compiled.co_flags & _LAZY_ANNOTATIONS
        return compiled

    def _shell(self) -> Any:
        """Return a real IPython, for the few notebooks whose magics need one."""
        from IPython.core.interactiveshell import InteractiveShell
        from IPython.core.profiledir import ProfileDir
        from traitlets.config import Config

        if getattr(InteractiveShell._instance, "user_module", None) is not self.module:
            InteractiveShell.clear_instance()
            config = Config({"HistoryManager": {"enabled": False}})
            shell: Any = InteractiveShell.instance(
                config=config, user_module=self.module, ipython_dir=".", profile_dir=ProfileDir()
            )
            shell.system = lambda command: None  # `!pip install ...` must not touch this machine
            shell.getoutput = _no_output
            shell.enable_gui = lambda gui=None: None
            self.namespace.update(exit=sys.exit, quit=sys.exit)
        return InteractiveShell.instance()


def _no_output(command: str) -> NoReturn:
    raise OSError("shell commands are not run at grading")


@functools.cache  # most notebooks are run twice
def _compiled(code: str, is_given: bool, flags: int) -> types.CodeType:
    if is_given:  # whose annotations should import nothing
        return compile(code, "<frozen setup>", "exec", _LAZY_ANNOTATIONS, dont_inherit=True)
    name = f"<cell {len(linecache.cache)}>"
    linecache.cache[name] = (len(code), None, f"{code}\n".splitlines(keepends=True), name)
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT  # such a statement is then never started
    return compile(code, name, "exec", flags, dont_inherit=True)
