"""All that is asked of a model once it is in a bundle."""

from collections.abc import Sequence
from typing import Protocol

from dress.config.controls import Values
from dress.inference.description import Description


class Rewriter(Protocol):
    """That of a policy which anonymizes also has `rewrite_anonymized`, as the LSTM's shows."""

    description: Description

    def rewrite(self, sentences: Sequence[str], controls: Values | None) -> list[str]: ...
