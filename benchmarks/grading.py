"""Time grading: `python3 run.py bench grading [LESSON...] [--old BOOSTLAB] [--large]`.

boostlab and stock nbgrader grade the same files in a course that is already released, and both
write feedback. boostlab is timed from start to exit. Stock grades a sample in this process, and is
not charged for starting up.
"""

import argparse
import compileall
import os
import shutil
import statistics
import sys
import sysconfig
import threading
import time
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import psutil
from nbgrader.converters import Autograde, GenerateFeedback
from nbgrader.coursedir import CourseDirectory

from benchmarks.made_up_class import write_class
from boostlab.catalog import Lesson, all_lessons, find_lesson
from boostlab.course.folder import Course
from boostlab.gradebook.standings import read_results
from boostlab.paths import PACKAGE
from tests.support.stock import ENVIRONMENT, cell_scores

TIMES_STOCK = 100
SHARE_OF_OLD = 1 / 3
BOOSTLAB = [sys.executable, "-m", "boostlab"]
# As on Windows and macOS, where each notebook needs a new interpreter.
WITHOUT_FORK = [
    sys.executable,
    "-c",
    "from boostlab.sandbox import linux; linux.CAN_FORK = False\n"
    "from boostlab.cli.main import main; main()",
]


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: float  # of the command's own process


def run(*command: object) -> Cost:
    start, sizes, has_ended = time.perf_counter(), [0], threading.Event()

    def watch_memory() -> None:
        with suppress(psutil.Error):
            while not has_ended.wait(0.1):  # seldom, as this takes a core from the command
                sizes.append(process.memory_info().rss)

    with TemporaryFile("w+") as log:
        process = psutil.Popen(list(map(str, command)), env=ENVIRONMENT, stdout=log, stderr=log)
        threading.Thread(target=watch_memory).start()
        process.communicate()
        seconds = time.perf_counter() - start
        has_ended.set()
        if process.returncode:
            log.seek(0)
            sys.exit(f"{command} failed:\n{log.read()}")
    return Cost(seconds, max(sizes) / 2**20)


def grade(lesson: Lesson, folder: Path, size: int, can_fork: bool = True) -> tuple[Cost, Course]:
    """Grade a new class in a copy of the course, and make sure that the grades are right."""
    inbox = folder / f"class-{size}-{can_fork}"
    kinds = write_class(lesson, inbox, size)
    course = Course(shutil.copytree(folder / "released", inbox.with_name(f"{inbox.name}-course")))
    command = [*BOOSTLAB, "grade"] if can_fork else [*WITHOUT_FORK, "grade", "--unconfined"]
    cost = run(*command, lesson.name, inbox, "--course", course.root)
    standings = read_results(course, lesson)
    best = max(standing.score or 0 for standing in standings)
    for standing, kind in zip(standings, kinds.values(), strict=True):
        if standing.status != "graded" or (standing.score == best) != (kind in ("right", "slow")):
            sys.exit(f"A {kind} notebook got this: {standing}")
    return cost, course


class TimedFeedback(GenerateFeedback):
    seconds = 0.0

    def convert_single_notebook(self, notebook: str) -> None:
        if not self.seconds:
            super().convert_single_notebook(notebook)  # A class compiles the template only once.
        start = time.perf_counter()
        super().convert_single_notebook(notebook)
        self.seconds += time.perf_counter() - start


def stock_seconds(lesson: Lesson, folder: Path, ours: Course, sample: int) -> float:
    """Return stock nbgrader's time for a notebook, and make sure that its scores are ours."""
    course = Course(folder / "stock")
    shutil.rmtree(course.root, ignore_errors=True)
    shutil.copytree(folder / "released", course.root)
    students = [standing.student for standing in read_results(ours, lesson)[:sample]]
    for student in students:
        place = Path("submitted", student, lesson.name, lesson.filename)
        (course.root / place).parent.mkdir(parents=True)
        shutil.copy(ours.root / place, course.root / place)
    directory = CourseDirectory(root=str(course.root), assignment_id=lesson.name)
    autograde, feedback = Autograde(coursedir=directory), TimedFeedback(coursedir=directory)
    start = time.perf_counter()
    autograde.start()
    seconds = time.perf_counter() - start
    feedback.start()
    for student in students:
        theirs, mine = (cell_scores(each, lesson, student) for each in (course, ours))
        if theirs != mine:
            sys.exit(f"{student}: stock nbgrader gives {theirs}, and boostlab {mine}")
    return (seconds + feedback.seconds) / sample


def against_stock(lessons: list[Lesson], options: argparse.Namespace) -> list[bool]:
    size, small = options.size, options.no_fork_size
    print(
        f"| Lesson | {size}, s | Again, unchanged, s | Stock, s each | Ratio (goal {TIMES_STOCK}) "
        f"| {small} with no fork, s | Ratio |\n|---|--:|--:|--:|--:|--:|--:|"
    )
    met = []
    for lesson in lessons:
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            run(*BOOSTLAB, "release", lesson.name, "--course", folder / "released")
            ours, course = grade(lesson, folder, size)
            inbox = folder / f"class-{size}-True"
            again = run(*BOOSTLAB, "grade", lesson.name, inbox, "--course", course.root)
            fresh, _ = grade(lesson, folder, small, can_fork=False)
            if not met:
                stock_seconds(lesson, folder, course, 1)  # so that its imports are not timed
            stock = stock_seconds(lesson, folder, course, options.sample)
        ratio = stock * size / ours.seconds
        met.append(ratio >= TIMES_STOCK)
        print(
            f"| {lesson.name} | {ours.seconds:.1f} | {again.seconds:.2f} | {stock:.2f} "
            f"| {ratio:.0f} | {fresh.seconds:.1f} | {stock * small / fresh.seconds:.0f} |",
            flush=True,
        )
    return met


def everyday_seconds(boostlab: list[str], lesson: Lesson, size: int) -> dict[str, float]:
    """Return the median time of each command that runs no notebook."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_class(lesson, folder / "class", size)
        grading = [*boostlab, "grade", lesson.name, folder / "class", "--course", folder / "0"]
        releases = [
            run(*boostlab, "release", lesson.name, "--course", folder / str(n)) for n in range(3)
        ]
        run(*grading)
        costs = {
            "`release`, to a new course": releases,
            f"`grade` {size}, unchanged": [run(*grading) for _ in range(3)],
            "`export`": [run(*boostlab, "export", "--course", folder / "0") for _ in range(3)],
        }
    return {name: statistics.median(cost.seconds for cost in each) for name, each in costs.items()}


def against_old(lesson: Lesson, old: str, size: int) -> list[bool]:
    now, before = (everyday_seconds(command, lesson, size) for command in (BOOSTLAB, [old]))
    print(f"\n| {lesson.name} | Now, s | Older, s | Share (goal a third) |\n|---|--:|--:|--:|")
    for name in now:
        print(f"| {name} | {now[name]:.2f} | {before[name]:.2f} | {now[name] / before[name]:.2f} |")
    return [now[name] <= SHARE_OF_OLD * before[name] for name in now]


def growth(lesson: Lesson) -> list[bool]:
    with TemporaryDirectory() as scratch:
        run(*BOOSTLAB, "release", lesson.name, "--course", Path(scratch, "released"))
        small, large = (grade(lesson, Path(scratch), size)[0] for size in (300, 3000))
    times = large.seconds / small.seconds
    print(
        f"\n{lesson.name}: 300 take {small.seconds:.1f} s, and 3,000 take {large.seconds:.1f} s "
        f"({times:.1f} times as long; goal 11) and {large.peak_mb:.0f} MB in the parent."
    )
    return [times <= 11]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", metavar="LESSON", help="by default, all")
    parser.add_argument("--size", type=int, default=150, help="of the class")
    parser.add_argument("--no-fork-size", type=int, default=20, help="of the class with no fork")
    parser.add_argument("--sample", type=int, default=2, help="how many notebooks stock grades")
    parser.add_argument("--old", metavar="BOOSTLAB", help="an older boostlab program to compare")
    parser.add_argument("--large", action="store_true", help="also grade 300 and 3,000")
    options = parser.parse_args()
    lessons = list(map(find_lesson, options.lessons)) or all_lessons()
    warnings.filterwarnings("ignore", module="nbgrader")
    os.environ.update(ENVIRONMENT)  # for stock's kernels
    for folder in (sysconfig.get_path("purelib"), PACKAGE):
        compileall.compile_dir(folder, quiet=2, workers=0)
    met = against_stock(lessons, options)
    met += against_old(lessons[0], options.old, options.size) if options.old else []
    met += growth(lessons[0]) if options.large else []
    if not all(met):
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
