"""One notebook in the sandbox: run it down to some step, and call one of its functions there.

When a step kills its process, that step is dropped and a new process runs the others again.
"""

import contextlib
import json
import re
import signal
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from boostlab.autograde.libraries import slow_imports
from boostlab.autograde.program import Program
from boostlab.errors import NeedsReview, OurFault
from boostlab.notebook.assignment import Assignment, CheckCell
from boostlab.sandbox import limits
from boostlab.sandbox.processes import Child, Launcher
from boostlab.sandbox.watchdog import TAMPERED, Died, Overrun, Runaway, Watch
from boostlab.student.checks.crashes import Crash

_MOST_PROCESSES = 60
_KILLED = -getattr(signal, "SIGKILL", 9)


@dataclass
class Sandbox:
    """What all the runs of one submission share."""

    assignment: Assignment
    launcher: Launcher
    modules: dict[str, str]  # the student's own, by file name
    called_off: threading.Event
    seconds: float = 0.0
    processes: int = 0


@dataclass
class Probe:
    """What calling a function gave. With no report and no runaway, it is not defined."""

    calls: list[str] = field(default_factory=list)  # the global names that it reads
    report: dict[str, Any] | None = None
    runaway: Runaway | None = None
    helpers: list[str] = field(default_factory=list)  # the course's versions that got called


class Run:
    def __init__(self, sandbox: Sandbox, program: Program) -> None:
        self.sandbox, self.program = sandbox, program
        self.errors = {at: step.error for at, step in enumerate(program.steps) if step.error}
        self._left_out = set(self.errors)
        self.overran: set[str] = set()  # exercises that have run out of time
        self.slow_calls = 0  # calls that did return, but slowly
        self._has_secrets = False
        self._stack = contextlib.ExitStack()
        self._child: Child | None = None
        self._done: int | None = None  # how many steps the process has run
        self._is_rewound = False

    def close(self) -> None:
        self._child = None
        self._stack.close()

    def start_afresh(self) -> bool:
        """Leave a process that has been through the notebook before. Return whether it had."""
        was_rewound = bool(self._child) and self._is_rewound
        if was_rewound:
            self.close()
        return was_rewound

    def probe(
        self, place: int, check: CheckCell, hidden: bool = False, versions: Sequence[str] = ()
    ) -> Probe:
        """Call an exercise after `place` steps, with the course's `versions` of earlier ones.

        Once hidden inputs or the course's code have been sent, no more errors are recorded.
        """
        self._has_secrets |= hidden or bool(versions)
        request = {
            "probe": check.exercise,
            "inputs": check.inputs_as_json[hidden],
            "hidden": hidden,
            "versions": versions,
            "course": self.program.course_versions(check.exercise) if versions else [],
        }
        probe = self._ask(place, request, versions)
        if isinstance(probe.runaway, Overrun) and not versions:
            self.overran.add(check.exercise)
        return probe

    def locate(self, place: int, check: CheckCell, failed: list[int]) -> list[str]:
        """Search for the slip. That leaves a thread running, so its process is not used again."""
        if self._has_secrets or self._watch.seconds > limits.LOCATING_SECONDS:
            return []
        parts = (c.visible for c in self.sandbox.assignment.checks if c.exercise == check.exercise)
        suite = check.visible.with_cases_of(parts).pack()
        probe = self._ask(place, {"probe": check.exercise, "suite": suite, "failed": failed})
        return list(probe.report or ())

    def _ask(self, place: int, request: dict[str, Any], versions: Sequence[str] = ()) -> Probe:
        was_killed = False
        while True:
            probe, at = Probe(), None
            steps = self._send(place, request)
            try:
                for at in steps:
                    self._note(at, self._watch.reply(limits.STEP_SECONDS))
                at = None
                return self._read(probe, request["probe"], versions)
            except Runaway as runaway:
                probe.runaway = runaway
            self.close()
            # A confined notebook can send no signal, so this one came from outside.
            if isinstance(probe.runaway, Died) and self._exit_code == _KILLED:
                if was_killed and self.sandbox.launcher.confined:
                    raise OurFault("the system killed the notebook, perhaps for lack of memory")
                if was_killed := not was_killed:
                    continue
            if at is None:
                return probe
            self._left_out.add(at)
            line = self.program.steps[at].statement.text.partition("\n")[0]
            self._record(at, Crash(type(probe.runaway).__name__, f"it {probe.runaway}", line=line))

    def _send(self, place: int, probe: dict[str, Any]) -> list[int]:
        """Ask for the steps up to `place` and then the probe. Return the steps that will reply."""
        child, begin = self._child or self._start(), []
        if self._done is None or place < self._done:
            self._is_rewound, self._done = self._done is not None, 0
            begin = [{"begin": self.sandbox.modules}]
        due = (at for at in range(self._done, place) if at not in self._left_out)
        requests = {at: self.program.steps[at].request for at in due}
        child.send(json.dumps([*begin, *requests.values(), probe]).encode() + b"\n")
        self._done = place
        return [at for at, request in requests.items() if "run" in request]

    def _start(self) -> Child:
        sandbox, folder = self.sandbox, self.sandbox.assignment.folder
        sandbox.processes += 1
        if sandbox.processes > _MOST_PROCESSES:
            raise NeedsReview("So much of its code ends Python that grading it was given up.")
        order = {
            "libraries": slow_imports(self.program, sandbox.modules.values()),
            "private": [str(folder), str(folder.parent.parent)] if folder else [],
        }
        scratch = self._stack.enter_context(sandbox.launcher.scratch_folder())
        self._child = child = sandbox.launcher.start(scratch, order)
        self._watch = Watch(child, scratch, sandbox.called_off, sandbox.seconds)
        self._stack.callback(self._end, child)
        self._done = None
        self._watch.greet()
        return child

    def _end(self, child: Child) -> None:
        self.sandbox.seconds = self._watch.seconds
        self._exit_code = child.end()

    def _note(self, at: int, reply: dict[str, Any]) -> None:
        if reply.get("spent"):
            raise Runaway(f"took most of the {limits.MEMORY // limits.MB} MB of memory.")
        if "crash" in reply:
            with distrusting():
                self._record(at, crash_from(reply["crash"]))

    def _record(self, at: int, crash: Crash) -> None:
        # Before the first step of the student's, only a setup cell that needs an answer may fail.
        if at < len(self.program.setup) and crash.kind != "NameError":
            cause = "" if self._has_secrets else f" ({crash.kind}: {crash.text})"
            raise OurFault(f"the lesson's setup cell fails here{cause}")
        if not self._has_secrets and self.program.steps[at].kind == "own":
            self.errors[at] = crash

    def _read(self, probe: Probe, exercise: str, versions: Sequence[str]) -> Probe:
        """Read the replies to a probe: what it calls, a sign of life after slow calls, a report."""
        limit = limits.STEP_SECONDS
        while True:
            before = self._watch.seconds
            reply = self._watch.reply(limit)
            if "calls" in reply:
                with distrusting():
                    probe.calls = list(map(str, reply["calls"]))
                if not versions and self.overran & {exercise, *probe.calls}:
                    limit = limits.SHORT_SECONDS
            elif "alive" in reply:
                self.slow_calls += self._watch.seconds - before > limits.SLOW_SECONDS
            else:
                break
        with distrusting():
            if "crash" in reply:  # in the probe itself
                if reply["crash"]["kind"] != "MemoryError":
                    raise NeedsReview(f"The check of {exercise} broke down on its results.")
                raise Runaway("ran out of memory.")
            probe.report = reply["report"]
            probe.helpers = [name for name in versions if name in reply["helpers"]]
        if reply.get("spent"):
            self.close()
        return probe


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
