"""How a decoder-only model is planned, started, restored and bundled."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dress.config.settings import Settings
from dress.config.training import DEFAULT_PROMPT
from dress.data.vocabulary import Codec
from dress.extensions import Files, Planner, Traits
from dress.inference.description import Description, Rewriter
from dress.policies.bases import base_traits, pack_base, plan_base
from dress.provenance.recipe import Input, StageInputs


class DecoderOnly:
    decays = True

    def traits(self, settings: Settings) -> Traits:
        return base_traits(settings.policy)

    def inputs(self, planner: Planner) -> dict[str, Input]:
        return plan_base(planner)

    plan_decoding = inputs

    def plan_start(self, planner: Planner) -> StageInputs:
        tuning = planner.settings.policy.model_dump(include={"lora_rank", "dropout"})
        return StageInputs({"policy": {**tuning, **self.plan_bundle(planner).settings}})

    def plan_bundle(self, planner: Planner) -> StageInputs:
        return StageInputs({"prompt": planner.settings.policy.prompt or DEFAULT_PROMPT})

    def create(
        self, files: Files, settings: Mapping[str, Any], controls: bool
    ) -> tuple[Any, Codec]:
        from dress.models.causal import Causal

        model = Causal(files["base"], **settings["policy"], controls=controls)
        return model, model.pieces

    def restore(self, files: Files, weights: Path, device: str) -> tuple[Any, Codec]:
        from dress.models.causal import Causal

        model = Causal.load_over(files["base"], weights, device)
        return model, model.pieces

    def pack(
        self, files: Files, folder: Path, description: Description, device: str
    ) -> Description:
        return pack_base(files, folder, description)

    def rewriter(
        self, files: Files, folder: Path, description: Description, device: str
    ) -> Rewriter:
        from dress.policies.decoder_only.rewriter import CausalRewriter

        return CausalRewriter(files, folder, description, device)
