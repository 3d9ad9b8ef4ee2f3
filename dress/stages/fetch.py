"""The `fetch` stage: a pretrained model, so that later stages need no network."""

import shutil
from pathlib import Path

from dress.data.fetching import ORIGIN, fetch_huggingface, fetch_stanza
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
        shutil.move(downloads, job.out / "model")
    else:
        name = job.settings["model"]
        snapshot = fetch_huggingface(name, job.settings["revision"])
        shutil.copytree(
            snapshot,
            job.out / "model",
            ignore=lambda folder, names: [name for name in names if Path(folder, name).is_dir()],
            copy_function=shutil.copyfile,
        )
        write_json(job.out / "model" / ORIGIN, {"name": name, "revision": snapshot.name})
