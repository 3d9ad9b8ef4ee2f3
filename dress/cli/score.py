"""`dress score`: SARI, BLEU and FKGL of anyone's output files."""

import argparse

from dress.cli.columns import print_json, print_results
from dress.cli.scoring_flags import add_flags, read_files, source_name
from dress.errors import UserError
from dress.evaluation.checks import check_outputs, check_test_set
from dress.evaluation.scorers import SCORERS, Scorer
from dress.evaluation.scoring import score_systems

_HEADINGS = {
    "sari": "SARI",
    "sari_add": "add",
    "sari_keep": "keep",
    "sari_del": "delete",
    "bleu": "BLEU",
    "fkgl": "FKGL",
    "compression": "compression",
    "copies": "copies",
    "splits": "splits",
}


def configure(parser: argparse.ArgumentParser) -> None:
    add_flags(parser, references=True)


def run(arguments: argparse.Namespace) -> None:
    scores = score_systems(*prepare(arguments, arguments.outputs))
    results = [{"output": path, **row} for path, row in zip(arguments.outputs, scores, strict=True)]
    if arguments.json:
        print_json(results)
    else:
        print_results(results, _HEADINGS)


def prepare(arguments: argparse.Namespace, outputs: list[str]) -> tuple[Scorer, list[list[str]]]:
    """The scorer of the chosen test set, and the lines of each output file."""
    if arguments.test_set is None and not arguments.refs:
        raise UserError("--source needs --refs, with one or more reference files.")
    sources, references, systems = read_files(arguments, outputs)
    check_test_set(sources, references, arguments.variant, source_name(arguments))
    check_outputs(dict(zip(outputs, systems, strict=True)), references)
    return SCORERS[arguments.variant](sources, references), systems
