"""Every stage, and the module whose `run(job)` carries it out."""

from dataclasses import dataclass

from dress.provenance.code import hash_code


@dataclass(frozen=True)
class Stage:
    module: str
    assets: tuple[str, ...] = ()  # files other than Python that decide its result, as globs
    keyed_on_code: bool = True

    @property
    def code(self) -> dict[str, str]:
        return hash_code(self.module, self.assets) if self.keyed_on_code else {}


_TEMPLATES = ("reporting/templates/*",)

STAGES = {
    # A download is the same bytes however it is fetched.
    "download": Stage("dress.data.download", keyed_on_code=False),
    "tagger_model": Stage("dress.data.tagger_model", keyed_on_code=False),
    "generate": Stage("dress.data.generated.corpus"),
    "align": Stage("dress.data.alignment.stage"),
    "prepare": Stage("dress.data.prepare"),
    "anonymize": Stage("dress.data.anonymize"),
    "vocab": Stage("dress.data.vocab"),
    "embeddings": Stage("dress.data.glove"),
    "pretrain": Stage("dress.training.pretrain"),
    "sae": Stage("dress.training.sae"),
    "lm": Stage("dress.training.lm"),
    "lexical": Stage("dress.training.lexical"),
    "reinforce": Stage("dress.training.reinforce"),
    "bundle": Stage("dress.inference.assemble"),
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
