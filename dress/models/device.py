"""Choosing the device and the number of threads."""

import torch

from dress.errors import UserError


def choose_device(name: str, threads: int | None = None) -> torch.device:
    if threads:
        torch.set_num_threads(threads)
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if name == "cuda" and not torch.cuda.is_available():
        raise UserError("Setting 'device' is cuda, but PyTorch finds no GPU that it can use.")
    return torch.device(name)
