"""Settings of where and how jobs run. None of them is part of a key."""

from typing import Literal

from dress.config.section import NonNegative, Section

Device = Literal["auto", "cpu", "cuda"]


class Checkpoints(Section):
    minutes: NonNegative = 5.0


class Cluster(Section):
    allow_cpu: bool = False
