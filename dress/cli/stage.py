"""`dress stage`: one job of the workflow."""

import logging
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.errors import UserError
from dress.pipeline.frozen import mistake_file, read_plan
from dress.pipeline.gpus import device_for
from dress.pipeline.runner import build
from dress.provenance.recipe import MANIFEST
from dress.text.reading import read_text
from dress.text.writing import write_text

log = logging.getLogger("dress")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("plan", type=Path, help="a plan under results/runs/")
    add("artifact", type=Path, help="its folder in the store, or its manifest")
    add("--threads", type=int, default=1)
    add("--log", type=Path, help="write messages to this file too")
    add("--cluster", action="store_true", help="after a user's mistake, make retries fail at once")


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
        with device_for(recipe, plan.settings, arguments.cluster) as device:
            settings = plan.settings.model_copy(update={"device": device})
            build(recipe, settings, arguments.threads, arguments.plan.stat().st_mtime)
    except UserError as error:
        if arguments.cluster:
            write_text(mistake, f"{error}\n")
        raise
