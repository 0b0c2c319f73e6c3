import functools
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from boostlab.catalog import find_lesson
from boostlab.cli.options import course_option
from boostlab.errors import UserError


@click.command("grade")
@click.argument("lesson_name", metavar="LESSON")
@click.argument(
    "paths", nargs=-1, metavar="[PATH]...", type=click.Path(exists=True, path_type=Path)
)
@course_option
@click.option(
    "--roster",
    "rosters",
    multiple=True,
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The LMS's grade sheet, or a CSV or Excel list of the class. It is remembered.",
)
@click.option(
    "--unconfined",
    is_flag=True,
    help="Run students' code with your own rights, on a system that cannot confine it.",
)
@click.option(
    "--keep-extra-credit",
    is_flag=True,
    help="Confirm the extra credit given so far in nbgrader's formgrader, even past a maximum.",
)
def command(
    lesson_name: str,
    paths: tuple[Path, ...],
    course_dir: Path,
    rosters: tuple[Path, ...],
    unconfined: bool,
    keep_extra_credit: bool,
) -> None:
    """Grade submissions, and write the sheet, the feedback and the class report.

    A PATH is a notebook, a folder or a zip file, such as an LMS's download. With no PATH, what has
    changed among the stored submissions is graded again and the files are brought up to date.
    """
    lesson = find_lesson(lesson_name, course_dir)

    from boostlab.autograde.autograder import Autograder
    from boostlab.course.folder import Course
    from boostlab.course.interruptions import explained
    from boostlab.sandbox.limits import CLASS_SEARCH_SECONDS

    autograder = Autograder(not unconfined, CLASS_SEARCH_SECONDS)
    with explained(), ExitStack() as stack:
        start_autograder = functools.cache(lambda: stack.enter_context(autograder))
        if paths and not (course_dir / "grades" / f"{lesson.name}.csv").exists():
            start_autograder()  # It is sure to be needed, so it warms up while the files come in.

        from boostlab.intake.store import Store
        from boostlab.lms.receive import receive
        from boostlab.reports.grade_class import grade_class
        from boostlab.reports.summary import summarise

        course = Course.create(course_dir) if paths else Course.open(course_dir)
        with course.locked():
            intake = receive(course, lesson, paths, rosters)
            if not paths and not Store(course, lesson).receipts():
                raise UserError(
                    f"{course_dir} holds no submissions for {lesson.name}. Give a PATH: a "
                    "notebook, a folder or a zip file."
                )
            run = grade_class(course, lesson, start_autograder, _progress, keep_extra_credit)
        click.echo(summarise(Course(course_dir), lesson, run, intake.lines()))


def _progress(finished: Iterable[Any], total: int) -> Any:
    return click.progressbar(finished, total, "Grading", show_pos=True, file=sys.stderr)
