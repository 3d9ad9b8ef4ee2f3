"""The `fetch` stage: a pretrained model, so that later stages need no network."""

import shutil
from pathlib import Path

from dress.data.fetching import ORIGIN, fetch_huggingface, fetch_stanza
from dress.data.taggers.stanza_tagger import TRANSFORMERS, transformers_needed
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe
from dress.stages.planning.planner import Planner
from dress.text.writing import write_json


def plan(planner: Planner, label: str, settings: dict[str, str | None]) -> Recipe:
    """`settings` has `library` and `model`, and Stanza's `language` or a `revision`."""
    return planner.add("fetch", label, settings, {})


def run(job: Job) -> None:
    if job.settings["library"] == "stanza":
        # Files that an earlier attempt finished are checked and kept.
        downloads = job.work / "model"
        fetch_stanza(job.settings["language"], job.settings["model"] or "default", downloads)
        for name in transformers_needed(downloads, job.settings["language"]):
            remedy = f"set anonymize.model to a Stanza folder with that as {TRANSFORMERS}/{name}"
            _copy(fetch_huggingface(name, remedy=remedy), downloads / TRANSFORMERS / name)
        shutil.move(downloads, job.out / "model")
    else:
        name = job.settings["model"]
        snapshot = fetch_huggingface(name, job.settings["revision"])
        _copy(snapshot, job.out / "model")
        write_json(job.out / "model" / ORIGIN, {"name": name, "revision": snapshot.name})


def _copy(snapshot: Path, destination: Path) -> None:
    destination.mkdir(parents=True, exist_ok=True)
    for path in filter(Path.is_file, snapshot.iterdir()):
        shutil.copyfile(path, destination / path.name)
