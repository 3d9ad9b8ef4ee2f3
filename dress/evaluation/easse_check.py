"""A second opinion from EASSE itself, for those who have installed it."""

import logging
from collections.abc import Mapping, Sequence
from importlib.util import find_spec

from dress.errors import UserError

_TOLERANCE = 1e-6
_REMEDY = "Install it from https://github.com/feralvam/easse, or set evaluate.easse_check to false."

log = logging.getLogger(__name__)


def require_easse() -> None:
    """Cheap enough for planning: it looks for the package and imports nothing."""
    if find_spec("easse") is None:
        raise UserError(f"evaluate.easse_check is on, but EASSE is not installed. {_REMEDY}")


def check_against_easse(
    sources: Sequence[str],
    outputs: Sequence[str],
    references: Sequence[Sequence[str]],
    ours: Mapping[str, float],
) -> None:
    """SARI and BLEU must agree. FKGL may not, as EASSE finds sentences with a trained model."""
    theirs = _easse_scores(sources, outputs, references)
    differences = {
        metric: f"{metric.upper()} is {ours[metric]:.6f} here but {value:.6f} in EASSE"
        for metric, value in theirs.items()
        if not abs(value - ours[metric]) <= _TOLERANCE
    }
    if fkgl := differences.pop("fkgl", None):
        log.warning("%s, which splits some sentences differently.", fkgl)
    if differences:
        raise UserError(
            f"evaluate.easse_check: {'; '.join(differences.values())}. "
            "Our scores follow EASSE at commit 6a4352e; check which version is installed."
        )


def _easse_scores(
    sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]]
) -> dict[str, float]:
    require_easse()
    try:
        from easse.bleu import corpus_bleu
        from easse.fkgl import corpus_fkgl
        from easse.sari import corpus_sari
    except ImportError as error:
        raise UserError(f"EASSE is there but cannot be imported ({error}). {_REMEDY}") from None
    scores = {
        "sari": corpus_sari(sources, outputs, references, lowercase=True, tokenizer="13a"),
        "bleu": corpus_bleu(outputs, references, lowercase=True, tokenizer="13a"),
    }
    try:
        scores["fkgl"] = corpus_fkgl(outputs, tokenizer="13a")
    except LookupError as error:
        if "punkt" not in str(error):
            raise
        log.warning(
            "evaluate.easse_check compares only SARI and BLEU, as EASSE's FKGL needs NLTK's "
            "punkt_tab. To get it, run `python -m nltk.downloader punkt_tab`."
        )
    return scores
