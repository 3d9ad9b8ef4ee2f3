"""Snakemake reads --configfile and --config before the Snakefile, and meets a mistake in them with
a traceback. The default profile comes earlier still, and has them checked here."""

import re
import shlex
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

import yaml

from dress.config.load import read_yaml
from dress.config.validation import nested
from dress.errors import UserError


def check(words: Sequence[str]) -> None:
    try:
        check_flags(words)
    except UserError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    # This is the installed copy. The Snakefile must be free to import the one beside it.
    for name in [name for name in sys.modules if name.partition(".")[0] == "dress"]:
        del sys.modules[name]


def check_flags(words: Sequence[str]) -> None:
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="*", action="append", default=[])
    parser.add_argument("--config", "-C", nargs="*", action="append", default=[])
    given = vars(parser.parse_known_args(words)[0])
    for flag, check_one in (("configfile", _check_file), ("config", _check_entry)):
        if len(given[flag]) > 1:
            note = f"Snakemake reads only the last --{flag}. To use all, list them after one."
            print(f"note: {note}", file=sys.stderr)
        for word in given[flag][-1] if given[flag] else ():
            check_one(word)


def _check_file(name: str) -> None:
    read_yaml(Path(name))
    try:
        content = yaml.safe_load(Path(name).read_text(encoding="utf-8"))  # as Snakemake will
    except (UnicodeError, yaml.reader.ReaderError):
        raise UserError(f"{name}: Snakemake reads only UTF-8. Save it as UTF-8.") from None
    if content is None:
        raise UserError(f"{name} holds no settings. Add one, or leave it out of --configfile.")


def _check_entry(entry: str) -> None:
    name, equals, value = entry.partition("=")
    if equals and re.fullmatch(r"[\w-]+(\.[\w-]+)+", name):
        section, _, rest = name.partition(".")
        right = shlex.quote(f"{section}={{{nested(rest, value)}}}")
        raise UserError(f"--config takes no dotted name such as '{name}'. Write: --config {right}")
    if not (equals and re.fullmatch(r"[a-zA-Z_][\w-]*\w", name)):
        raise UserError(
            f"--config has '{entry}', which is not a setting's name=value. Quote a value that has "
            "spaces, as in --config 'reward={beta: 0.2}', and put targets before --config."
        )
