"""`dress edits`: what each output does to its source."""

import argparse

from dress.cli.columns import print_columns, print_json, print_signatures
from dress.cli.scoring_flags import add_flags, output_names, read_files, source_name
from dress.evaluation.checks import check_belonging, check_outputs
from dress.evaluation.edits import count_lines, require_sentences, summarize_edits

_HEADINGS = {"len": "Len", "ter": "TER", "ins": "Ins", "del": "Del", "sub": "Sub", "shift": "Shift"}


def configure(parser: argparse.ArgumentParser) -> None:
    add_flags(parser, references=False)


def run(arguments: argparse.Namespace) -> None:
    outputs = output_names(arguments)
    sources, _, systems = read_files(arguments, outputs)
    named = list(zip(outputs, systems, strict=True))
    for name, lines in [(source_name(arguments), sources), *named]:
        require_sentences(lines, name)
    check_belonging(sources, dict(named), [])
    check_outputs(dict(named), [sources], "sources")
    results = [{"output": path, **summarize_edits(count_lines(sources, x))} for path, x in named]
    if arguments.json:
        print_json(results)
        return
    rows = [[row["output"], *(f"{row[key]:.2f}" for key in _HEADINGS)] for row in results]
    print_columns([["output", *_HEADINGS.values()], *rows])
    print_signatures(results[0]["signature"])
