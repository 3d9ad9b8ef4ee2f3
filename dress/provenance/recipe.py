"""How one artifact is made, known before anything runs."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from dress.config.extensions import Extension
from dress.provenance.checksums import hash_value

RESULTS = Path("results")
# Licensed text and whatever quotes it is stored apart, so that it is never shared by accident.
STORES = {False: RESULTS / "store", True: RESULTS / "licensed"}
MANIFEST = "manifest.json"
WORK = RESULTS / "work"
FINISHED = RESULTS / "finished"  # the last state of trainings that more epochs can go on from
KEY_LENGTH = 16


class Input(BaseModel):
    """A file or folder that a stage reads: the user's own, or part of another artifact."""

    path: str
    identity: str  # what enters the key: a checksum, or the artifact's name and the file's
    artifact: str | None = None  # that artifact's folder
    licensed: bool = False


def make_key(
    stage: str, settings: dict[str, Any], inputs: Mapping[str, Input], code: dict[str, str]
) -> str:
    identities = {name: link.identity for name, link in inputs.items()}
    return hash_value([stage, settings, identities, hash_value(code)])[:KEY_LENGTH]


class Recipe(BaseModel):
    stage: str
    key: str
    label: str  # for people, such as "wikilarge, seed 1"; not part of the key
    settings: dict[str, Any]
    inputs: dict[str, Input]
    code: dict[str, str]
    licensed: bool = False
    extensions: list[Extension] = []  # ours and the user's, which the job loads by name

    @property
    def name(self) -> str:
        return f"{self.stage}-{self.key}"

    @property
    def folder(self) -> Path:
        return STORES[self.licensed] / self.name

    @property
    def is_built(self) -> bool:
        return (self.folder / MANIFEST).exists()

    def file(self, name: str = "") -> Input:
        """One file or subfolder of this artifact, or all of it, as another stage's input."""
        return Input(
            path=(self.folder / name).as_posix(),
            identity=Path(self.name, name).as_posix(),
            artifact=self.folder.as_posix(),
            licensed=self.licensed,
        )


class StageInputs(NamedTuple):
    """Part of a recipe, to be joined with others by `|`."""

    settings: Mapping[str, Any] = {}
    inputs: Mapping[str, Input | Recipe] = {}
    extensions: Sequence[Extension] = ()

    def __or__(self, other: "StageInputs") -> "StageInputs":
        further = [each for each in other.extensions if each not in self.extensions]
        return StageInputs(
            {**self.settings, **other.settings},
            {**self.inputs, **other.inputs},
            [*self.extensions, *further],
        )
