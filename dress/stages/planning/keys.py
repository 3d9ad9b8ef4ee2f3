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

# Methods of an extension that only the planner calls, and those that no training calls.
_PLANNING = ("inputs", "traits", "specs", "plan_start", "plan_bundle", "plan_decoding")
_AFTER_TRAINING = ("pack", "rewriter")


def stage_code(stage: str, extensions: Sequence[Extension]) -> dict[str, str]:
    if stage in _DOWNLOADS:
        return {}
    skipped = _PLANNING + (_AFTER_TRAINING if stage in TRAININGS else ())
    entries = [Entry(each.module, each.attribute, skipped) for each in extensions]
    return hash_code([Entry(f"dress.stages.{stage}", "run"), *entries], _ASSETS.get(stage, ()))
