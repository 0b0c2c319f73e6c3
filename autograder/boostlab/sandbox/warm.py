"""The warm process: it imports a lesson's libraries once, and forks for each notebook.

A fork talks to the grader over a socket of its own. So no notebook's code, and no hidden input,
ever passes through this process's memory, which every later fork inherits.
"""

import contextlib
import json
import os
import shutil
import signal
import socket
from pathlib import Path
from typing import Any, NoReturn

from boostlab.sandbox import limits, linux
from boostlab.sandbox.session import Session, discard_output

LONGEST_ORDER = 2**17


class Server:
    def __init__(self) -> None:
        self._session = Session()
        self._confinements: dict[str, linux.Confinement] = {}
        self.forks: set[int] = set()

    def obey(self, order: dict[str, Any], descriptors: list[int]) -> int:
        """Start a fork and return its pid, or end one and return its exit code."""
        if "end" in order:
            return self.end(order["end"])
        try:
            return self._start(order, descriptors[0])
        finally:
            os.close(descriptors[0])

    def end(self, pid: int) -> int:
        os.kill(pid, signal.SIGKILL)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)  # an unconfined fork can have started others
        self.forks.remove(pid)
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

    def _start(self, order: dict[str, Any], channel: int) -> int:
        handout, scratch = order["handout"], order["scratch"]
        self._session.prepare(handout, order["libraries"])
        if order["confined"] and scratch not in self._confinements:
            self._confinements[scratch] = linux.Confinement(
                Path(scratch), Path(handout) if handout else None, map(Path, order["private"])
            )
        pid = os.fork()
        if not pid:
            self._become_notebook(order, channel)
        self.forks.add(pid)
        return pid

    def _become_notebook(self, order: dict[str, Any], channel: int) -> NoReturn:
        try:
            linux.bind_to_parent()
            os.chdir(order["scratch"])
            discard_output()
            last = linux.last_descriptor()
            linux.limit_resources()
            if order["confined"]:
                self._confinements[order["scratch"]].enter()
            os.dup2(channel, 3, inheritable=False)
            os.closerange(4, last + 1)
            self._session.serve(os.fdopen(3, "rb"), os.fdopen(3, "wb"))
        except MemoryError:
            os._exit(limits.OUT_OF_MEMORY)
        finally:
            os._exit(1)


def main(folder: str) -> NoReturn:
    control = socket.socket(fileno=os.dup(0))
    server = Server()
    try:
        discard_output()
        while True:
            message, descriptors, _, _ = socket.recv_fds(control, LONGEST_ORDER, 1)
            if not message:
                break
            try:
                reply: dict[str, Any] = {"result": server.obey(json.loads(message), descriptors)}
            except Exception as error:
                reply = {"error": f"{type(error).__name__}: {error}"[:300]}
            control.send(json.dumps(reply).encode())
    finally:  # the grader has finished, or has been killed
        for pid in list(server.forks):
            server.end(pid)
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)
