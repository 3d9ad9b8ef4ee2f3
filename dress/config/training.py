"""Settings of the models, their training and decoding. config/config.yaml explains each."""

from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from dress.config.section import Count, Dropout, NonNegative, Positive, Section, Seed, Share, Whole

SOURCE = "{source}"
DEFAULT_PROMPT = f"Rewrite this sentence in simpler English, with the same meaning.\n\n{SOURCE}"


class Vocabulary(Section):
    rare_count: Whole = 3
    max_size: Count | None = None


class Network(Section):
    embedding_size: Count = 300
    hidden_size: Count = 256
    layers: Count = 2
    dropout: Dropout = 0.2
    init_range: Positive = 0.1

    @property
    def sizes(self) -> dict[str, Any]:
        return self.model_dump(include={"embedding_size", "hidden_size", "layers", "dropout"})


class Schedule(Section):
    batch_size: Count = 32
    learning_rate: Positive = 0.001
    clip_norm: Positive = 5.0
    pairs_per_epoch: Count | None = None
    valid_pairs: Count | None = None
    length_buckets: bool = False


class Likelihood(Schedule):
    epochs: Count = 30
    patience: Count = 1


class Model(Network):
    input_feeding: bool = True
    glove: str | None = "auto"
    freeze_glove: bool = True


class Policy(Section):
    kind: str | None = None
    model: str | None = None
    revision: str | None = None
    name: Annotated[str, Field(pattern=r"^\w[\w .-]{0,39}$")] | None = None
    lora_rank: Count | None = 32
    dropout: bool = True
    plain_controls: bool = False
    control_rate: Positive = 1.0
    start_from: str | None = None
    prompt: Annotated[str, Field(max_length=1000)] | None = None

    @field_validator("prompt")
    @classmethod
    def _has_a_place(cls, prompt: str | None) -> str | None:
        if prompt is not None and prompt.count(SOURCE) != 1:
            raise ValueError(f"needs {SOURCE} once, where the sentence goes")
        return prompt


class AutoEncoder(Network, Likelihood):
    embedding_size: Count = 256


class LanguageModel(Network, Schedule):
    embedding_size: Count = 100
    hidden_size: Count = 200
    layers: Count = 1
    batch_size: Count = 20
    learning_rate: Positive = 1.0
    epochs: Count = 20
    min_improvement: Share = 0.001


class Lexical(Network, Likelihood):
    epochs: Count = 15
    patience: Count = 15
    first_step: bool = True


class Reward(Section):
    """Any other key is the weight of a further reward."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, NonNegative] = Field(init=False)

    simplicity: Share = 1.0
    relevance: Share = 0.25
    fluency: Share = 0.5
    beta: Share = 0.1
    relevance_model: str | None = None
    fluency_model: str | None = None

    @property
    def weights(self) -> dict[str, float]:
        paper = self.model_dump(include={"simplicity", "relevance", "fluency"})
        return paper | dict(sorted(self.__pydantic_extra__.items()))

    @model_validator(mode="after")
    def _something_is_rewarded(self) -> Self:
        if not any(self.weights.values()):
            raise ValueError("needs simplicity, relevance, fluency or a reward of yours above 0")
        return self


class Reinforce(Schedule):
    batch_size: Count = 16
    learning_rate: Positive = 0.01
    prefix_start: Whole = 24
    prefix_step: Count = 3
    prefix_end: Whole = 3
    epochs_per_prefix: Count = 2
    seed: Seed | None = None
    optimizer: Literal["sgd", "adam"] = "sgd"
    baseline: Literal["learned", "greedy", "samples"] = "learned"
    samples: Count = 1
    drift_penalty: NonNegative = 0.0
    skip_copies: bool = False
    # Written only when it is set, so that keys without it are as they always were.
    by_likelihood: bool = Field(default=False, exclude_if=lambda is_on: not is_on)

    @property
    def epochs(self) -> int:
        prefixes = range(self.prefix_start, self.prefix_end - 1, -self.prefix_step)
        return len(prefixes) * self.epochs_per_prefix

    @model_validator(mode="after")
    def _curriculum_descends(self) -> Self:
        if self.prefix_end > self.prefix_start:
            raise ValueError("needs prefix_end at or below prefix_start")
        return self

    @model_validator(mode="after")
    def _samples_have_company(self) -> Self:
        if self.baseline == "samples" and self.samples < 2:
            raise ValueError("needs 'samples' of 2 or more for 'baseline: samples'")
        return self


class Decode(Section):
    eta: Share = 0.1
    mix: Literal["linear", "log"] = "linear"
    beam_size: Count = 1
    length_penalty: NonNegative = 0.0
    max_length_ratio: Positive = 1.5
    unk_offset: Literal["auto", 0, 1] = "auto"
    # Written only when they are set, so that keys and bundles without them are as they always were.
    shortlist: Count | None = Field(default=None, exclude_if=lambda size: size is None)
    int8: bool = Field(default=False, exclude_if=lambda is_on: not is_on)

    @field_validator("unk_offset", mode="before")
    @classmethod
    def _digit(cls, value: object) -> object:
        return int(value) if value in ("0", "1") else value  # --config gives every value as text
