"""The `dress` command. Each verb is a module here with `configure(parser)` and `run(arguments)`."""

import argparse
import errno
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from dress.errors import UserError
from dress.version import __version__

COMMANDS = {
    "simplify": "simplify ordinary text with a trained model",
    "score": "SARI, BLEU, FKGL or other metrics of output files",
    "compare": "test output files against a baseline, by paired bootstrap",
    "edits": "length, TER and edit operations of output files",
    "align": "pair the sentences of a complex and a simple document",
    "ratings": "export sheets for human raters, or import the filled ones",
    "init": "lay out the workflow in a folder",
    "status": "show what the latest run has done, is doing, and failed at",
    "audit": "show where an artifact came from",
    "verify": "check recorded checksums against the files",
    "diff": "show which settings, code and inputs differ between two artifacts",
    "keep": "keep trained artifacts after a code change that alters no result",
    "clean": "list or remove what the current config no longer needs",
    "relocate": "move a corpus that is now licensed out of the shared store",
    "crate": "export the results as an RO-Crate",
    "stage": "build one artifact of a plan (the workflow calls this)",
    "publish": "copy artifacts to their readable paths (the workflow calls this)",
}

log = logging.getLogger("dress")


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    arguments = _parser(argv[0] if argv else "").parse_args(argv)
    log.setLevel(logging.INFO)
    log.handlers = [logging.StreamHandler()]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")  # whatever the locale
    try:
        status: int = arguments.run(arguments) or 0
        sys.stdout.flush()
        return status
    except UserError as error:
        return _fail(str(error), 2)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does; Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            place = error.filename or os.getcwd()
            return _fail(f"No room to write in {place}: the disk is full. Free some and rerun.", 1)
        if error.filename is None:
            raise
        return _fail(f"{error.filename}: {error.strerror}.", 2)


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("dress", description="Sentence simplification with DRESS.")
    parser.add_argument("--version", action="version", version=f"dress {__version__}")
    verbs = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        verb = verbs.add_parser(name, help=summary, description=summary)
        if name == chosen:
            command = import_module(f"dress.cli.{name}")
            command.configure(verb)
            verb.set_defaults(run=command.run)
    return parser


def _fail(message: str, status: int) -> int:
    log.error("error: %s", message)
    return status
