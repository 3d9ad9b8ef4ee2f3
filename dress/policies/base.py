"""A kind of policy from a network alone, for those who bring their own."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from dress.config.controls import Values
from dress.config.settings import Settings
from dress.data.controls import CONTROL_TOKENS, control_ids
from dress.data.vocabulary import Codec, Words, load_vocabularies
from dress.extensions import Files, Planner, Traits
from dress.inference.description import Description, Rewriter
from dress.text.tokens import detokenize, tokenize


class PolicyBase:
    """A subclass gives `network`. For other ids than words', it also gives `inputs` and `codec`."""

    decays = False

    def network(self, files: Files, source_ids: int, target_ids: int) -> Any:
        """A torch module with `encode`, `step`, `reorder` and `scores`."""
        raise NotImplementedError(
            "a policy needs the method network(files, source_ids, target_ids)"
        )

    def inputs(self, planner: Planner) -> Mapping[str, Any]:
        return {"vocab": planner.artifact("vocab")}

    def codec(self, files: Files) -> tuple[Codec, int]:
        """Text to ids and back, and the number of target ids."""
        words = Words(*load_vocabularies(files["vocab"]))
        return words, len(words.target)

    def traits(self, settings: Settings) -> Traits:
        return Traits(settings.policy.name or settings.policy.kind or "policy")

    def create(
        self, files: Files, settings: Mapping[str, Any], controls: bool
    ) -> tuple[Any, Codec]:
        from dress.models.stepped import Stepped

        codec, target_ids = self.codec(files)
        network = self.network(files, codec.source_size + CONTROL_TOKENS * controls, target_ids)
        return Stepped(network, controls), codec

    def restore(self, files: Files, weights: Path, device: str) -> tuple[Any, Codec]:
        from safetensors.torch import load_file

        from dress.models.stored import load_learned, naming_damage

        with naming_damage(weights):
            sizes = json.loads((weights / "model.json").read_bytes())["sizes"]
            model, codec = self.create(files, {}, sizes["controls"])
            load_learned(model, load_file(weights / "model.safetensors"))
        return model.to(device).eval(), codec

    def pack(
        self, files: Files, folder: Path, description: Description, device: str
    ) -> Description:
        return description

    def rewriter(
        self, files: Files, folder: Path, description: Description, device: str
    ) -> Rewriter:
        return _Searching(*self.restore(files, folder / "policy", device), description)


class _Searching:
    def __init__(self, policy: Any, codec: Codec, description: Description) -> None:
        self.policy, self.codec, self.description = policy, codec, description

    def rewrite(self, sentences: Sequence[str], controls: Values | None) -> list[str]:
        from dress.decoding.search import search

        first = control_ids(controls, self.codec.source_size)
        sources = [[*first, *self.codec.encode_pair(tokenize(text), [])[0]] for text in sentences]
        found = iter(search(self.policy, list(filter(None, sources)), self.description.decode))
        return [
            detokenize(self.codec.target_words(next(found).words)) if ids else "" for ids in sources
        ]
