"""`dress stage`: one job of the workflow."""

import logging
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.config.running import Device
from dress.config.settings import Settings
from dress.errors import UserError
from dress.pipeline.costs import wants_gpu
from dress.pipeline.frozen import mistake_file, read_plan
from dress.pipeline.runner import build
from dress.provenance.recipe import MANIFEST, Recipe
from dress.text.reading import read_text
from dress.text.writing import write_text

_SLURM_GPUS = ("SLURM_STEP_GPUS", "SLURM_JOB_GPUS", "SLURM_GPUS_ON_NODE")

log = logging.getLogger("dress")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("plan", type=Path, help="a plan under results/runs/")
    parser.add_argument("artifact", type=Path, help="its folder in the store, or its manifest")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--log", type=Path, help="write messages to this file too")
    parser.add_argument(
        "--cluster", action="store_true", help="after a user's mistake, make retries fail at once"
    )


def run(arguments: Namespace) -> None:
    if arguments.log:
        log.addHandler(logging.FileHandler(arguments.log, encoding="utf-8"))
        sys.excepthook = lambda *error: log.error("This is a fault in DRESS:", exc_info=error)
    plan = read_plan(arguments.plan)
    recipe = plan.recipes.get(arguments.artifact.as_posix().removesuffix(f"/{MANIFEST}"))
    if recipe is None:
        raise UserError(f"{arguments.artifact} is not an artifact of {arguments.plan}.")
    mistake = mistake_file(arguments.plan, recipe)
    if arguments.cluster and mistake.exists():
        raise UserError(read_text(mistake).strip())
    try:
        settings = plan.settings.model_copy(update={"device": _device(recipe, plan.settings)})
        build(recipe, settings, arguments.threads, arguments.plan.stat().st_mtime)
    except UserError as error:
        if arguments.cluster:
            write_text(mistake, f"{error}\n")
        raise


def _device(recipe: Recipe, settings: Settings) -> Device:
    if not wants_gpu(recipe, settings):
        return "cpu"
    if not any(os.getenv(name) for name in _SLURM_GPUS):
        return settings.device
    fault = _gpu_fault()
    if fault is None:
        return "cuda"
    problem = f"Slurm gave {recipe.stage} ({recipe.label}) a GPU that PyTorch cannot use: {fault}."
    if not settings.cluster.allow_cpu:
        raise UserError(
            f"{problem} Install a PyTorch that fits the node's driver, or set 'device: cpu' to ask "
            "for no GPU, or 'cluster.allow_cpu: true' to go on without it."
        )
    log.warning("%s Going on with the CPU.", problem)
    return "cpu"


def _gpu_fault() -> str | None:
    """A card can be listed and still be busy, or too old for this build; so compute on it."""
    import torch

    try:
        torch.ones(1, device="cuda").add(1).item()
    except (AssertionError, RuntimeError) as error:
        return str(error).partition("\n")[0].rstrip(".")
    return None
