"""`dress status`: what the latest run has done, and what it is doing."""

import textwrap
from argparse import ArgumentParser, Namespace
from collections import Counter
from typing import Any

from dress.cli.columns import print_columns, print_json
from dress.cli.workflow_flags import add_directory, inside
from dress.pipeline.status import run_status


def configure(parser: ArgumentParser) -> None:
    add_directory(parser)
    parser.add_argument("--json", action="store_true", help="every job, for programs")


def run(arguments: Namespace) -> None:
    with inside(arguments.directory):
        status = run_status()
    if arguments.json:
        print_json(status)
        return
    counts, jobs = status["counts"], status["jobs"]
    summary = ", ".join(f"{number} {state}" for state, number in counts.items())
    is_left = not status["is_going"] and (counts["waiting"] or counts["failed"])
    advice = " No run is going; the same command goes on from here." if is_left else ""
    print(f"Scenario {status['scenario']}: {summary}.{advice}")

    shown = [job for job in jobs if "training" in job or job["state"] in ("running", "failed")]
    if shown:
        print()
        rows = [[job["state"], job["stage"], job["label"], _progress(job)] for job in shown]
        print_columns(rows, labels=4)
    if waiting := Counter(job["stage"] for job in jobs if job["state"] == "waiting"):
        print(f"\nWaiting: {', '.join(f'{count} {stage}' for stage, count in waiting.items())}.")
    for job in (job for job in jobs if job["state"] == "failed"):
        log = arguments.directory / job["log"]
        print(f"\n{job['stage']} ({job['label']}) failed; its log is {log}")
        print(textwrap.indent(job["message"], "  "))


def _progress(job: dict[str, Any]) -> str:
    if not (training := job.get("training")):
        return ""
    most = f" of {training['epochs']}" if training.get("epochs") else ""
    parts = [f"epoch {training['epoch']}{most}"]
    for name, value in training["validation"].items():
        if name in ("valid_reward", "valid_perplexity") or len(training["validation"]) == 1:
            parts.append(f"{name.replace('_', ' ')} {value:.3f}")
    if (seconds := training.get("seconds_left")) is not None:
        hours, minutes = divmod(round(seconds / 60), 60)
        left = f"{hours} h {minutes} min" if hours else f"{minutes} min"
        parts.append(f"up to {left if seconds >= 90 else f'{seconds} s'} left")
    return ", ".join(parts)
