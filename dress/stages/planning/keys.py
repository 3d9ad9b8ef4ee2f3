"""The stages, and which code enters the key of each."""

from collections.abc import Sequence
from pkgutil import iter_modules

from dress.config.extensions import Extension
from dress.config.locations import PACKAGE
from dress.provenance.code import Entry, hash_code

STAGES = [module.name for module in iter_modules([str(PACKAGE / "stages")]) if not module.ispkg]
TRAININGS = ("pretrain", "sae", "lm", "lexical", "reinforce")
REPORTS = ("metrics", "table", "figure", "report")

_DOWNLOADS = ("download", "fetch")  # the same bytes, however they are fetched
_ASSETS = {"report": ["reporting/templates/*"]}  # files other than Python that decide a result

# Beside `inputs`, the methods that only the planner calls; then those that no training calls.
_PLANNING = {
    "policy": ("traits", "plan_start", "plan_bundle", "plan_decoding"),
    "system": ("specs",),
}
_AFTER_TRAINING = {"policy": ("pack", "rewriter")}


def stage_code(stage: str, extensions: Sequence[Extension]) -> dict[str, str]:
    if stage in _DOWNLOADS:
        return {}
    entries = [Entry(f"dress.stages.{stage}", "run")]
    for each in extensions:
        later = _AFTER_TRAINING.get(each.kind, ()) if stage in TRAININGS else ()
        skipped = ("inputs", *_PLANNING.get(each.kind, ()), *later)
        entries.append(Entry(each.module, each.attribute, skipped, each.prefix))
    return hash_code(entries, _ASSETS.get(stage, ()))
