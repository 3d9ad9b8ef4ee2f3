import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.errors import UserError
from dress.pipeline.frozen import read_plan
from dress.pipeline.runner import build

log = logging.getLogger("dress")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("plan", type=Path, help="a plan under results/runs/")
    parser.add_argument("artifact", type=Path, help="such as results/store/pretrain-<key>")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--log", type=Path, help="write messages to this file too")


def run(arguments: Namespace) -> None:
    if arguments.log:
        log.addHandler(logging.FileHandler(arguments.log, encoding="utf-8"))
    plan = read_plan(arguments.plan)
    recipe = plan.recipes.get(arguments.artifact.as_posix())
    if recipe is None:
        raise UserError(f"{arguments.artifact} is not an artifact of {arguments.plan}.")
    build(recipe, plan.settings, arguments.threads)
