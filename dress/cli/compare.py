"""`dress compare`: does each output differ from a baseline by more than chance?"""

import argparse
from typing import Any

from dress.cli.columns import print_columns, print_json, print_signatures
from dress.cli.score import prepare
from dress.cli.scoring_flags import SEED, add_flags, output_names, whole_number
from dress.evaluation.scorers import forms, titles
from dress.evaluation.significance import resample


def configure(parser: argparse.ArgumentParser) -> None:
    add_flags(parser, references=True)
    parser.add_argument("--baseline", metavar="FILE", required=True, help="the output to beat")
    parser.add_argument(
        "--resamples", type=whole_number(1, 1_000_000), default=1000, help="default: %(default)s"
    )
    parser.add_argument("--seed", type=SEED, default=12345, help="default: %(default)s")


def run(arguments: argparse.Namespace) -> None:
    outputs = output_names(arguments)
    scorer, systems = prepare(arguments, [arguments.baseline, *outputs])
    draws = {"resamples": arguments.resamples, "seed": arguments.seed}
    baseline, *others = [
        {name: resample(metric, [counts[name]], **draws) for name, metric in scorer.metrics.items()}
        for counts in scorer.count(systems)
    ]
    signature = " ".join(scorer.signatures(**draws).values())
    tests = [{name: other[name].against(baseline[name]) for name in other} for other in others]
    results: list[dict[str, Any]] = [
        {"output": path, **by_metric, "signature": signature}
        for path, by_metric in zip(outputs, tests, strict=True)
    ]
    if arguments.json:
        print_json(results)
        return
    rows = [
        [row["output"], title, *_cells(row[name], forms(scorer.metrics)[name])]
        for row in results
        for name, title in titles(scorer.metrics).items()
    ]
    print_columns([["output", "metric", "value", "delta", "95% interval", "p"], *rows], labels=2)
    print(f"\ndelta is the output's score minus that of {arguments.baseline}.")
    print_signatures(signature)


def _cells(test: dict[str, Any], form: str) -> list[str]:
    cells = [f"{test['value']:{form}}", f"{test['delta']:+{form}}"]
    if test["ci"] is None:
        return [*cells, "none", "none"]
    low, high = test["ci"]
    return [*cells, f"[{low:+{form}}, {high:+{form}}]", f"{test['p']:.3g}"]
