"""How an LSTM is planned, started, restored and bundled."""

import logging
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dress.config import training
from dress.config.settings import Settings
from dress.data.vocabulary import Words, load_vocabularies
from dress.extensions import Files, Planner, Traits
from dress.inference.description import Description, Rewriter
from dress.provenance.recipe import Input, Recipe, StageInputs
from dress.text.writing import write_json

_GLOVE = "catalog:glove/glove.840B.300d.zip"

log = logging.getLogger(__name__)


class Lstm:
    decays = False

    def traits(self, settings: Settings) -> Traits:
        width = settings.model.hidden_size
        return Traits("EncDecA", "DRESS", anonymizes=True, aligns=True, width=width)

    def inputs(self, planner: Planner) -> dict[str, Recipe]:
        return {"vocab": planner.artifact("vocab")}

    def plan_start(self, planner: Any) -> StageInputs:
        model, dataset = planner.settings.model, planner.dataset
        glove = model.glove
        if glove == "auto":
            glove = _GLOVE if dataset.from_paper and model.embedding_size == 300 else None
            if dataset.from_paper and not glove:
                planner.note(
                    f"{dataset.title} is trained without GloVe, whose vectors are 300 wide."
                )
        inputs = {"embeddings": planner.plan("embeddings", glove)} if glove else {}
        return StageInputs({"model": model.model_dump(exclude={"glove"})}, inputs)

    def plan_bundle(self, planner: Planner) -> dict[str, Input]:
        return {"valid": planner.artifact("anonymize").file("valid")}

    def create(
        self, files: Files, settings: Mapping[str, Any], controls: bool
    ) -> tuple[Any, Words]:
        from safetensors.torch import load_file

        from dress.models.encoder_decoder import EncoderDecoder

        wanted, words = (
            training.Model(**settings["model"]),
            Words(*load_vocabularies(files["vocab"])),
        )
        model = EncoderDecoder(*words.sizes(controls), wanted.input_feeding, **wanted.sizes)
        model.initialize(wanted.init_range)
        if "embeddings" in files:
            glove = load_file(files["embeddings"] / "vectors.safetensors")
            for side, part in (("source", model.encoder), ("target", model.decoder)):
                rows = glove[f"{side}_ids"], glove[f"{side}_vectors"]
                part.embedding.set_rows(*rows, freeze=wanted.freeze_glove)
        return model, words

    def restore(self, files: Files, weights: Path, device: str) -> tuple[Any, Words]:
        from dress.models.encoder_decoder import EncoderDecoder

        return EncoderDecoder.load(weights, device), Words(*load_vocabularies(files["vocab"]))

    def pack(
        self, files: Files, folder: Path, description: Description, device: str
    ) -> Description:
        from dress.policies.lstm.rewriter import LstmRewriter

        (folder / "vocab").mkdir()
        for name in ("source.txt", "target.txt"):
            shutil.copyfile(files["vocab"] / name, folder / "vocab" / name)
        if description.decode.unk_offset != "auto":
            return description
        right = LstmRewriter(files, folder, description, device).right_copies(files["valid"])
        log.info("%s: right copies of rare words at offsets 0 and 1: %s", description.system, right)
        write_json(folder.with_name("offsets.json"), {"right_copies": right})
        decode = description.decode.model_copy(update={"unk_offset": right.index(max(right))})
        return description.model_copy(update={"decode": decode})

    def rewriter(
        self, files: Files, folder: Path, description: Description, device: str
    ) -> Rewriter:
        from dress.policies.lstm.rewriter import LstmRewriter

        return LstmRewriter(files, folder, description, device)
