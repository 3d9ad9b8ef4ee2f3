"""The `download` stage: the files of one entry of the catalog."""

import shutil
from pathlib import Path

from dress.config.catalog import Download
from dress.data.download import unpack
from dress.errors import UserError
from dress.provenance.job import Job
from dress.provenance.recipe import RESULTS, Recipe
from dress.stages.planning.planner import Planner

# Outside the store, so that a record outlives the download that it was made for.
FIRST_USE = RESULTS / "checksums"


def plan(planner: Planner, entry: str) -> Recipe:
    settings = {"files": planner.catalog.downloads(entry)}
    licensed = planner.catalog.entries[entry].licensed
    return planner.add("download", entry, settings, {}, licensed=licensed)


def run(job: Job) -> None:
    from dress.data.download import UnreachableError, local_copy, obtain  # requests is slow to load

    downloads = {name: Download(**fields) for name, fields in job.settings["files"].items()}
    found: dict[str, Path] = {}
    for name, download in downloads.items():
        try:
            found[name] = obtain(download, job.work, FIRST_USE)
        except UnreachableError as error:
            others = [
                other for other in downloads if other != name and not local_copy(downloads[other])
            ]
            also = f" The same goes for {', '.join(others)}." if others else ""
            raise UserError(f"{error}{also}") from None
    for name, path in found.items():
        (job.out / name).parent.mkdir(parents=True, exist_ok=True)
        if downloads[name].unpack:
            unpack(path, job.out / name, name)
        elif path == local_copy(downloads[name]):
            shutil.copyfile(path, job.out / name)
        else:
            shutil.move(path, job.out / name)
