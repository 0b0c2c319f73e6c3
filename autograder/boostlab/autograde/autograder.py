"""Autograde many submissions at once, on every core."""

import contextlib
import os
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import TYPE_CHECKING

from boostlab.autograde.result import AutogradeResult
from boostlab.errors import NeedsReview, OurFault, UserError
from boostlab.notebook.submission import Submission
from boostlab.sandbox.linux import as_batch_job, why_not_confinable
from boostlab.sandbox.processes import Launcher
from boostlab.sandbox.watchdog import Watch
from boostlab.student.checks.edits import SEARCH_SECONDS

if TYPE_CHECKING:
    from boostlab.autograde.candidates import Choice
    from boostlab.notebook.assignment import Assignment

__all__ = ["Autograder", "why_not_confinable"]


class Autograder:
    """Entering starts the warm process, which then imports while the caller does other work."""

    def __init__(self, confined: bool = True, search_seconds: float = SEARCH_SECONDS) -> None:
        if confined and (lack := why_not_confinable()):
            raise UserError(
                f"Students' notebooks cannot be confined on this machine: {lack}. With "
                "--unconfined they run with all your rights: they could read or change any of "
                "your files, the grades among them, and use the network."
            )
        self._confined, self._search_seconds = confined, search_seconds
        # More than the cores, since a notebook also waits while its results are judged.
        self._workers = _cores() + 2

    def __enter__(self) -> "Autograder":
        self._stack = contextlib.ExitStack()
        self._stack.enter_context(as_batch_job())
        self._spare: Launcher | None = self._launch()
        self._launchers: dict[Path | None, Launcher] = {}
        self._called_off = threading.Event()
        self._pool = ThreadPoolExecutor(self._workers)
        return self

    def __exit__(self, *error: object) -> None:
        with self._stack:
            self._called_off.set()
            self._pool.shutdown(cancel_futures=True)

    def run(
        self, assignment: "Assignment", submissions: Iterable[Submission]
    ) -> Iterator[AutogradeResult]:
        """Yield one result for each submission, as each is ready."""
        return self.run_each((assignment, submission) for submission in submissions)

    def run_each(
        self, jobs: Iterable[tuple["Assignment", Submission]]
    ) -> Iterator[AutogradeResult]:
        from boostlab.autograde.candidates import choose

        running: set[Future[AutogradeResult]] = set()
        for assignment, submission in jobs:
            launcher = self._launcher_for(assignment)
            try:
                if submission.problem:
                    raise NeedsReview(submission.problem)
                choice = choose(assignment, submission)  # here, since `ast` is not thread-safe
            except Exception as error:
                yield _ungraded(submission, error)
                continue
            running.add(self._pool.submit(self._grade, launcher, submission, choice))
            yield from _finished(running, leaving=4 * self._workers - 1)
        yield from _finished(running, leaving=0)

    def _launch(self) -> Launcher:
        try:
            return self._stack.enter_context(contextlib.closing(Launcher(self._confined)))
        except OSError as error:
            raise UserError(f"Cannot start a process to run notebooks in: {error}") from None

    def _launcher_for(self, assignment: "Assignment") -> Launcher:
        if assignment.handout not in self._launchers:
            launcher, self._spare = self._spare or self._launch(), None
            if assignment.handout:
                launcher.use_handout(assignment.handout)
            self._launchers[assignment.handout] = launcher
        return self._launchers[assignment.handout]

    def _grade(
        self, launcher: Launcher, submission: Submission, choice: "Choice"
    ) -> AutogradeResult:
        from boostlab.autograde.grading import grade

        def attempt() -> AutogradeResult:
            watch = Watch(launcher, self._called_off)
            try:
                return grade(submission, choice, watch, self._search_seconds)
            except Exception as error:
                return _ungraded(submission, error)

        result = attempt()
        return attempt() if result.is_our_fault and not self._called_off.is_set() else result


def _finished(running: set[Future[AutogradeResult]], leaving: int) -> Iterator[AutogradeResult]:
    """Take out the results that are ready, and wait for more until few enough are left."""
    while True:
        # On Windows, Ctrl-C cannot interrupt a wait that has no timeout.
        done, _ = wait(running, 0.2 if len(running) > leaving else 0, FIRST_COMPLETED)
        running -= done
        yield from (future.result() for future in done)
        if len(running) <= leaving:
            return


def _ungraded(submission: Submission, error: Exception) -> AutogradeResult:
    if isinstance(error, NeedsReview) and not isinstance(error, OurFault):
        return AutogradeResult(submission, review=str(error))
    cause = str(error) if isinstance(error, OurFault) else f"{type(error).__name__}: {error}"
    review = f"Not graded, through no fault of the student's: {cause}. Run the command again."
    return AutogradeResult(submission, review=review, is_our_fault=True)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
