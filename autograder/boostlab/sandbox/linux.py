"""All that confinement needs of Linux: Landlock for files, seccomp for the rest, and rlimits.

The module imports anywhere; only `why_not_confinable` and `as_batch_job` may be called elsewhere.
"""

import contextlib
import ctypes
import errno
import functools
import os
import signal
import sys
import sysconfig
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from boostlab.paths import PACKAGE, ROOT
from boostlab.sandbox import limits

if sys.platform != "win32":
    import resource

# macOS has `fork` too, but its system libraries, and NumPy through them, do not survive one.
CAN_FORK = sys.platform == "linux"

_SYSTEM_FILES = (
    "/lib /lib64 /usr/lib /usr/lib64 /etc/ld.so.cache /etc/localtime /usr/share/fonts "
    "/usr/share/zoneinfo /dev/urandom /proc/cpuinfo /sys/devices/system/cpu"
)
# Any other call fails. So there are no sockets, no new processes and no signals, and no `chmod`,
# `utime` or `truncate`, which Landlock lets through (the last on older kernels only).
_ALLOWED_CALLS = """
    read readv pread64 write writev pwrite64 close lseek dup dup2 dup3 pipe pipe2 ftruncate fsync
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect madvise mbind
    futex set_robust_list rseq sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer pause
    clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep
    poll ppoll select pselect6
    getpid getppid gettid getuid geteuid getgid getegid getrusage getrandom uname sysinfo
    exit exit_group
"""
_CLONE_THREAD = 0x10000
_F_SETFL = 4  # the `fcntl` commands up to here concern only the caller's own descriptors
_FIOCLEX, _FIONCLEX = 0x5451, 0x5450
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 1, 22, 2


def why_not_confinable() -> str:
    """Return what this system lacks, or "" if it can confine a notebook."""
    if not CAN_FORK:
        return "confinement needs Linux or WSL2"
    import landlockpy

    try:
        if not landlockpy.supported():
            return "this kernel has no Landlock (Linux has it from 5.13, unless it is turned off)"
    except OSError as error:
        return f"Landlock is blocked here ({error.strerror})"
    try:
        import pyseccomp  # noqa: F401
    except (RuntimeError, OSError):
        return "the system library libseccomp is not installed"
    return ""


@contextlib.contextmanager
def as_batch_job() -> Iterator[None]:
    """Keep this thread, and all that it starts, from interrupting each other at every reply."""
    with contextlib.ExitStack() as undo:
        with contextlib.suppress(OSError):  # some containers forbid it
            if sys.platform == "linux" and os.sched_getscheduler(0) == os.SCHED_OTHER:
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
                undo.callback(os.sched_setscheduler, 0, os.SCHED_OTHER, os.sched_param(0))
        yield


def bind_to_parent() -> None:
    """Make a new fork the leader of its own process group, and end it when its parent ends."""
    parent = os.getppid()
    os.setsid()
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


def limit_resources() -> None:
    mapped = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
    for kind, most in (
        (resource.RLIMIT_AS, mapped + limits.MEMORY),
        (resource.RLIMIT_FSIZE, limits.SCRATCH),
        (resource.RLIMIT_NOFILE, limits.OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        hard = resource.getrlimit(kind)[1]
        allowed = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(kind, (allowed, allowed))


def last_descriptor() -> int:
    return max(map(int, os.listdir("/proc/self/fd")))  # noqa: PTH208


class Confinement:
    """Rules for one scratch folder. The warm process builds them once, and each fork enters."""

    def __init__(self, scratch: Path, handout: Path | None, private: Iterable[Path]) -> None:
        from landlockpy import AccessFS, Ruleset

        read = AccessFS.READ_FILE | AccessFS.READ_DIR
        write = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
        arrange = AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REFER
        remove = AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR

        self._rules = Ruleset()
        listed, readable = _public_paths(scratch.parent, *private)
        for path in listed:
            self._rules.allow_path(path, AccessFS.READ_DIR)  # imports list the folder
        for path, is_folder in readable.items():
            self._rules.allow_path(path, read if is_folder else AccessFS.READ_FILE)
        if handout:
            self._rules.allow_path(handout, read)
        self._rules.allow_path(os.devnull, AccessFS.READ_FILE | write)
        self._rules.allow_path(scratch, read | write | arrange | remove)
        self._filter = _call_filter()

    def enter(self) -> None:
        """Confine this process for good. The caller then closes the descriptors it inherited."""
        self._rules.restrict()
        _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(self._filter))


@functools.cache
def _public_paths(*private: Path) -> tuple[list[Path], dict[Path, bool]]:
    """Return what may be listed, and what may be read, each with whether it is a folder."""
    libraries = [path.resolve() for path in _libraries()]
    hidden = {PACKAGE, ROOT, *private}
    hidden |= {library / PACKAGE.name for library in libraries}  # any other installed copy
    hidden = {path.resolve() for path in hidden if path.exists()}
    listed = [library for library in libraries if library.is_dir() and library not in hidden]
    return listed, {path: path.is_dir() for each in libraries for path in _without(each, hidden)}


def _libraries() -> set[Path]:
    """Return the Python installation and the system's libraries, but no project on `sys.path`."""
    paths = {Path(name) for name in _SYSTEM_FILES.split()}
    paths |= {Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix, "lib")}
    paths |= {Path(sys.prefix, "lib")}
    paths |= {Path(entry) for entry in sys.path if any(Path(entry).glob("*.dist-info"))}
    return {path for path in paths if os.access(path, os.R_OK)}


def _without(path: Path, hidden: set[Path]) -> Iterator[Path]:
    """Yield the fewest paths that cover `path` but nothing in `hidden`: Landlock only allows."""
    above_a_secret = {parent for secret in hidden for parent in secret.parents}
    pending = [path]
    while pending:
        if (path := pending.pop()) in hidden:
            continue
        if path in above_a_secret:
            pending += [entry for entry in path.iterdir() if not entry.is_symlink()]
        else:
            yield path


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


@functools.cache
def _call_filter() -> _Program:
    """Compile the filter here, since libseccomp's own `load` would do so again in every fork."""
    import pyseccomp as seccomp

    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *condition: Any) -> None:
        with contextlib.suppress(OSError):  # an older libseccomp does not know the newest calls
            calls.add_rule(seccomp.ALLOW, name, *([seccomp.Arg(*condition)] if condition else []))

    for name in _ALLOWED_CALLS.split():
        allow(name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets O_TRUNC empty a file that is opened only to be read.
        allow(name, flags, seccomp.MASKED_EQ, os.O_TRUNC, 0)
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(name, flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode)
    allow("clone", 0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD)
    calls.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # so that the C library tries `clone`
    allow("prlimit64", 2, seccomp.EQ, 0)  # reading a limit
    allow("fcntl", 1, seccomp.LE, _F_SETFL)
    allow("fcntl", 1, seccomp.EQ, 1030)  # F_DUPFD_CLOEXEC
    for request in (_FIOCLEX, _FIONCLEX):
        allow("ioctl", 1, seccomp.EQ, request)

    with tempfile.TemporaryFile() as file:
        calls.export_bpf(file)
        file.seek(0)
        instructions = file.read()
    return _Program(len(instructions) // 8, instructions)


@functools.cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def _prctl(option: int, *arguments: int) -> None:
    padded = (*arguments, 0, 0, 0, 0)[:4]
    if _libc().prctl(option, *map(ctypes.c_ulong, padded)):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
