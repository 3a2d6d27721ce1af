"""What a student's process may touch: it reads libraries, changes only its own folder, and has no network.

Linux enforces that with Landlock, as far as the kernel's version of it goes. Elsewhere the run's own `open` and imports
stop accidents, by the same list of paths.
"""

import ctypes
import os
import signal
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..program.files import READING_LIMIT
from .libraries import Libraries

if sys.platform != "win32":
    import resource
if sys.platform == "linux":
    import landlockpy

MEMORY, FILE_SIZE = 2 * 2**30, 100 * 2**20  # Bytes.
PR_SET_PDEATHSIG = 1  # From <linux/prctl.h>.
# What libraries load or look up as they run. Not all of /usr, since a container may keep a course in /usr/src.
SYSTEM_PATHS = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share", "/nix/store", "/System/Library"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types", "/etc/nsswitch.conf", "/etc/passwd", "/dev/urandom"),
    *("/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
)
FOLDER_VARIABLES = "TMPDIR", "HOME", "USERPROFILE", "MPLCONFIGDIR"  # Libraries write their caches to these.


def readable_paths(libraries: Libraries) -> list[Path]:
    """What every student's process may read. Conda keeps the C libraries of its packages in Python's own `lib`."""
    of_python = Path(sys.executable), Path(sys.prefix, "lib"), Path(sys.base_prefix, "lib")
    of_the_linker = filter(os.path.isabs, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
    shared_objects = (file for folder in of_the_linker for file in Path(folder).glob("*.so*"))
    return [*libraries.paths(), *shared_objects, *of_python, *map(Path, SYSTEM_PATHS), Path(os.devnull)]


def has_landlock() -> bool:
    """Whether this system has Landlock. A container may forbid even the question."""
    if sys.platform == "linux":
        with suppress(OSError):
            return landlockpy.supported()
    return False


def confine(folder: Path, readable: Sequence[Path], seconds: int, with_landlock: bool) -> None:
    """Confine this process for good, and any that it starts. `folder` is its own, and `seconds` its limit on time."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1, 2:
        os.dup2(nowhere, stream)
    tempfile.tempdir = tempfile.mkdtemp(dir=folder)
    os.environ.update(dict.fromkeys(FOLDER_VARIABLES, tempfile.tempdir))
    READING_LIMIT.allow_only([folder, *readable])
    _cap_resources(seconds)
    if with_landlock:
        _apply_landlock(folder, readable)


def end_with_parent() -> None:
    """Make this process a group that its parent can end as one. Linux also ends it if that parent is killed."""
    if sys.platform != "win32":
        os.setpgid(0, 0)
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))


def _cap_resources(seconds: int) -> None:
    if sys.platform != "win32":
        caps = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: 2 * seconds,
            resource.RLIMIT_AS: MEMORY,
            resource.RLIMIT_FSIZE: FILE_SIZE,
        }
        for kind, cap in caps.items():
            with suppress(ValueError, OSError):  # macOS has no cap on memory, and one may be lower already.
                resource.setrlimit(kind, (cap, cap))


def _apply_landlock(folder: Path, readable: Sequence[Path]) -> None:
    """A ruleset denies all that it does not allow, so this one leaves no port to use and no program to run."""
    if sys.platform == "linux":
        access, scope = landlockpy.AccessFS, landlockpy.Scope
        # A rule holds on to an inode, and /proc makes a new one for a folder that nobody has open.
        os.open("/proc/self", os.O_PATH)
        with landlockpy.Ruleset(scoped=scope.SIGNAL | scope.ABSTRACT_UNIX_SOCKET) as rules:
            for path in readable:
                with suppress(FileNotFoundError, PermissionError):
                    rules.allow_path(path, access.READ_FILE | (access.READ_DIR if path.is_dir() else access.NONE))
            rules.allow_path(os.devnull, access.WRITE_FILE)
            rules.allow_path(folder, rules.handled_fs & ~(access.EXECUTE | access.MAKE_BLOCK | access.MAKE_CHAR))
            rules.restrict()
