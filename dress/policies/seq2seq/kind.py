"""How a pretrained encoder-decoder is planned, started, restored and bundled."""

import json
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any

from dress.config.settings import Settings
from dress.data.fetching import ORIGIN
from dress.data.vocabulary import Codec
from dress.extensions import Files, Planner, Traits
from dress.inference.bundles import copy_into_bundle
from dress.inference.description import Base, Description, Rewriter
from dress.provenance.recipe import Input, StageInputs
from dress.text.writing import write_bytes


class Seq2Seq:
    decays = True

    def traits(self, settings: Settings) -> Traits:
        name = settings.policy.name or PurePath(settings.policy.model or "").name or "policy"
        return Traits(name, pretrained=True, width=512)

    def inputs(self, planner: Planner) -> dict[str, Input]:
        policy = planner.settings.policy
        return {"base": planner.pretrained(policy.model or "", "policy.model", policy.revision)}

    plan_decoding = inputs

    def plan_start(self, planner: Planner) -> StageInputs:
        policy = planner.settings.policy
        tuning = policy.model_dump(include={"lora_rank", "dropout"})
        tuning |= policy.model_dump(include={"plain_controls"}, exclude_defaults=True)
        return StageInputs({"policy": tuning})

    def create(
        self, files: Files, settings: Mapping[str, Any], controls: bool
    ) -> tuple[Any, Codec]:
        from dress.models.transformer import Transformer

        model = Transformer(files["base"], **settings["policy"], controls=controls)
        return model, model.pieces

    def restore(self, files: Files, weights: Path, device: str) -> tuple[Any, Codec]:
        from dress.models.transformer import Transformer

        model = Transformer.load_over(files["base"], weights, device)
        return model, model.pieces

    def pack(
        self, files: Files, folder: Path, description: Description, device: str
    ) -> Description:
        """A base from Hugging Face is named, and any other is copied."""
        if (origin := files["base"] / ORIGIN).exists():
            base = Base.model_validate_json(origin.read_bytes())
        else:
            base = Base()
            copy_into_bundle(files["base"], folder / "base")
        if tuned := (folder / "policy").exists():
            _halve_adapter(folder / "policy")
        return description.model_copy(update={"base": base, "tuned": tuned})

    def rewriter(
        self, files: Files, folder: Path, description: Description, device: str
    ) -> Rewriter:
        from dress.policies.seq2seq.rewriter import Seq2SeqRewriter

        return Seq2SeqRewriter(files, folder, description, device)


def _halve_adapter(policy: Path) -> None:
    """In 16 bits an adapter is small enough to pass around. All scores are of this copy."""
    from safetensors.torch import load_file, save

    if json.loads((policy / "model.json").read_bytes())["sizes"]["lora_rank"]:
        weights = load_file(policy / "model.safetensors")
        halved = {name: weight.half() for name, weight in weights.items()}
        write_bytes(policy / "model.safetensors", save(halved))
