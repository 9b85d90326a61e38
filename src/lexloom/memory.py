"""How much more memory this process can have, and giving back what it has freed."""

import ctypes
import platform
import sys
from pathlib import Path

import psutil

_CONTAINER = Path("/sys/fs/cgroup")


def available_memory() -> int:
    """The least that the machine, the container and the process's own limits leave, in bytes."""
    process = psutil.Process()
    rooms = [psutil.virtual_memory().available + psutil.swap_memory().free]
    if sys.platform == "linux":
        used = process.memory_info()
        for kind, taken in (psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data):
            rooms += [limit - taken] if (limit := process.rlimit(kind)[0]) > 0 else []
        for path in _CONTAINER / "memory.max", _CONTAINER / "memory" / "memory.limit_in_bytes":
            if path.exists() and (text := path.read_text().strip()).isdigit():
                rooms.append(int(text) - used.rss)
    return int(min(rooms))


def return_freed_memory() -> None:
    """glibc keeps what many small arrays took, and the large ones that follow cannot use it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
