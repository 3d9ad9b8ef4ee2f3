"""How a pretrained encoder-decoder is planned, started, restored and bundled."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dress.config.settings import Settings
from dress.data.vocabulary import Codec
from dress.extensions import Files, Planner, Traits
from dress.inference.description import Description, Rewriter
from dress.policies.bases import base_traits, pack_base, plan_base
from dress.provenance.recipe import Input, StageInputs


class Seq2Seq:
    decays = True

    def traits(self, settings: Settings) -> Traits:
        return base_traits(settings.policy)

    def inputs(self, planner: Planner) -> dict[str, Input]:
        return plan_base(planner)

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
        return pack_base(files, folder, description)

    def rewriter(
        self, files: Files, folder: Path, description: Description, device: str
    ) -> Rewriter:
        from dress.policies.seq2seq.rewriter import Seq2SeqRewriter

        return Seq2SeqRewriter(files, folder, description, device)
