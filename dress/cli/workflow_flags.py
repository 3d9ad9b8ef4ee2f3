"""What the commands that work on a run's results share."""

from argparse import ArgumentParser
from contextlib import AbstractContextManager, chdir
from pathlib import Path

from dress.errors import UserError
from dress.provenance.recipe import RESULTS


def add_directory(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--directory", type=Path, default=Path(), help="the folder that holds results/"
    )


def inside(directory: Path) -> AbstractContextManager[None]:
    if not (directory / RESULTS).is_dir():
        raise UserError(
            f"{directory / RESULTS} does not exist. Name a run's folder with --directory."
        )
    return chdir(directory)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
