"""Which sentences of a simple document rewrite which sentences of a complex one."""

from collections.abc import Sequence

from dress.config.alignment import Align
from dress.data.alignment.embeddings import load_embedder
from dress.data.alignment.evidence import find_candidates
from dress.data.alignment.linking import Link, Linker, probabilities
from dress.data.alignment.weights import WITH_EMBEDDINGS, WORDING_ONLY
from dress.errors import UserError

MAX_SENTENCES = 3000  # time and memory grow with the product of the two lengths


def align(
    complex_sentences: Sequence[str],
    simple_sentences: Sequence[str],
    settings: Align,
    device: str = "auto",
) -> list[Link]:
    """Links in the order of the simple document. A sentence without a partner is in none."""
    require_within_limit(len(complex_sentences), "The complex document")
    require_within_limit(len(simple_sentences), "The simple document")
    if not complex_sentences or not simple_sentences:
        return []
    meaning, weights = None, WORDING_ONLY
    if settings.embeddings:
        embedder = load_embedder(settings.embeddings, device)
        meaning, weights = embedder.similarity(complex_sentences, simple_sentences), WITH_EMBEDDINGS
    candidates = find_candidates(complex_sentences, simple_sentences, meaning)
    scores = probabilities(candidates, weights)
    return Linker(complex_sentences, simple_sentences).link(candidates, scores, settings.threshold)


def require_within_limit(sentences: int, document: str) -> None:
    if sentences > MAX_SENTENCES:
        raise UserError(
            f"{document} has more than {MAX_SENTENCES:,} sentences, the limit for aligning. "
            "Divide both documents, for example by chapter."
        )
