"""bundle.json, which says what a model's folder holds, and all that is asked of such a model."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, Protocol

from pydantic import BaseModel

from dress.config.controls import Values
from dress.config.extensions import Extension
from dress.config.training import DEFAULT_PROMPT, Decode
from dress.errors import UserError

FORMAT_VERSION = 2
DESCRIPTION = "bundle.json"


class Base(BaseModel):
    """The pretrained model under a policy. One without a name lies in the folder's base/."""

    name: str | None = None  # on Hugging Face
    revision: str | None = None


class Description(BaseModel):
    format_version: int = 1  # 2 if the first release cannot run it, which then says so
    system: str
    lexical: bool
    decode: Decode
    max_tokens: int  # the longest sentence that it was trained on
    tagger: dict[str, Any] = {}  # of an LSTM
    base: Base | None = None
    tuned: bool = True  # if not, it is the base alone
    prompt: str = DEFAULT_PROMPT  # of a decoder-only model
    controls: Values | None = None  # None if it was trained without
    judge: Literal["meaning"] | None = None  # checks its rewrites, beside the guard
    doubt: float = 0.5  # a judge doubts what it scores below this
    kind: str | None = None  # the policy, or the user's system
    extensions: list[Extension] = []  # the user's; a file's path starts in the bundle's folder

    @property
    def kind_name(self) -> str:
        return self.kind or ("seq2seq" if self.base else "lstm")


def read_description(folder: Path) -> Description:
    path = folder / DESCRIPTION
    if not path.is_file():
        raise UserError(
            f"{folder} is not a model: it has no {DESCRIPTION}. "
            "Give a folder such as results/models/demo/DRESS-LS."
        )
    try:
        content = json.loads(path.read_bytes())
        if content["format_version"] <= FORMAT_VERSION:
            return Description.model_validate(content)
    except (ValueError, KeyError, TypeError):
        raise UserError(f"{path} is damaged. Copy the model again.") from None
    raise UserError(f"{folder} was written by a newer DRESS. Upgrade to use it.")


class Rewriter(Protocol):
    """That of a policy which anonymizes also has `rewrite_anonymized`, as the LSTM's shows."""

    description: Description

    def rewrite(self, sentences: Sequence[str], controls: Values | None) -> list[str]: ...
