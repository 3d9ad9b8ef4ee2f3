"""`dress score`: SARI, BLEU, FKGL or other metrics of anyone's output files."""

import argparse

from dress.cli.columns import print_columns, print_json, print_signatures
from dress.cli.scoring_flags import add_flags, output_names, read_files, source_name
from dress.evaluation.scorers import Scorer, forms, titles
from dress.evaluation.scoring import checked_scorer, choose_metrics, score_systems

_SARI_PARTS = {"sari_add": "add", "sari_keep": "keep", "sari_del": "delete"}


def configure(parser: argparse.ArgumentParser) -> None:
    add_flags(parser, references=True)
    parser.add_argument("--by-line", action="store_true", help="give each line's scores")


def run(arguments: argparse.Namespace) -> None:
    outputs = output_names(arguments)
    scorer, systems = prepare(arguments, outputs)
    shown = {"with_rewriting": not arguments.metric, "by_line": arguments.by_line}
    scores = zip(outputs, score_systems(scorer, systems, **shown), strict=True)
    results = [{"output": path, **row} for path, row in scores]
    if arguments.json:
        print_json(results)
        return
    rows = [{key: result[key] for key in result if key != "signature"} for result in results]
    if arguments.by_line:
        rows = [
            {
                "output": row["output"],
                "#": str(line),
                **dict(zip(row["lines"], values, strict=True)),
            }
            for row in rows
            for line, values in enumerate(zip(*row["lines"].values(), strict=True), 1)
        ]
    headings = titles(scorer.metrics) | _SARI_PARTS | {"#": "line"}
    digits = forms(scorer.metrics) | {"output": "", "#": ""}
    cells = [[format(row[key], digits.get(key, ".2f")) for key in row] for row in rows]
    print_columns([[headings.get(key, key) for key in rows[0]], *cells])
    print_signatures(results[0]["signature"])


def prepare(arguments: argparse.Namespace, outputs: list[str]) -> tuple[Scorer, list[list[str]]]:
    """The scorer of the chosen test set and metrics, and the lines of each output file."""
    sources, references, systems = read_files(arguments, outputs)
    names = arguments.refs or [f"A reference of {arguments.test_set}"] * len(references)
    scorer = checked_scorer(
        (source_name(arguments), sources),
        list(zip(names, references, strict=True)),
        dict(zip(outputs, systems, strict=True)),
        arguments.variant,
        choose_metrics(arguments.metric, arguments.device),
    )
    return scorer, systems
