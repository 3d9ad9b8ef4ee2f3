"""Runs a Snakemake command and shows only its progress, its warnings and any error.

python scripts/with_progress.py snakemake --configfile config/demo.yaml
"""

import re
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from tqdm import tqdm

LOG = Path("results/logs/last-run.log")
_BAR = "{n_fmt} of {total_fmt} steps |{bar:20}| {elapsed} {desc}"
_ERROR = re.compile(r"error:|This is a fault|Traceback|Error in rule|\w*(Error|Exception)\b")
_CHATTER = re.compile(r"$|\[.*\]$|Select jobs|Execute \d+ jobs|Finished jobid|\d+ of \d+ steps")


class Progress:
    """A bar on a terminal. Elsewhere, a line for each stage as it begins."""

    def __init__(self) -> None:
        self.bar = tqdm(bar_format=_BAR, disable=None, leave=False, dynamic_ncols=True, total=0)
        self.running: Counter[str] = Counter()
        self.epochs: dict[str, str] = {}
        self.done = self.total = 0

    def read(self, line: str) -> None:
        if found := re.fullmatch(r"total +(\d+)", line):
            self.total = int(found[1])
        elif found := re.match(r"(\d+) of (\d+) steps", line):
            self.done, self.total = int(found[1]), int(found[2])
        elif found := re.fullmatch(r"rule (\w+):", line):
            if self.bar.disable and found[1] not in self.running:
                self.say(f"{self.done} of {self.total} steps done; running {found[1]}")
            self.running[found[1]] += 1
        elif found := re.fullmatch(r"Finished jobid: \d+ \(Rule: (\w+)\)", line):
            self.running[found[1]] -= 1
        elif line.lower().startswith(("warning", "note:")):
            self.say(line)
        elif found := re.match(r"(\w+) \(.*\): (epoch \d+)", line):
            self.epochs[found[1]] = f" ({found[2]})"
        self.bar.n, self.bar.total = self.done, self.total
        names = (name + self.epochs.get(name, "") for name in +self.running)
        self.bar.set_description_str(", ".join(names))

    def say(self, line: str) -> None:
        tqdm.write(line, file=sys.stderr)


def failure(lines: list[str]) -> Iterable[str]:
    """All from the first error on, or the last lines if none is marked as one."""
    first = next((number for number, line in enumerate(lines) if _ERROR.match(line)), -20)
    return (line for line in lines[first:] if not _CHATTER.match(line))


def main(command: list[str]) -> int:
    # Snakemake gets Ctrl-C too, and must be heard out while its trainings save.
    signal.signal(signal.SIGINT, lambda *_: None)
    LOG.parent.mkdir(parents=True, exist_ok=True)
    progress, lines = Progress(), []
    with (
        LOG.open("w", encoding="utf-8", buffering=1) as log,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
        ) as process,
    ):
        for line in process.stdout or ():
            log.write(line)
            lines.append(line.rstrip())
            progress.read(lines[-1])
    progress.bar.close()
    if process.returncode:
        print(*failure(lines), f"All that the run printed is in {LOG}.", sep="\n", file=sys.stderr)
    return process.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
