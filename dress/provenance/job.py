"""What a stage's `run` function is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dress.config.extensions import Extension, Kind


@dataclass(frozen=True)
class Job:
    settings: dict[str, Any]
    inputs: dict[str, Path]
    out: Path  # an empty folder, which becomes the artifact when `run` returns
    work: Path  # outlives a failed attempt: for checkpoints and partial downloads
    label: str = ""
    threads: int = 1
    device: str = "cpu"  # auto, cpu or cuda
    checkpoint_minutes: float = 5.0
    extensions: Sequence[Extension] = ()
    saves_last_state: bool = False  # for a training with more epochs to go on from

    def using(self, *kinds: Kind) -> list[Extension]:
        return [each for each in self.extensions if each.kind in kinds]
