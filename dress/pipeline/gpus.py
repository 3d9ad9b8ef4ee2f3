"""Which device a job gets. Without a cluster to hand out the GPUs, jobs take turns on them."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import product

from filelock import FileLock, Timeout

from dress.config.running import gpu_fault, resolve_device
from dress.config.settings import Settings
from dress.errors import UserError
from dress.pipeline.costs import wants_gpu
from dress.provenance.locks import LOCKS
from dress.provenance.recipe import Recipe

_SLURM_GPUS = ("SLURM_STEP_GPUS", "SLURM_JOB_GPUS", "SLURM_GPUS_ON_NODE")
_POLL_SECONDS = 0.5

log = logging.getLogger(__name__)


@contextmanager
def device_for(recipe: Recipe, settings: Settings, on_cluster: bool) -> Iterator[str]:
    if not wants_gpu(recipe, settings):
        yield "cpu"
        return
    turn = None if on_cluster else _take_turn(recipe, settings.jobs_per_gpu)
    try:
        is_given = any(map(os.getenv, _SLURM_GPUS))
        yield _given_by_slurm(recipe, settings) if is_given else resolve_device(settings.device)
    finally:
        if turn:
            turn.release()


def _take_turn(recipe: Recipe, jobs_per_gpu: int) -> FileLock | None:
    """Wait for a place on a card that works, and make that card the current one."""
    import torch

    cards, has_waited = list(range(torch.cuda.device_count() * torch.cuda.is_available())), False
    while cards:
        for place, card in product(range(jobs_per_gpu), cards):
            name = f"{torch.cuda.get_device_properties(card).uuid}-{place}.lock"
            turn = FileLock(LOCKS / "gpus" / name, blocking=False)
            with suppress(Timeout):
                turn.acquire()
                if gpu_fault(card) is None:
                    return turn
                turn.release()
                cards.remove(card)
                break
        else:
            if not has_waited:
                log.info("%s (%s) waits for a GPU; see jobs_per_gpu.", recipe.stage, recipe.label)
            has_waited = True
            time.sleep(_POLL_SECONDS)
    return None


def _given_by_slurm(recipe: Recipe, settings: Settings) -> str:
    if (fault := gpu_fault()) is None:
        return "cuda"
    problem = f"Slurm gave {recipe.stage} ({recipe.label}) a GPU that PyTorch cannot use: {fault}"
    if not settings.cluster.allow_cpu:
        raise UserError(
            f"{problem} Or set 'device: cpu' to ask for no GPU, "
            "or 'cluster.allow_cpu: true' to go on without it."
        )
    log.warning("%s Going on with the CPU.", problem)
    return "cpu"
