import shutil
from contextlib import nullcontext

import pytest

from boostlab.autograde import autograder
from boostlab.course.folder import Course
from boostlab.course.release import release_lesson
from tests.grading.classroom import LESSON, Classroom
from tests.marking.marker import hand_in_the_class
from tests.support.browser import PATIENCE, chromium


@pytest.fixture(scope="package")
def graded(tmp_path_factory):
    """A made-up class that is graded once, a copy of it, and an autograder that stays warm."""
    folder = tmp_path_factory.mktemp("marking")
    room = Classroom(Course.create(folder / "room" / "my course"), folder / "room" / "inbox")
    release_lesson(room.course, LESSON)
    roster = hand_in_the_class(room)
    with (
        autograder.Autograder(confined=not autograder.why_not_confinable()) as warm,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(autograder, "Autograder", lambda *settings: nullcontext(warm))
        room.grade("--roster", roster)
        yield room, shutil.copytree(folder / "room", folder / "copy")


@pytest.fixture
def room(graded):
    room, copy = graded
    shutil.rmtree(room.inbox.parent)
    shutil.copytree(copy, room.inbox.parent)
    return room


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def context(browser):
    """A browser profile, in which no script may fail and nothing may come from the internet."""
    faults = []
    with browser.new_context(viewport={"width": 1366, "height": 768}) as opened:
        opened.set_default_timeout(PATIENCE * 1000)
        opened.on("weberror", lambda error: faults.append(error.error))
        opened.route(
            lambda url: not url.startswith(("http://127.0.0.1:", "file:")),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        yield opened
    assert not faults


@pytest.fixture
def page(context):
    return context.new_page()
