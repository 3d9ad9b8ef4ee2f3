"""Builds one artifact: checks that its plan still holds, runs its stage, writes its manifest."""

import json
import math
import os
import time
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from typing import Any

from dress.config.settings import Settings
from dress.errors import UserError
from dress.extension_loader import pinned
from dress.pipeline.lengthening import can_go_on, go_on_from_shorter, keep_last_state
from dress.provenance.checksums import hash_files, hash_path, hash_value, unequal_names
from dress.provenance.code import shown
from dress.provenance.environment import describe_checkout, describe_environment
from dress.provenance.job import Job
from dress.provenance.locks import LOCKS, locked, require_held
from dress.provenance.manifest import (
    HashedInput,
    Manifest,
    hash_contents,
    intact_checksum,
)
from dress.provenance.recipe import MANIFEST, WORK, Input, Recipe
from dress.provenance.reuse import copy_twin, may_reuse, take_over_checkpoint
from dress.provenance.unversioned import protect
from dress.stages.planning.keys import REPORTS, stage_code
from dress.text.writing import remove, write_json, write_text


def build(recipe: Recipe, settings: Settings, threads: int, planned_at: float = math.inf) -> None:
    """`planned_at` is when the run began, by the file system's clock."""
    with locked(recipe.name):
        if not recipe.is_built and not _recover(recipe, planned_at):
            with pinned(recipe.extensions):
                _build(recipe, settings, threads)


def spare_manifest(name: str) -> Path:
    return LOCKS / f"{name}.json"


def _recover(recipe: Recipe, planned_at: float) -> bool:
    """Snakemake removes the manifest as a job starts, even if an earlier run's job has just won."""
    spare = spare_manifest(recipe.name)
    if not spare.exists() or spare.stat().st_mtime < planned_at:
        return False
    text = spare.read_text(encoding="utf-8")
    if json.loads(text)["outputs"] != hash_contents(recipe.folder):
        return False
    write_text(recipe.folder / MANIFEST, text)
    return True


def _build(recipe: Recipe, settings: Settings, threads: int) -> None:
    _check_code(recipe)
    inputs = {name: _checked(link) for name, link in recipe.inputs.items()}
    work = WORK / recipe.name
    job = Job(
        settings=recipe.settings,
        inputs={name: Path(link.path) for name, link in inputs.items()},
        out=work / "unfinished",
        work=work,
        label=recipe.label,
        threads=threads,
        device=settings.device,
        checkpoint_minutes=settings.checkpoints.minutes,
        extensions=recipe.extensions,
        saves_last_state=can_go_on(recipe),
    )
    for leftover in (job.out, *work.glob(".*.tmp")):
        remove(leftover)
    job.out.mkdir(parents=True)

    if (
        recipe.stage not in REPORTS
        and may_reuse(recipe)
        and (twin := copy_twin(recipe, inputs, job.out))
    ):
        making = twin.model_dump(include={"started", "seconds", "earlier_seconds", "environment"})
        making["reused"] = twin.reused or twin.folder.as_posix()
    else:
        take_over_checkpoint(recipe, inputs)
        if job.saves_last_state:
            go_on_from_shorter(recipe, inputs)
        making = _run(recipe.stage, job)
    manifest = Manifest(
        **recipe.model_dump(exclude={"inputs"}),
        inputs=inputs,
        outputs=hash_files(job.out),
        code_hash=hash_value(recipe.code),
        seed=recipe.settings.get("seed"),
        **making,
    )
    require_held(recipe.name)
    for path in (job.out / MANIFEST, spare_manifest(recipe.name)):
        write_text(path, manifest.model_dump_json(indent=2) + "\n")
    recipe.folder.parent.mkdir(parents=True, exist_ok=True)
    remove(recipe.folder)  # Snakemake makes it empty, and a forced rerun leaves it so
    os.replace(job.out, recipe.folder)
    protect(recipe.folder)
    keep_last_state(recipe.name)
    remove(work)


def _run(stage: str, job: Job) -> dict[str, Any]:
    """Returns when, for how long and where."""
    checkout, earlier_seconds = describe_checkout(), _count_attempt(job.work)
    started, clock = datetime.now(UTC), time.monotonic()
    import_module(f"dress.stages.{stage}").run(job)
    return {
        "started": started.isoformat(timespec="seconds"),
        "seconds": round(time.monotonic() - clock, 2),
        "earlier_seconds": earlier_seconds,
        "environment": describe_environment(job.threads, checkout),
    }


def _count_attempt(work: Path) -> float:
    """The seconds that checkpoints carry over. A killed attempt lasted until its last one."""
    record, seconds = work / "attempt.json", 0.0
    saved = [path.stat().st_mtime for path in work.glob("checkpoint-*")]
    if saved and record.exists():
        seconds = json.loads(record.read_bytes()) + max(max(saved) - record.stat().st_mtime, 0)
    write_json(record, round(seconds, 2))
    return round(seconds, 2)


def _check_code(recipe: Recipe) -> None:
    if changed := unequal_names(stage_code(recipe.stage, recipe.extensions), recipe.code):
        raise UserError(
            f"The code in {shown(changed[0])} has changed since this run started. "
            "Start it again: all that is finished and still valid is kept."
        )


def _checked(link: Input) -> HashedInput:
    """Bytes that are not the ones that the key stands for must not pass under it."""
    path = Path(link.path)
    if not path.exists():
        raise UserError(f"{path} has gone since this run started.")
    if link.artifact is not None:
        checksum = intact_checksum(path, Path(link.artifact))
    elif (checksum := hash_path(path)) != link.identity:
        raise UserError(f"{path} has changed since this run started. Start it again.")
    return HashedInput(**link.model_dump(), sha256=checksum)
