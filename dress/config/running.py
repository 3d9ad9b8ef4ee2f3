"""Settings of where and how jobs run. None of them is part of a key."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from dress.config.section import Count, NonNegative, Section

Device = Literal["auto", "cpu", "cuda"]

# An account may be all digits, which YAML reads as a number.
_Name = Annotated[str, BeforeValidator(lambda value: str(value) if type(value) is int else value)]


class Checkpoints(Section):
    minutes: NonNegative = 5.0


class Cluster(Section):
    account: _Name | None = None
    partition: _Name | None = None
    gpu_partition: _Name | None = None
    max_minutes: Count | None = None
    allow_cpu: bool = False
