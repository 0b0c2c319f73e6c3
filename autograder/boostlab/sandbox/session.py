"""Run the steps of one notebook as they arrive, in pickled lists. Replies are lines of JSON.

{"begin": {file: text}}                     start from the top, with the student's modules
{"offer": {name: code}, "replace": bool}    run the code if the name is used and is not set
{"run": code, "cell": number}               one reply. The course's own code has no cell
{"probe": name, "inputs": [case], "hidden": bool, "versions": [name], "course": [step]}
{"probe": name, "suite": packed, "failed": [case], "seconds": number}    search for the slip

A probe replies with the names that its function reads, then any signs of life, then its report.
"""

import contextlib
import gc
import json
import mmap
import os
import pickle
import random
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import asdict
from io import BufferedReader
from pathlib import Path
from typing import Any, BinaryIO

from boostlab.sandbox import limits
from boostlab.sandbox.namespace import Notebook
from boostlab.student.checks.crashes import describe_crash
from boostlab.student.checks.edits.search import locate
from boostlab.student.checks.inspection import names_read
from boostlab.student.checks.probe import bare_probe, probe
from boostlab.student.checks.stand_ins import standing_in
from boostlab.student.checks.suite import Suite

_SIGN_OF_LIFE = 0.05  # seconds


class _Paced(list[Any]):
    """A probe's inputs, which tell the grader between calls that the code does return."""

    def __init__(self, inputs: list[Any], tell: Callable[[], None]) -> None:
        super().__init__(inputs)
        self._tell = tell

    def __iter__(self) -> Iterator[Any]:
        told = time.monotonic()
        for case in super().__iter__():
            yield case
            if time.monotonic() - told > _SIGN_OF_LIFE:
                self._tell()
                told = time.monotonic()


class Session:
    def __init__(self) -> None:
        self._imported: set[str] = set()
        self._handout = ""
        self._notebook = Notebook("__main__")
        warnings.simplefilter("ignore")

    def prepare(self, handout: str, libraries: list[str]) -> None:
        """Do all that needs no student's code. Whatever was done before is not done again."""
        if handout and not self._handout:  # from here on, `boostlab` is what the student had
            for name in [name for name in sys.modules if name.partition(".")[0] == "boostlab"]:
                del sys.modules[name]
            self._handout = handout
            sys.path.insert(0, handout)
        for statement in libraries:
            if statement not in self._imported:
                self._imported.add(statement)
                with contextlib.suppress(Exception):  # whoever uses it will meet the error
                    exec(statement, {})
        gc.freeze()  # or a fork's first collection copies every page

    def serve(self, requests: BufferedReader, replies: BinaryIO) -> None:
        self._replies, self._scratch = replies, Path.cwd()
        sys.path.append(str(self._scratch))  # last, so that no file there can replace a library
        os.environ["TMPDIR"] = str(self._scratch)
        if tempfile := sys.modules.get("tempfile"):  # which may have settled on a folder already
            vars(tempfile)["tempdir"] = None
        self._own_threads = threading.active_count()
        gc.enable()
        self._send({"pid": os.getpid(), "cpu": time.process_time()})
        while requests.peek():
            steps = pickle.load(requests)
            for step in steps:
                if "begin" in step:
                    self._begin(step["begin"])
                elif "offer" in step:
                    self._notebook.take(step)
                else:
                    reply = self._probe(step) if "probe" in step else self._notebook.take(step)
                    left_a_thread = "probe" in step and threading.active_count() > self._own_threads
                    self._send(reply | {"spent": left_a_thread or _has_little_memory()})

    def _begin(self, modules: dict[str, str]) -> None:
        self._notebook.namespace.clear()
        os.chdir(self._scratch)
        for name, text in modules.items():
            Path(name).write_text(text, encoding="utf-8")
            sys.modules.pop(name.removesuffix(".py"), None)
        self._notebook = Notebook("__main__")
        sys.modules["__main__"] = self._notebook.module
        random.seed(0)  # the same code gets the same grade every time
        if generator := sys.modules.get("numpy.random"):
            generator.seed(0)

    def _probe(self, step: dict[str, Any]) -> dict[str, Any]:
        namespace = self._notebook.namespace
        self._send({"calls": names_read(namespace.get(step["probe"]), namespace)})
        if step["probe"] not in namespace:
            return {"report": None, "helpers": []}
        function, course = namespace[step["probe"]], Notebook("course")
        if "failed" in step:
            return {"report": _located(step, function, namespace), "helpers": []}
        try:
            for each in step["course"]:
                course.take(each)
            inputs = _Paced(step["inputs"], lambda: self._send({"alive": True}))
            versions = {name: course.namespace[name] for name in step["versions"]}
            with standing_in(versions, namespace) as helpers:
                if step["hidden"]:
                    report = bare_probe(function, inputs)
                else:
                    report = probe(function, inputs, namespace)
                return {"report": report, "helpers": list(helpers)}
        except (Exception, SystemExit) as error:
            return {"crash": asdict(describe_crash(error))}

    def _send(self, reply: dict[str, Any]) -> None:
        self._replies.write(json.dumps(reply).encode() + b"\n")
        self._replies.flush()


def _located(step: dict[str, Any], function: Any, namespace: dict[str, Any]) -> list[str]:
    with contextlib.suppress(Exception):  # which should cost the student only this explanation
        return locate(
            Suite.unpack(step["suite"]), step["failed"], function, namespace, step["seconds"]
        )
    return []


def discard_output() -> None:
    """Leave nothing to read on the standard streams, and let all that is printed vanish."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.close(nowhere)


def _has_little_memory() -> bool:
    """Whether earlier code has kept so much that later code might fail for lack of it."""
    try:
        mmap.mmap(-1, limits.MEMORY // 4, access=mmap.ACCESS_COPY).close()
    except (OSError, MemoryError):
        return True
    return False
