"""The trainings of one dataset, and the systems made of them."""

from dress.config.settings import Settings
from dress.pipeline.experiment import Dataset, Tagged, TestSet
from dress.pipeline.plan_data import catalog_file
from dress.pipeline.planner import Planner
from dress.provenance.recipe import Input, Recipe

_GLOVE = "catalog:glove/glove.840B.300d.zip"


class Models:
    """Each method plans an artifact and all that it needs. Asking twice plans nothing twice."""

    def __init__(self, planner: Planner, dataset: Dataset, tagged: Tagged) -> None:
        self.planner, self.dataset, self.tagged = planner, dataset, tagged
        self.settings = planner.settings
        self.data = tagged.anonymized[dataset.name]
        vocabulary = self.settings.vocabulary.model_dump()
        self.vocab = planner.add("vocab", dataset.name, vocabulary, {"data": self.data})
        self.embeddings = self._embeddings()

    def pretrain(self, seed: int) -> Recipe:
        model = self.settings.model.model_dump(exclude={"glove"})
        settings = {"model": model, "pretrain": self.settings.pretrain}
        return self._training("pretrain", seed, settings, self.embeddings)

    def lexical(self, seed: int) -> Recipe:
        settings = {"lexical": self.settings.lexical}
        return self._training("lexical", seed, settings, {"pretrain": self.pretrain(seed)})

    def reinforce(self, seed: int, arm: Settings, note: str = "") -> Recipe:
        inputs = {"pretrain": self.pretrain(seed)}
        if arm.reward.relevance:
            inputs["sae"] = self._training("sae", seed, {"sae": self.settings.sae}, {})
        if arm.reward.fluency:
            inputs["lm"] = self._training("lm", seed, {"lm": self.settings.lm}, {})
        settings = {
            "reward": arm.reward,
            "reinforce": arm.reinforce.model_dump(exclude={"seed"}),
            "seed": seed if arm.reinforce.seed is None else arm.reinforce.seed,
        }
        return self._training("reinforce", seed, settings, inputs, note)

    def bundle(self, system: str, seed: int, arm: Settings, note: str = "") -> Recipe:
        policy = self.pretrain(seed) if system == "EncDecA" else self.reinforce(seed, arm, note)
        inputs: dict[str, Input | Recipe] = {
            "policy": policy,
            "vocab": self.vocab,
            "valid": self.data.file("valid"),
        }
        if system == "DRESS-LS":
            inputs["lexical"] = self.lexical(seed)
        if self.tagged.tagger_model:
            inputs["tagger"] = self.tagged.tagger_model
        settings = {
            "system": system,
            "decode": arm.decode.model_dump(
                exclude=None if "lexical" in inputs else {"eta", "mix"}
            ),
            "tagger": self.tagged.tagger,
            "max_tokens": self.settings.data.max_tokens,
        }
        label = f"{self.dataset.name}, {system}, seed {seed}{note}"
        return self.planner.add("bundle", label, settings, inputs)

    def decode(self, bundle: Recipe, test_set: TestSet, split: str) -> Recipe:
        inputs = {
            "model": bundle.file("model"),
            "anonymized": self.tagged.anonymized[test_set.name].file(split),
            "split": test_set.prepared.file(split),
        }
        label = f"{bundle.label.replace(self.dataset.name, test_set.name, 1)}, {split}"
        return self.planner.add("decode", label, {}, inputs)

    def _training(
        self, stage: str, seed: int, settings: dict, inputs: dict[str, Recipe], note: str = ""
    ) -> Recipe:
        label = f"{self.dataset.name}, seed {seed}{note}"
        inputs = {"data": self.data, "vocab": self.vocab, **inputs}
        common = {"seed": seed, "precision": self.settings.precision}
        return self.planner.add(stage, label, common | settings, inputs)

    def _embeddings(self) -> dict[str, Recipe]:
        glove, size = self.settings.model.glove, self.settings.model.embedding_size
        if glove == "auto":
            glove = _GLOVE if self.dataset.from_paper and size == 300 else None
            if self.dataset.from_paper and glove is None:
                note = f"{self.dataset.title} is trained without GloVe, whose vectors are 300 wide."
                self.planner.notes.append(note)
        if glove is None:
            return {}
        inputs: dict[str, Input | Recipe] = {
            "glove": catalog_file(self.planner, glove, "model.glove"),
            "vocab": self.vocab,
        }
        label = self.dataset.name
        return {
            "embeddings": self.planner.add("embeddings", label, {"embedding_size": size}, inputs)
        }
