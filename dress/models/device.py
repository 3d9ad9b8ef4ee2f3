"""Choosing the device and the number of threads."""

import torch

from dress.config.running import resolve_device


def choose_device(name: str, threads: int | None = None) -> torch.device:
    if threads:
        torch.set_num_threads(threads)
    return torch.device(resolve_device(name))
