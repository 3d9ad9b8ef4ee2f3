"""Sentence simplification with deep reinforcement learning."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dress.version import __version__

if TYPE_CHECKING:
    from dress.evaluation.scoring import score
    from dress.inference.simplifier import load

__all__ = ["__version__", "load", "score"]

# Imported on first use, so that scoring never pays for torch.
_LAZY = {"load": "dress.inference.simplifier", "score": "dress.evaluation.scoring"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'dress' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
