"""`dress compare`: does each output differ from a baseline by more than chance?"""

import argparse
from typing import Any

from dress.cli.columns import print_columns, print_json, print_signatures
from dress.cli.score import prepare
from dress.cli.scoring_flags import SEED, add_flags, whole_number
from dress.evaluation.significance import compare
from dress.evaluation.statistics import METRICS


def configure(parser: argparse.ArgumentParser) -> None:
    add_flags(parser, references=True)
    parser.add_argument("--baseline", metavar="FILE", required=True, help="the output to beat")
    parser.add_argument(
        "--resamples", type=whole_number(1, 1_000_000), default=1000, help="default: %(default)s"
    )
    parser.add_argument("--seed", type=SEED, default=12345, help="default: %(default)s")


def run(arguments: argparse.Namespace) -> None:
    scorer, systems = prepare(arguments, [arguments.baseline, *arguments.outputs])
    baseline, *others = [[statistics] for statistics in scorer.count(systems)]
    draws = {"resamples": arguments.resamples, "seed": arguments.seed}
    signature = " ".join(scorer.signatures(**draws).values())
    results = [
        {"output": path, **tests, "signature": signature}
        for path, tests in zip(arguments.outputs, compare(others, baseline, **draws), strict=True)
    ]
    if arguments.json:
        print_json(results)
        return
    rows = [[row["output"], m.upper(), *_cells(row[m])] for row in results for m in METRICS]
    print_columns([["output", "metric", "value", "delta", "95% interval", "p"], *rows], labels=2)
    print(f"\ndelta is the output's score minus that of {arguments.baseline}.")
    print_signatures(signature)


def _cells(test: dict[str, Any]) -> list[str]:
    cells = [f"{test['value']:.2f}", f"{test['delta']:+.2f}"]
    if test["ci"] is None:
        return [*cells, "none", "none"]
    low, high = test["ci"]
    return [*cells, f"[{low:+.2f}, {high:+.2f}]", f"{test['p']:.3g}"]
