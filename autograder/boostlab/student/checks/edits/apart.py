"""Search in another process: an edit may hang, and must not take the kernel with it."""

import __future__

import contextlib
import inspect
import json
import linecache
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from boostlab.student.checks.edits import SEARCH_SECONDS
from boostlab.student.checks.inspection import names_read, own_functions, source_of
from boostlab.student.checks.suite import Suite

_MOST_SECONDS = 10  # on the clock, for its imports too
_MOST_MEMORY = 2**32
_BOOT = (
    "import json, sys; job = json.load(sys.stdin); sys.path[:] = job['path']; "
    f"import {__name__} as apart; apart.main(job)"
)


def locate_apart(
    suite: Suite, failed: list[int], function: Any, namespace: dict[str, Any]
) -> list[str]:
    """Return what `search.locate` does, or nothing if the other process fails."""
    if not (inspect.isfunction(function) and source_of(function.__code__).startswith("def ")):
        return []
    above = [namespace[name] for name in suite.above if name in namespace]
    code: dict[str, str] = {}
    for each in (*above, function):
        names = names_read(each, namespace)
        code |= {name: _remade(name, namespace[name]) for name in names if name in namespace}
        code |= {f.__name__: source_of(f.__code__) for f in own_functions(each, namespace)}
    job = {
        "path": [str(Path(folder).resolve()) for folder in sys.path],
        "code": sorted(code.values(), key=lambda text: "def " in text),
        "name": function.__name__,
        "suite": suite.pack(),
        "failed": failed,
    }
    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    with (
        contextlib.suppress(OSError, ValueError, subprocess.TimeoutExpired),
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
    ):
        finished = subprocess.run(
            [sys.executable, "-c", _BOOT],
            input=json.dumps(job).encode(),
            capture_output=True,
            cwd=folder,
            env=os.environ | one_thread,
            timeout=_MOST_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        return json.loads(finished.stdout)
    return []


def _remade(name: str, value: Any) -> str:
    """Return a statement that gives a name its value again, where one can."""
    if inspect.ismodule(value):
        return f"import {value.__name__} as {name}"
    if isinstance(value, float):
        return f"{name} = float('{value}')"
    if isinstance(value, int | str):
        return f"{name} = {value!r}"
    module = getattr(value, "__module__", "numpy")  # which an old NumPy's ufuncs do not say
    return f"from {module} import {getattr(value, '__name__', name)} as {name}"


def main(job: dict[str, Any]) -> None:
    from boostlab.student.checks.edits.search import locate

    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError):  # there is a lower limit already
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    namespace: dict[str, Any] = {"__name__": "notebook"}
    for number, text in enumerate(job["code"]):
        name = f"<cell {number}>"
        linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
        with contextlib.suppress(Exception):  # then the copy fails, and no edit is found
            exec(compile(text, name, "exec", __future__.annotations.compiler_flag), namespace)
    suite = Suite.unpack(job["suite"])
    function = namespace[job["name"]]
    print(json.dumps(locate(suite, job["failed"], function, namespace, SEARCH_SECONDS)))
