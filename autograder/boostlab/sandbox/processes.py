"""Starting and ending the process of one notebook: by forking a warm one, or else afresh."""

import contextlib
import itertools
import json
import os
import pickle
import queue
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, Protocol

import psutil

from boostlab.errors import OurFault
from boostlab.paths import PACKAGE
from boostlab.sandbox import linux

_SETTINGS = {
    # Under a limit on memory, a threaded BLAS hangs; and the notebooks already fill the cores.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "JOBLIB_MULTIPROCESSING": "0",  # so that `n_jobs=-1` works with no new process
    "LOKY_MAX_CPU_COUNT": "1",
    "MALLOC_ARENA_MAX": "1",  # or each thread reserves 64 MB of the limit
    "ARROW_DEFAULT_MEMORY_POOL": "system",  # likewise, where pandas has pyarrow
    "MPLBACKEND": "agg",
    "PYTHONBREAKPOINT": "0",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
# All that a confined notebook sees of the instructor's environment, which may hold tokens.
_PASSED_ON = "HOME PATH LD_LIBRARY_PATH PYTHONHOME PYTHONPYCACHEPREFIX XDG_CACHE_HOME MPLCONFIGDIR"
_BOOT = (
    "import gc,json,sys; gc.disable(); sys.path[:] = json.loads(sys.argv[1]); "
    "import {0}; {0}.main(*sys.argv[2:])"
)
# Ctrl-C goes to the grader alone, which then ends the rest.
if sys.platform == "win32":
    _APART: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _APART: dict[str, Any] = {"start_new_session": True}
_CHUNK = 2**18


class Child(Protocol):
    def send(self, request: object) -> None:
        """Queue a request. Never waits for the child."""

    def receive(self, timeout: float) -> bytes | None:
        """Return what has arrived: None if nothing has, and b"" if nothing more can."""

    def end(self) -> int:
        """Kill it, with all that it started, and return its exit code."""


class Launcher:
    """Starts children that all import the same handout. Safe to share between threads."""

    def __init__(self, confined: bool) -> None:
        self.confined = confined
        self._folder = Path(tempfile.mkdtemp(prefix="boostlab-")).resolve()
        self._numbers = itertools.count()
        self._free: list[Path] = []
        self._lock = threading.Lock()
        self._handout = ""
        self._private: list[str] = []
        self._warm = _Warm(self._folder, confined) if linux.CAN_FORK else None

    def use_handout(self, package: Path) -> None:
        """Give children a copy, and no access to its lesson's folder or to the course's."""
        self._private = [str(package.parent), str(package.parent.parent.parent)]
        # By this name, a crash's description knows that the code in it is not the student's.
        self._handout = str(self._folder / "site-packages")
        shutil.copytree(
            package, Path(self._handout, PACKAGE.name), ignore=lambda *_: ["__pycache__"]
        )

    @contextlib.contextmanager
    def scratch_folder(self) -> Iterator[Path]:
        """Lend an empty folder. They are reused, since confining a child to a new one is slow."""
        with self._lock:
            folder = self._free.pop() if self._free else None
        if not folder:
            folder = self._folder / "scratch" / str(next(self._numbers))
            folder.mkdir(parents=True)
        try:
            yield folder
        finally:
            with contextlib.suppress(OSError):
                for entry in folder.iterdir():
                    _remove(entry) if entry.is_dir() and not entry.is_symlink() else entry.unlink()
                if not any(folder.iterdir()):
                    self._free.append(folder)

    def start(self, scratch: Path, libraries: list[str]) -> Child:
        order = {"handout": self._handout, "scratch": str(scratch), "libraries": libraries}
        with self._lock:
            if not self._warm:
                return _Fresh(self._folder, order)
            if not self._warm.is_alive():
                self._warm.close()
                self._warm = _Warm(self._folder, self.confined)
            warm = self._warm
        return _Fork(warm, order | {"confined": self.confined, "private": self._private})

    def close(self) -> None:
        if self._warm:
            self._warm.close()
        _remove(self._folder)


def _remove(folder: Path) -> None:
    with contextlib.suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)


def _python(module: str, folder: Path, confined: bool, *arguments: str, **streams: Any) -> Any:
    """Start a new interpreter, never a fork of this one: this one holds the expected values."""
    kept = {k: v for k, v in os.environ.items() if not confined or k in _PASSED_ON.split()}
    kept.pop("PYTHONDONTWRITEBYTECODE", None)  # or every notebook compiles the libraries anew
    # The working folder can hold a student's `numpy.py`.
    places = [Path(entry).resolve() for entry in sys.path]
    path = [str(p) for p in places if p != Path.cwd() or p == PACKAGE.parent]
    boot = _BOOT.format(f"{linux.__package__}.{module}")
    return subprocess.Popen(
        [sys.executable, "-P", "-c", boot, json.dumps(path), str(folder), *arguments],
        env=kept | _SETTINGS,
        stderr=subprocess.DEVNULL,
        **_APART,
        **streams,
    )


class _Warm:
    def __init__(self, folder: Path, confined: bool) -> None:
        self._lock = threading.Lock()
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            streams = {"stdin": theirs, "stdout": subprocess.DEVNULL}
            self._process = _python("warm", folder, confined, **streams)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, order: dict[str, Any], *descriptors: int) -> int:
        with self._lock:
            try:
                socket.send_fds(self._control, [json.dumps(order).encode()], descriptors)
                reply = json.loads(self._control.recv(_CHUNK))
            except (OSError, ValueError):
                self._process.kill()
                self._process.wait()
                raise OurFault("the process that starts notebooks ended") from None
        if "error" in reply:
            raise OurFault(f"a notebook could not be started ({reply['error']})")
        return reply["result"]

    def close(self) -> None:
        self._process.kill()  # and the kernel kills its forks
        self._process.wait()
        with self._lock:
            self._control.close()


class _Fork:
    def __init__(self, warm: _Warm, order: dict[str, Any]) -> None:
        self._warm = warm
        self._unsent = memoryview(b"")
        self._socket, theirs = socket.socketpair()
        with theirs, contextlib.ExitStack() as on_failure:
            on_failure.callback(self._socket.close)
            self._pid = warm.ask(order, theirs.fileno())
            on_failure.pop_all()

    def send(self, request: object) -> None:
        self._unsent = memoryview(pickle.dumps(request))

    def receive(self, timeout: float) -> bytes | None:
        self._socket.settimeout(timeout)
        try:
            if self._unsent:
                self._unsent = self._unsent[self._socket.send(self._unsent) :]
            return None if self._unsent else self._socket.recv(_CHUNK)
        except TimeoutError:
            return None
        except ConnectionError:
            return b""

    def end(self) -> int:
        with self._socket:
            return self._warm.ask({"end": self._pid})


class _Fresh:
    def __init__(self, folder: Path, order: dict[str, Any]) -> None:
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        self._process = _python("fresh", folder, False, str(os.getpid()), **streams)
        # Windows cannot wait on a pipe with a timeout, so threads do the waiting.
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._replies: queue.Queue[bytes] = queue.Queue(maxsize=64)
        self._has_ended = False
        threading.Thread(target=self._write, args=[self._process.stdin], daemon=True).start()
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()
        self.send(order)

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while unsent := self._requests.get():
                while unsent:
                    unsent = unsent[pipe.write(unsent) :]

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while not self._has_ended and (chunk := pipe.read(_CHUNK)):
                self._replies.put(chunk)
        self._replies.put(b"")

    def send(self, request: object) -> None:
        self._requests.put(pickle.dumps(request))

    def receive(self, timeout: float) -> bytes | None:
        try:
            return self._replies.get(timeout=timeout)
        except queue.Empty:
            return None

    def end(self) -> int:
        self._has_ended = True
        self._requests.put(b"")
        with contextlib.suppress(psutil.Error):
            for process in psutil.Process(self._process.pid).children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    process.kill()
        self._process.kill()
        while self.receive(0):  # so that the reader is not left waiting for room
            pass
        return self._process.wait()
