"""The systems that are made of one dataset's trainings, and their outputs."""

from typing import Any

from dress.config.controls import Values
from dress.config.settings import Settings
from dress.pipeline.experiment import Dataset, TestSet
from dress.pipeline.ladder import Rung
from dress.pipeline.plan_tagging import plan_tagging
from dress.pipeline.plan_trainings import Inputs, Trainings
from dress.pipeline.planner import Planner
from dress.provenance.recipe import Recipe


class Models:
    """Each method plans an artifact and all that it needs. Asking twice plans nothing twice."""

    def __init__(self, planner: Planner, dataset: Dataset) -> None:
        self.planner, self.dataset, self.settings = planner, dataset, planner.settings
        self.tagged = None if self.settings.policy.model else plan_tagging(planner, dataset)
        self.trainings = Trainings(planner, dataset, self.tagged)

    def bundle(self, rung: Rung, test_set: TestSet, seed: int, arm: Settings, note: str) -> Recipe:
        """The same for every test set, unless it has controls: those are chosen for each."""
        name = rung.below if rung.guarded else rung.name  # the guard is no part of a model
        inputs = self._parts(rung, seed, arm, note)
        settings: dict[str, Any] = {
            "system": name,
            "decode": arm.decode.model_dump(exclude=None if rung.lexical else {"eta", "mix"}),
            "max_tokens": self.settings.data.max_tokens,
        }
        if self.tagged:
            settings["tagger"] = self.tagged.tagger
        if self.settings.controls.enabled and rung.training != "none":
            settings["controls"] = Values()
        label = f"{name}, seed {seed}{note}"
        bundle = self.planner.add("bundle", f"{self.dataset.name}, {label}", settings, inputs)
        if not rung.controlled:
            return bundle
        label = f"{test_set.name}, {label}"
        inputs["controls"] = self._controls(bundle, test_set, label).file("controls.json")
        return self.planner.add("bundle", label, settings, inputs)

    def decode(self, bundle: Recipe, test_set: TestSet, split: str, guard: bool) -> Recipe:
        system = bundle.label.partition(", ")[2]
        label = f"{test_set.name}, {system}{', guarded' * guard}, {split}"
        inputs = self._for_decoding(bundle, test_set, split, guard)
        return self.planner.add("decode", label, {"guard": guard}, inputs)

    def _parts(self, rung: Rung, seed: int, arm: Settings, note: str) -> Inputs:
        trainings, parts = self.trainings, Inputs()
        if rung.training == "pretrain":
            parts["policy"] = trainings.pretrain(seed)
        elif rung.training == "reinforce":
            parts["policy"] = trainings.reinforce(seed, arm, note)
        if rung.lexical:
            parts["lexical"] = trainings.lexical(seed)
        if trainings.base:
            return {**parts, "base": trainings.base}
        if self.tagged and self.tagged.tagger_model:
            parts["tagger"] = self.tagged.tagger_model
        return {**parts, "vocab": trainings.vocab(), "valid": trainings.data.file("valid")}

    def _controls(self, bundle: Recipe, test_set: TestSet, label: str) -> Recipe:
        controls, guard = self.settings.controls, self.settings.evaluate.guard
        settings = {
            **controls.model_dump(include={"search_pairs", "min_bleu"}),
            "fixed": controls.fixed.get(test_set.name, Values()).model_dump(exclude_unset=True),
            "guard": guard,
        }
        chooser = test_set if test_set.has_valid else self.dataset.test_sets[0]
        inputs = self._for_decoding(bundle, chooser, "valid", guard)
        return self.planner.add("controls", label, settings, inputs, quotes_inputs=False)

    def _for_decoding(self, bundle: Recipe, test_set: TestSet, split: str, guard: bool) -> Inputs:
        inputs: Inputs = {"model": bundle.file("model"), "split": test_set.prepared.file(split)}
        if self.trainings.base:
            inputs["base"] = self.trainings.base
        if self.tagged and not guard:
            inputs["anonymized"] = self.tagged.anonymized[test_set.name].file(split)
        return inputs
