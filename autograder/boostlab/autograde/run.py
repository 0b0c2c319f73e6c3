"""One notebook in the sandbox: run it down to some step, and call one of its functions there.

When a step kills its process, that step is dropped and a new process runs the others again. To go
back to an earlier step, a process starts again from the top. Later cells may have changed a library
or left a file by then, so whatever fails there is tried again in a new process.
"""

import functools
from dataclasses import dataclass, field, replace
from typing import Any

from boostlab.autograde.libraries import slow_imports
from boostlab.autograde.program import Program
from boostlab.errors import NeedsReview, OurFault
from boostlab.notebook.assignment import CheckCell
from boostlab.sandbox import limits
from boostlab.sandbox.replies import crash_from, distrusting
from boostlab.sandbox.watchdog import Killed, Overrun, Runaway, Watch
from boostlab.student.checks.crashes import Crash
from boostlab.student.checks.judge import is_passed
from boostlab.student.checks.suite import Suite


@dataclass
class Probe:
    """What calling a function gave. With no report and no runaway, it is not defined."""

    suite: Suite
    versions: tuple[str, ...] = ()  # the earlier exercises for which the course's stood in
    calls: list[str] = field(default_factory=list)  # the global names that it reads
    report: dict[str, Any] | None = None
    runaway: Runaway | None = None
    helpers: list[str] = field(default_factory=list)  # those of the versions that got called

    @functools.cached_property
    def passed(self) -> bool:
        with distrusting():
            return not self.suite.cases or bool(self.report and is_passed(self.suite, self.report))


class Run:
    def __init__(
        self, program: Program, modules: dict[str, str], watch: Watch, search_seconds: float
    ) -> None:
        self.program, self.watch = program, watch
        self._modules, self._search_seconds = modules, search_seconds
        self.errors = {at: step.error for at, step in enumerate(program.steps) if step.error}
        self._left_out = set(self.errors)
        self.overran: set[str] = set()  # exercises that have run out of time
        self._searched_in_vain: set[tuple[str, int]] = set()
        self._probes: dict[tuple[int, CheckCell, bool, tuple[str, ...]], Probe] = {}
        self._has_secrets = self._is_rewound = False
        self._done = 0  # how many steps the process has run

    def probe(
        self, place: int, check: CheckCell, hidden: bool = False, versions: tuple[str, ...] = ()
    ) -> Probe:
        """Call an exercise after `place` steps, with the course's `versions` of earlier ones.

        Once hidden inputs or the course's code have been sent, no more errors are recorded.
        """
        key, suite = (place, check, hidden, versions), check.hidden if hidden else check.visible
        if suite.cases and key not in self._probes:
            self._has_secrets |= hidden or bool(versions)
            course = self.program.course_versions(check.exercise) if versions else []
            request = {"inputs": suite.inputs, "hidden": hidden, "course": course}
            probe = self._ask(place, Probe(suite, versions), request)
            if self._is_rewound and not probe.passed:
                self.watch.stop()
                probe = self._ask(place, Probe(suite, versions), request)
            self._probes[key] = probe
            if isinstance(probe.runaway, Overrun) and not versions:
                self.overran.add(check.exercise)
        return self._probes.get(key, Probe(suite))

    def passes(self, place: int, name: str, versions: tuple[str, ...] | None = None) -> bool:
        """Whether an exercise passes as in Jupyter or, given `versions`, on hidden inputs too."""
        checks, hidden = self.program.assignment.checks_of(name), {False, versions is not None}
        probes = (self.probe(place, c, h, versions or ()) for c in checks for h in sorted(hidden))
        return name not in self.overran and all(probe.passed for probe in probes)

    def locate(self, place: int, check: CheckCell, failed: list[int]) -> list[str]:
        """Search for the slip. That leaves a thread running, so its process is not used again."""
        is_costly = self.watch.processes > limits.PROCESSES // 4
        is_costly |= self.watch.seconds > limits.SEARCHES_END
        answer = check.exercise, sum(at < place for at in self.program.setting(check.exercise))
        if self._has_secrets or is_costly or answer in self._searched_in_vain:
            return []
        parts = (each.visible for each in self.program.assignment.checks_of(check.exercise))
        suite = check.visible.with_cases_of(parts).pack()
        request = {"suite": suite, "failed": failed, "seconds": self._search_seconds}
        if not (found := self._ask(place, Probe(check.visible), request).report):
            self._searched_in_vain.add(answer)  # an edit has to suit all of its parts
        return list(found or ())

    def _ask(self, place: int, probe: Probe, request: dict[str, Any]) -> Probe:
        request |= {"probe": probe.suite.exercise, "versions": probe.versions}
        was_killed = False
        while True:
            at = None
            try:
                for at in self._send(place, request):
                    self._note(at, self.watch.reply(limits.STEP_SECONDS))
                at = None
                return self._read(probe)
            except Runaway as runaway:
                self.watch.stop()
                was_killed = isinstance(runaway, Killed) and not was_killed
                if was_killed or self._is_rewound:
                    continue
                if at is None:
                    return replace(probe, runaway=runaway)
                self._left_out.add(at)
                line = self.program.steps[at].statement.text.partition("\n")[0]
                self._record(at, Crash(type(runaway).__name__, f"it {runaway}", line=line))

    def _send(self, place: int, probe: dict[str, Any]) -> list[int]:
        """Ask for the steps up to `place` and then the probe. Return the steps that will reply."""
        begin, was_running = [], self.watch.is_running
        if not was_running:
            self.watch.start(slow_imports(self.program, self._modules.values()))
        if not was_running or place < self._done:
            begin, self._done, self._is_rewound = [{"begin": self._modules}], 0, was_running
        due = (at for at in range(self._done, place) if at not in self._left_out)
        requests = {at: self.program.steps[at].request for at in due}
        self.watch.send([*begin, *requests.values(), probe])
        self._done = place
        return [at for at, request in requests.items() if "run" in request]

    def _note(self, at: int, reply: dict[str, Any]) -> None:
        if reply.get("spent"):
            raise Runaway(f"took most of the {limits.MEMORY // limits.MB} MB of memory.")
        if "crash" in reply and not self._is_rewound:
            with distrusting():
                self._record(at, crash_from(reply["crash"]))

    def _record(self, at: int, crash: Crash) -> None:
        # Before the first step of the student's, only a setup cell that needs an answer may fail.
        if at < len(self.program.setup) and crash.kind != "NameError":
            cause = "" if self._has_secrets else f" ({crash.kind}: {crash.text})"
            raise OurFault(f"the lesson's setup cell fails here{cause}")
        if not self._has_secrets and self.program.steps[at].kind == "own":
            self.errors[at] = crash

    def _read(self, probe: Probe) -> Probe:
        """Read the two replies to a probe: what it calls, and its report."""
        exercise, first = probe.suite.exercise, self.watch.reply(limits.STEP_SECONDS)
        with distrusting():
            probe.calls = list(map(str, first["calls"]))
        is_hopeless = not probe.versions and self.overran & {exercise, *probe.calls}
        reply = self.watch.reply(limits.SHORT_SECONDS if is_hopeless else limits.STEP_SECONDS)
        with distrusting():
            if "crash" in reply:  # in the probe itself
                if reply["crash"]["kind"] != "MemoryError" and not self._is_rewound:
                    raise NeedsReview(f"The check of {exercise} broke down on its results.")
                raise Runaway("ran out of memory.")  # which a rewound process only tries again
            probe.report = reply["report"]
            probe.helpers = [name for name in probe.versions if name in reply["helpers"]]
        if reply.get("spent"):
            self.watch.stop()
        return probe
