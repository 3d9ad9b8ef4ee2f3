"""Which library runs a model and its judge: PyTorch, or CTranslate2 with ONNX Runtime."""

import json
import os
from pathlib import Path
from pkgutil import resolve_name
from typing import Literal, get_args

from dress.config.extensions import Extension
from dress.config.running import resolve_device
from dress.errors import UserError
from dress.extensions import Files, Judge, ours
from dress.inference.description import Rewriter, read_description
from dress.metrics.judged import load_judge

Backend = Literal["auto", "torch", "ctranslate2"]

# By name and never imported, so that they stay out of every stage's key.
_FAST_REWRITER = "dress.policies.seq2seq.fast_rewriter:FastRewriter"
_FAST_MEANING = "dress.judges.fast_meaning:FastMeaning"

_MOST_THREADS = 4  # each holds a batch in memory


def choose_backend(folder: Path, backend: Backend, device: str) -> tuple[Backend, str]:
    """The back end and the device, neither of them "auto"."""
    if backend not in get_args(Backend):
        raise UserError(f"The back end '{backend}' is not auto, torch or ctranslate2.")
    if backend == "torch" or (backend == "auto" and not _is_convertible(folder)):
        return "torch", resolve_device(device)
    if backend == "auto":
        device = "cpu" if device == "auto" and not _has_gpu() else resolve_device(device)
        return ("ctranslate2" if device == "cpu" else "torch"), device
    if not _is_convertible(folder):
        raise UserError(
            f"The model in {folder} cannot run on ctranslate2, which takes only a pretrained "
            "model that was tuned with policy.plain_controls. Use --backend torch."
        )
    if device not in ("auto", "cpu"):
        raise UserError(f"The back end ctranslate2 runs on the CPU. For {device}, use torch.")
    return backend, "cpu"


def open_fast(folder: Path) -> Rewriter:
    return resolve_name(_FAST_REWRITER)(folder, read_description(folder))


def open_judge(extension: Extension, files: Files, device: str, backend: Backend) -> Judge:
    """Beside a model in CTranslate2, our own judge does without PyTorch too."""
    if backend == "ctranslate2" and extension == ours("judge", "meaning"):
        extension = extension.model_copy(update={"use": _FAST_MEANING})
    return load_judge(extension, files, device)


def thread_count() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal() and int(asked):
        return int(asked)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)


def _is_convertible(folder: Path) -> bool:
    description = read_description(folder)
    if description.kind_name != "seq2seq" or description.extensions or not description.tuned:
        return False
    try:
        return json.loads((folder / "policy/model.json").read_bytes())["sizes"]["plain_controls"]
    except (OSError, ValueError, KeyError, TypeError):
        return False  # any damage is named when the model is opened


def _has_gpu() -> bool:
    """Asking PyTorch would take longer than a sentence does."""
    import ctranslate2

    return ctranslate2.get_cuda_device_count() > 0
