"""Choosing the device and the number of threads, and how freed memory is kept."""

import ctypes
import platform

import torch

from dress.config.running import resolve_device

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # the numbers of glibc's options


def choose_device(name: str, threads: int | None = None) -> torch.device:
    """With `threads`, as in a job, it tunes the whole process."""
    if threads:
        torch.set_num_threads(threads)
        _keep_freed_memory()
    return torch.device(resolve_device(name))


def _keep_freed_memory() -> None:
    """glibc would hand each large tensor back to the system, and fault it in at the next step."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_MMAP_THRESHOLD, 2**25)
        libc.mallopt(_TRIM_THRESHOLD, 2**29)
