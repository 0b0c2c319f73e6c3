"""Waiting for a child's replies, and ending it when it runs away. No reply is trusted."""

import contextlib
import json
import os
import signal
import threading
import time
from pathlib import Path
from typing import Any

import psutil

from boostlab.errors import NeedsReview, OurFault
from boostlab.sandbox import limits
from boostlab.sandbox.processes import Launcher

_POLL = 0.05
_MOST_POLLS = int(600 / _POLL)  # for one reply, however little of the processor the child gets
_MOST_SIGNS_OF_LIFE = 5000  # more than a probe can send in all of a notebook's time
_IMPORTS = 512 * limits.MB
_KILLED = -getattr(signal, "SIGKILL", 9)
TAMPERED = "Its code interferes with the grader, which got back something other than results."


class Runaway(Exception):
    """A step cost the child its life. The text completes "it ...", and is never the child's."""


class Overrun(Runaway):
    pass


class Died(Runaway):
    def __init__(self) -> None:
        super().__init__("ended Python itself. Does it call exit(), or recurse without end?")


class Killed(Died):
    """By the system, unless it happens again: a notebook that is not confined can kill itself."""


class Watch:
    """Keeps the children of one submission, one after another, within the limits."""

    def __init__(self, launcher: Launcher, called_off: threading.Event) -> None:
        self._launcher, self._called_off = launcher, called_off
        self._stack = contextlib.ExitStack()
        self.is_running = False
        self.seconds = self._asleep = 0.0  # that the submission's code has been seen to take
        self.processes = 0
        self.slow_calls = 0  # that did return

    def start(self, libraries: list[str]) -> None:
        """Wait until a new child is ready. None of the student's code has run by then."""
        self.processes += 1
        if self.processes > limits.PROCESSES:
            raise NeedsReview("So much of its code ends Python that grading it was given up.")
        self._scratch = self._stack.enter_context(self._launcher.scratch_folder())
        self._child, self.is_running = self._launcher.start(self._scratch, libraries), True
        self._received = bytearray()
        self._is_silent = False  # its end of the line is closed
        self._process: psutil.Process | None = None
        self._next_poll = time.monotonic() + _POLL
        try:
            greeting = self.reply(limit=0)
        except Runaway:
            raise OurFault("a notebook's process ended before it ran anything") from None
        self._process = psutil.Process(greeting["pid"])  # on Windows, not the one that we started
        self._cpu = greeting["cpu"]

    def stop(self) -> int | None:
        """End the child, if there is one, and return its exit code."""
        was_running, self.is_running = self.is_running, False
        with self._stack:
            return self._child.end() if was_running else None

    def send(self, steps: list[dict[str, Any]]) -> None:
        self._child.send(steps)

    def reply(self, limit: float) -> dict[str, Any]:
        """Each sign of life between a probe's calls gives the child its `limit` again."""
        try:
            for _ in range(_MOST_SIGNS_OF_LIFE):
                before = self.seconds
                if "alive" not in (reply := _decode(self._line(limit))):
                    return reply
                self.slow_calls += self.seconds - before > limits.SLOW_SECONDS
        except Runaway as runaway:
            raise self._cause(runaway, self.stop()) from None
        raise NeedsReview(TAMPERED)

    def _cause(self, runaway: Runaway, exit_code: int | None) -> Exception:
        if exit_code == limits.OUT_OF_MEMORY:
            return Runaway("ran out of memory. Is there a loop that keeps adding to a list?")
        if not (isinstance(runaway, Died) and exit_code == _KILLED):
            return runaway
        if self._launcher.confined:  # and so can send no signal
            return OurFault("the system killed the notebook, perhaps for lack of memory")
        return Killed()

    def _line(self, limit: float) -> bytes:
        start: tuple[float, float] | None = None
        polls = 0
        while (end := self._received.find(b"\n")) < 0:
            if len(self._received) > limits.RESULT:
                raise Runaway(f"returned more than {limits.RESULT // limits.MB} MB of results.")
            if self._is_silent:
                self._wait_for_death()
            elif (chunk := self._child.receive(_POLL)) is not None:
                self._received += chunk
                self._is_silent = not chunk
                if b"\n" in chunk:
                    continue
            if time.monotonic() < self._next_poll:
                continue
            self._next_poll = time.monotonic() + _POLL
            polls += 1
            if self._called_off.is_set() or polls > _MOST_POLLS:
                raise OurFault("a notebook was given no time to run")
            if self._process:
                self._measure(self._process)
                if self.seconds > limits.NOTEBOOK_SECONDS:
                    raise NeedsReview(f"Its code ran for more than {limits.NOTEBOOK_SECONDS:g} s.")
                start = start or (self._cpu, self._asleep)
                if max(self._cpu - start[0], self._asleep - start[1]) > limit:
                    raise Overrun(
                        f"was stopped after {limit:g} s. Is there a loop that never ends?"
                    )
        line = bytes(self._received[:end])
        del self._received[: end + 1]
        return line

    def _wait_for_death(self) -> None:
        """Let it end by itself, so that its exit code is its own."""
        try:
            if self._process and self._process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.002)
                return
        except psutil.NoSuchProcess:
            pass
        raise Died

    def _measure(self, process: psutil.Process) -> None:
        try:
            with process.oneshot():
                cpu, status = sum(process.cpu_times()[:2]), process.status()
                memory = process.memory_info().rss
        except psutil.NoSuchProcess:
            raise Died from None
        busy, self._cpu = cpu - self._cpu, cpu
        # Only Linux tells a process that sleeps from one that waits for a busy processor.
        is_asleep = status == psutil.STATUS_SLEEPING or not psutil.LINUX
        asleep = max(0.0, _POLL - busy) if is_asleep else 0.0
        self._asleep += asleep
        self.seconds += busy + asleep
        if memory > limits.MEMORY + _IMPORTS:  # a fork meets the kernel's limit before this
            raise Runaway(f"took more than {limits.MEMORY // limits.MB} MB of memory.")
        if _is_overfull(self._scratch):
            raise Runaway(
                f"wrote over {limits.SCRATCH // limits.MB} MB, or {limits.SCRATCH_FILES} files."
            )


def _is_overfull(scratch: Path) -> bool:
    size = count = 0
    folders = [str(scratch)]
    while folders and size <= limits.SCRATCH and count <= limits.SCRATCH_FILES:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    count += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:  # a folder that cannot be measured could hide anything
            return True
    return size > limits.SCRATCH or count > limits.SCRATCH_FILES


def _decode(line: bytes) -> dict[str, Any]:
    try:
        reply = json.loads(line)
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict):
        raise NeedsReview(TAMPERED)
    return reply
