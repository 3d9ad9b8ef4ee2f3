"""Every stage, and the module whose `run(job)` carries it out."""

from collections.abc import Collection
from dataclasses import dataclass

from dress.provenance.code import hash_code

# Code that runs only with one of these inputs is part of a key only then.
_ONLY_WITH = {
    "dress.models.transformer": {"base"},
    "dress.inference.tuned": {"base"},
    "dress.rewards.pretrained": {"relevance_model", "fluency_model"},
}


@dataclass(frozen=True)
class Stage:
    module: str
    assets: tuple[str, ...] = ()  # files other than Python that decide its result, as globs
    keyed_on_code: bool = True

    def code(self, inputs: Collection[str]) -> dict[str, str]:
        unused = frozenset(name for name, needs in _ONLY_WITH.items() if needs.isdisjoint(inputs))
        return hash_code(self.module, self.assets, unused) if self.keyed_on_code else {}


_TEMPLATES = ("reporting/templates/*",)

STAGES = {
    # A download is the same bytes however it is fetched.
    "download": Stage("dress.data.download", keyed_on_code=False),
    "fetch": Stage("dress.data.fetching", keyed_on_code=False),
    "generate": Stage("dress.data.generated.corpus"),
    "align": Stage("dress.data.alignment.stage"),
    "prepare": Stage("dress.data.prepare"),
    "anonymize": Stage("dress.data.anonymize"),
    "vocab": Stage("dress.data.vocab"),
    "embeddings": Stage("dress.data.glove"),
    "select": Stage("dress.data.selection"),
    "pretrain": Stage("dress.training.pretrain"),
    "sae": Stage("dress.training.sae"),
    "lm": Stage("dress.training.lm"),
    "lexical": Stage("dress.training.lexical"),
    "reinforce": Stage("dress.training.reinforce"),
    "bundle": Stage("dress.inference.assemble"),
    "controls": Stage("dress.tuning.controls_stage"),
    "decode": Stage("dress.inference.decode"),
    "outputs": Stage("dress.evaluation.outputs_stage"),
    "score": Stage("dress.evaluation.score_stage"),
    "edits": Stage("dress.evaluation.edits_stage"),
    "metrics": Stage("dress.reporting.metrics_stage"),
    "table": Stage("dress.reporting.table_stage"),
    "figure": Stage("dress.reporting.figure_stage"),
    "report": Stage("dress.reporting.report_stage", _TEMPLATES),
}
TRAININGS = ("pretrain", "sae", "lm", "lexical", "reinforce")
