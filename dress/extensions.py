"""What a reward, metric, policy, system, tagger or judge must give, and the table of ours.

Any such class may also have two methods. `inputs(planner)` returns the files and models that it
needs, by name, and `load(files, device)` is given their paths under those names before it is used.
Its options are the arguments of `__init__`.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from dress.config.extensions import SECTIONS, Extension, Extensions, Kind
from dress.errors import UserError, suggest

if TYPE_CHECKING:
    from dress.config.settings import Settings
    from dress.data.vocabulary import Codec
    from dress.inference.description import Description, Rewriter
    from dress.models.policy import Trainable
    from dress.provenance.recipe import Input, Recipe

Files = Mapping[str, Path]

OURS: dict[Kind, dict[str, str]] = {
    "reward": {
        "simplicity": "dress.rewards.simplicity:Simplicity",
        "relevance": "dress.rewards.relevance:Relevance",
        "fluency": "dress.rewards.fluency:Fluency",
        # These stand in for the two above when the setting of their name is given.
        "relevance_model": "dress.rewards.pretrained:EmbeddingRelevance",
        "fluency_model": "dress.rewards.pretrained:PretrainedFluency",
    },
    "metric": {
        "bertscore": "dress.evaluation.bertscore:BertScore",
        "bleu": "dress.metrics.bleu:Bleu",
        "fkgl": "dress.metrics.fkgl:Fkgl",
        "meaning": "dress.judges.meaning:Meaning",
        "sari": "dress.metrics.sari:Sari",
    },
    "policy": {
        "lstm": "dress.policies.lstm.kind:Lstm",
        "seq2seq": "dress.policies.seq2seq.kind:Seq2Seq",
        "decoder_only": "dress.policies.decoder_only.kind:DecoderOnly",
    },
    "system": {
        "EncDecA": "dress.systems.neural:Likelihood",
        "DRESS": "dress.systems.neural:Reinforced",
        "DRESS-LS": "dress.systems.neural:WithLexical",
        "PBMT-R": "dress.systems.phrase_based.systems:PbmtR",
        "Hybrid": "dress.systems.phrase_based.systems:Hybrid",
        "SBMT-SARI": "dress.systems.phrase_based.systems:SbmtSari",
        "Copy": "dress.systems.baselines:Copy",
        "Truncate": "dress.systems.baselines:Truncate",
    },
    "tagger": {
        "stanza": "dress.data.taggers.stanza_tagger:StanzaTagger",
        "huggingface": "dress.data.taggers.huggingface:HuggingFaceTagger",
        "rules": "dress.data.taggers.rules:RuleTagger",
        "none": "dress.data.taggers.interface:NoTagger",
    },
    "judge": {"meaning": "dress.judges.meaning:Meaning"},
}

# Settings, columns of the training log and rows of the tables that have these names already.
_TAKEN: dict[Kind, str] = {
    "reward": "beta reward loss length copies drift gradient_norm perplexity",
    "metric": """
        sari_add sari_keep sari_del compression copies splits signatures lines references file
        fault_name fault_number fault_amount fault_negation fault_loop fault_any
        easse paper kind sd seeds
        variant dataset scenario system origin setting best remark caution
    """,
    "system": "Reference",
    "tagger": "auto released",
}
_NAMED_ALIKE: dict[Kind, tuple[Kind, ...]] = {
    "reward": ("judge",),
    "metric": ("judge",),
    "judge": ("reward", "metric"),
}
_NAME = re.compile(r"[A-Za-z][\w+-]{0,39}")


class Planner(Protocol):
    """What `inputs` can ask for. `setting` says in a message where a wrong name was written."""

    settings: "Settings"

    def file(self, written: str, setting: str = "extensions") -> "Input":
        """A file or folder of the user's, or 'catalog:<entry>/<file>'."""

    def pretrained(
        self, model: str, setting: str = "extensions", revision: str | None = None
    ) -> "Input":
        """The folder of a Hugging Face model, given by its name or as a folder."""

    def artifact(self, stage: str) -> "Recipe":
        """What a stage, such as vocab or lm, makes for the dataset and seed at hand."""

    def bundle(self, system: str) -> "Input":
        """The model folder of one of this run's trained systems."""


class Rewrite(NamedTuple):
    """Words as the policy knows them: an LSTM has placeholders for names, and <unk>."""

    source: list[str]
    reference: list[str]
    output: list[str]


class Reward(Protocol):
    def __call__(self, rewrites: Sequence[Rewrite]) -> Any:
        """One number for each rewrite, in a list, an array or a tensor on the host."""


class Metric(Protocol):
    """Only `count` is needed; `dress.metrics.base.MetricBase` has the defaults of the rest.

    A plain function with the arguments of `count` will do too. Its score is the mean.
    """

    title: str
    decimals: int
    higher_is_better: bool
    reads_references: bool

    def count(self, sources: list[str], outputs: list[str], references: list[list[str]]) -> Any:
        """For each line a row of numbers, or one number x, which stands for the row [x, 1].

        `references[k][i]` is the k-th reference of the i-th source.
        """

    def score(self, totals: Sequence[float]) -> float:
        """From the sum of the rows: of all lines, of one, or of a resample."""

    def signature(self, sources: list[str], references: list[list[str]]) -> Mapping[str, object]:
        """The choices behind the score, by name."""


class Traits(NamedTuple):
    """What planning must know of a kind of policy."""

    name: str  # of the system that likelihood alone makes
    reinforced: str | None = None  # of the one that reinforcement makes, if not <name>+RL
    pretrained: bool = False  # so that it can also be scored untuned
    anonymizes: bool = False  # it reads placeholders in place of names
    aligns: bool = False  # its attention gives the lexical model and the attention figure
    width: int = 256  # decides how many threads its jobs get


class PolicyKind(Protocol):
    """`dress.policies.base.PolicyBase` has all of this for a network of one's own.

    Beside `inputs`, a kind may have `plan_start`, `plan_bundle` and `plan_decoding`, which ask in
    the same way for what only `pretrain`, `bundle` or `decode` reads.
    """

    decays: bool  # whether its learning rate falls under likelihood

    def traits(self, settings: "Settings") -> Traits: ...

    def create(
        self, files: Files, settings: Mapping[str, Any], controls: bool
    ) -> "tuple[Trainable, Codec]":
        """The network before any training, and its way from text to ids and back."""

    def restore(self, files: Files, weights: Path, device: str) -> "tuple[Trainable, Codec]": ...

    def pack(
        self, files: Files, folder: Path, description: "Description", device: str
    ) -> "Description":
        """Complete a bundle's folder, which has the weights in policy/ already."""

    def rewriter(
        self, files: Files, folder: Path, description: "Description", device: str
    ) -> "Rewriter": ...


class System(Protocol):
    def rewrite(self, sentences: Sequence[str]) -> Sequence[str]:
        """One output for each sentence, as ordinary text."""


class Tagger(Protocol):
    def tag(self, sentences: list[list[str]]) -> list[list[str | None]]:
        """For each token PERSON, LOCATION, ORGANIZATION, MISC, NUMBER or None."""


class Judge(Protocol):
    """Its name serves as a metric's and a reward's too, and under `select.judges`."""

    def __call__(self, sources: Sequence[str], outputs: Sequence[str]) -> Sequence[float]:
        """One number for each pair of ordinary texts, from 0 for the worst to 1 for the best."""


def ours(kind: Kind, name: str, **options: Any) -> Extension:
    if name not in OURS[kind]:
        raise UserError(f"The {kind} '{name}' is unknown to this version of dress.")
    return Extension(kind=kind, name=name, use=OURS[kind][name], options=options)


def find(kind: Kind, name: str, declared: Extensions, setting: str) -> Extension:
    """The user's or ours. `setting` is where the name was written."""
    own = declared.of(kind)
    if name in own:
        options = own[name].model_extra or {}
        return Extension(kind=kind, name=name, use=own[name].use, options=options, own=True)
    is_judge = name in declared.judges or name in OURS["judge"]
    if name not in OURS[kind] and is_judge and kind in _NAMED_ALIKE["judge"]:
        return find("judge", name, declared, setting)
    if name not in OURS[kind]:
        raise UserError(
            f"Setting '{setting}': no {kind} is called '{name}'. "
            f"{suggest(name, [*OURS[kind], *own])} Yours go under 'extensions.{SECTIONS[kind]}'."
        )
    return ours(kind, name)


def require_free_names(declared: Extensions) -> None:
    for kind, section in SECTIONS.items():
        taken = {name.lower() for name in (*OURS[kind], *_TAKEN.get(kind, "").split())}
        for other in _NAMED_ALIKE.get(kind, ()):
            names = (*OURS[other], *declared.of(other), *_TAKEN.get(other, "").split())
            taken.update(map(str.lower, names))
        for name in declared.of(kind):
            setting = f"Setting 'extensions.{section}.{name}'"
            if not _NAME.fullmatch(name):
                raise UserError(
                    f"{setting}: a name is a letter, then up to 39 letters, digits, _, + or -."
                )
            if name.lower() in taken:
                raise UserError(f"{setting}: that name is taken. Choose another.")
            taken.add(name.lower())
