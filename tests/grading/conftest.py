import shutil
from contextlib import nullcontext

import pytest

from boostlab.autograde import autograder
from boostlab.course.folder import Course
from boostlab.course.release import release_lesson
from tests.grading.classroom import LESSON, Classroom
from tests.support.browser import chromium


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """A course, a copy of it as it was when new, and a real autograder that stays warm for it."""
    folder = tmp_path_factory.mktemp("grading")
    course = Course.create(folder / "my course")
    release_lesson(course, LESSON)
    fresh = shutil.copytree(course.root, folder / "fresh")
    with autograder.Autograder(confined=not autograder.why_not_confinable()) as warm:
        yield course, fresh, warm


@pytest.fixture
def room(released, tmp_path, monkeypatch):
    course, fresh, warm = released
    shutil.rmtree(course.root)
    shutil.copytree(fresh, course.root)
    monkeypatch.setattr(autograder, "Autograder", lambda *settings: nullcontext(warm))
    (tmp_path / "inbox").mkdir()
    return Classroom(course, tmp_path / "inbox")


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    """A page with no internet. `page.fetched` lists what it asked of any server but ours."""
    opened = browser.new_page()
    opened.set_default_timeout(90_000)
    opened.fetched = []
    opened.route(
        lambda url: not url.startswith(("http://127.0.0.1:", "file:")),
        lambda route: (opened.fetched.append(route.request.url), route.abort()),
    )
    yield opened
    opened.close()
