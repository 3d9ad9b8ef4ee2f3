"""The whole config. Defaults are the paper's experiment."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from dress.config import alignment, judging, reports, running, tagging, training
from dress.config.controls import Controls
from dress.config.corpora import Corpus, Data, Downloads, Newsela, Select
from dress.config.extensions import Extensions
from dress.config.phrases import Phrases
from dress.config.section import Count, Section, Seed
from dress.errors import UserError, suggest
from dress.extensions import OURS, find, require_free_names


class Settings(Section):
    scenario: str | None = None
    datasets: Annotated[list[str], Field(min_length=1)] = ["newsela", "wikismall", "wikilarge"]
    corpora: dict[str, Corpus] = {}
    newsela: Newsela = Newsela()
    systems: list[str] = ["EncDecA", "DRESS", "DRESS-LS"]
    released: bool = True
    outputs: dict[str, dict[str, str]] = {}
    seeds: Annotated[list[Seed], Field(min_length=1)] = [1]
    extensions: Extensions = Extensions()

    downloads: Downloads = Downloads()
    data: Data = Data()
    align: alignment.Align = alignment.Align()
    anonymize: tagging.Anonymize = tagging.Anonymize()
    vocabulary: training.Vocabulary = training.Vocabulary()
    select: Select = Select()
    controls: Controls = Controls()

    precision: Literal["fp32", "bf16"] = "fp32"
    model: training.Model = training.Model()
    policy: training.Policy = training.Policy()
    pretrain: training.Likelihood = training.Likelihood()
    sae: training.AutoEncoder = training.AutoEncoder()
    lm: training.LanguageModel = training.LanguageModel()
    lexical: training.Lexical = training.Lexical()
    reward: training.Reward = training.Reward()
    reinforce: training.Reinforce = training.Reinforce()
    decode: training.Decode = training.Decode()
    phrases: Phrases = Phrases()
    vary: Literal["together", "in_turn"] = "together"
    sweep: dict[str, list[Any]] = {}  # gathered from the lists that stand for one value

    judge: judging.Judge = judging.Judge()
    evaluate: reports.Evaluate = reports.Evaluate()
    report: reports.Report = reports.Report()

    device: running.Device = "auto"
    jobs_per_gpu: Count = 1
    checkpoints: running.Checkpoints = running.Checkpoints()
    cluster: running.Cluster = running.Cluster()

    @field_validator("datasets", "systems", "seeds")
    @classmethod
    def _no_repeats(cls, values: list[Any]) -> list[Any]:
        if len(set(values)) < len(values):
            raise ValueError("should name each value once")
        return values

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        require_free_names(self.extensions)
        for name in self.systems:
            find("system", name, self.extensions, "systems")
        for name in self.evaluate.metrics:
            find("metric", name, self.extensions, "evaluate.metrics")
        if self.policy.kind:
            find("policy", self.policy.kind, self.extensions, "policy.kind")
        if self.anonymize.tagger != "auto":
            find("tagger", self.anonymize.tagger, self.extensions, "anonymize.tagger")
        for name in self.select.judges:
            find("judge", name, self.extensions, "select.judges")
        known = [*training.Reward.model_fields, *OURS["reward"], *self.extensions.rewards]
        known += [*OURS["judge"], *self.extensions.judges]
        for name in self.reward.weights.keys() - known:
            raise UserError(f"Unknown setting 'reward.{name}'. {suggest(name, known)}")
        return self
