"""The trainings of one dataset."""

from typing import Any

from dress.config.controls import SCALES
from dress.config.corpora import Select
from dress.config.settings import Settings
from dress.pipeline.experiment import Dataset, Tagged
from dress.pipeline.plan_data import catalog_file
from dress.pipeline.plan_fetching import plan_huggingface
from dress.pipeline.planner import Planner
from dress.provenance.recipe import Input, Recipe

Inputs = dict[str, Input | Recipe]

_GLOVE = "catalog:glove/glove.840B.300d.zip"


class Trainings:
    """Each method plans an artifact and all that it needs. Asking twice plans nothing twice."""

    def __init__(self, planner: Planner, dataset: Dataset, tagged: Tagged | None) -> None:
        """A pretrained policy reads real names, so it has nothing `tagged`."""
        self.planner, self.dataset, self.settings = planner, dataset, planner.settings
        self.data = tagged.anonymized[dataset.name] if tagged else dataset.prepared
        policy = self.settings.policy
        self.base: Input | None = None
        if policy.model:
            self.base = plan_huggingface(planner, policy.model, "policy.model", policy.revision)

    def vocab(self) -> Recipe:
        vocabulary = self.settings.vocabulary.model_dump()
        return self.planner.add("vocab", self.dataset.name, vocabulary, {"data": self.data})

    def pretrain(self, seed: int) -> Recipe:
        settings: dict[str, Any] = {"pretrain": self.settings.pretrain}
        if self.base:
            settings["policy"] = self.settings.policy.model_dump(include={"lora_rank", "dropout"})
            return self._add("pretrain", seed, settings, self._for_policy())
        settings["model"] = self.settings.model.model_dump(exclude={"glove"})
        return self._add("pretrain", seed, settings, self._for_policy() | self._embeddings())

    def lexical(self, seed: int) -> Recipe:
        inputs = {**self._for_policy(), "pretrain": self.pretrain(seed)}
        return self._add("lexical", seed, {"lexical": self.settings.lexical}, inputs)

    def reinforce(self, seed: int, arm: Settings, note: str = "") -> Recipe:
        inputs = {**self._for_policy(), "pretrain": self.pretrain(seed)}
        for reward, stage in (("relevance", "sae"), ("fluency", "lm")):
            if getattr(arm.reward, reward):
                inputs |= self._judge(f"{reward}_model", stage, seed, arm)
        settings = {
            "reward": arm.reward.model_dump(exclude={"relevance_model", "fluency_model"}),
            "reinforce": arm.reinforce.model_dump(exclude={"seed"}),
            "seed": seed if arm.reinforce.seed is None else arm.reinforce.seed,
        }
        return self._add("reinforce", seed, settings, inputs, note)

    def _judge(self, setting: str, stage: str, seed: int, arm: Settings) -> Inputs:
        """A reward's model: a pretrained one, or one trained here on all pairs, selected or not."""
        if model := getattr(arm.reward, setting):
            return {setting: plan_huggingface(self.planner, model, f"reward.{setting}")}
        inputs: Inputs = {"data": self.data, "vocab": self.vocab()}
        trained = self._add(stage, seed, {stage: getattr(self.settings, stage)}, inputs)
        return {stage: trained, "vocab": self.vocab()}

    def _for_policy(self) -> Inputs:
        words: Inputs = {"base": self.base} if self.base else {"vocab": self.vocab()}
        select, controls = self.settings.select, self.settings.controls
        if select == Select() and not controls.enabled:
            return {"data": self.data, **words}
        settings: dict[str, Any] = {"select": select}
        if controls.enabled:
            # No key covers the config's code, where the scales stand.
            settings |= {"unset_share": controls.unset_share, "scales": SCALES}
        inputs = {"prepared": self.dataset.prepared, "data": self.data}
        selected = self.planner.add("select", self.dataset.name, settings, inputs)
        path = f"results/data/{self.dataset.name}.selection.json"
        self.planner.publish(path, selected.file("report.json"))
        return {"data": selected, **words}

    def _add(
        self, stage: str, seed: int, settings: dict[str, Any], inputs: Inputs, note: str = ""
    ) -> Recipe:
        label = f"{self.dataset.name}, seed {seed}{note}"
        common = {"seed": seed, "precision": self.settings.precision}
        return self.planner.add(stage, label, common | settings, inputs)

    def _embeddings(self) -> Inputs:
        glove, size = self.settings.model.glove, self.settings.model.embedding_size
        if glove == "auto":
            glove = _GLOVE if self.dataset.from_paper and size == 300 else None
            note = f"{self.dataset.title} is trained without GloVe, whose vectors are 300 wide."
            if self.dataset.from_paper and glove is None and note not in self.planner.notes:
                self.planner.notes.append(note)
        if glove is None:
            return {}
        inputs: Inputs = {
            "glove": catalog_file(self.planner, glove, "model.glove"),
            "vocab": self.vocab(),
        }
        label = self.dataset.name
        return {
            "embeddings": self.planner.add("embeddings", label, {"embedding_size": size}, inputs)
        }
