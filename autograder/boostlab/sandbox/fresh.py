"""A process for one notebook, where there is no fork. It talks over its standard streams."""

import contextlib
import os
import pickle
import threading
import time

from boostlab.sandbox.session import Session, discard_output

_POLL = 0.5


def main(folder: str, grader: str) -> None:
    threading.Thread(target=_end_with, args=[int(grader), folder], daemon=True).start()
    with os.fdopen(os.dup(0), "rb") as requests, os.fdopen(os.dup(1), "wb") as replies:
        discard_output()
        order = pickle.load(requests)
        session = Session()
        session.prepare(order["handout"], order["libraries"])
        os.chdir(order["scratch"])
        session.serve(requests, replies)


def _end_with(grader: int, folder: str) -> None:
    time.sleep(_POLL)  # by when most notebooks are done, and are spared these imports
    import shutil

    import psutil

    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(grader)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_POLL)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)
