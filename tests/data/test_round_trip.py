"""A source that passes through all the preprocessing unchanged must score as Copy does."""

import pytest

from benchmarks import taggers as benchmark
from dress.data.entities import anonymize_pairs, anonymize_sentences, restore
from dress.data.forms import spell
from dress.data.taggers.rules import RuleTagger
from dress.evaluation.scorers import Scorer
from dress.text.reading import read_lines
from dress.text.tokens import detokenize, tokenize

CASED = "mirror/feralvam/easse/easse/resources/data/test_sets/turkcorpus/test.truecase.detok"
LOWER = "mirror/cocoxu/simplification/data/turkcorpus/test.8turkers.tok"


@pytest.mark.parametrize(
    ("variant", "form", "source", "reference"),
    [
        ("easse", "plain", f"{CASED}.orig", f"{CASED}.simp"),
        ("paper", "tokens", f"{LOWER}.norm", f"{LOWER}.turk"),
    ],
    ids=["easse", "paper"],
)
def test_the_source_scores_like_copy(shared, variant, form, source, reference):
    tokens = [tokenize(line) for line in read_lines(shared / f"{CASED}.orig")]
    outputs = [spell(restore(*each), form) for each in anonymize_sentences(tokens, RuleTagger())]
    copy = read_lines(shared / source)
    references = [read_lines(shared / f"{reference}.{index}") for index in range(8)]
    scorer = Scorer(copy, references, variant)
    ours, copied = map(scorer.scores, scorer.count([outputs, copy]))
    print(variant, ours, copied)
    assert ours["sari"] == pytest.approx(copied["sari"], abs=1)
    # The tokenised references write " where WikiLarge, and so a model, writes ''.
    assert ours["bleu"] == pytest.approx(copied["bleu"], abs=1 if form == "plain" else 2.5)


def test_nearly_all_real_sentences_come_back_exactly(shared):
    lines = read_lines(shared / f"{CASED.replace('/test.', '/tune.')}.orig")
    assert sum(detokenize(tokenize(line)) == line for line in lines) > 0.98 * len(lines)


def test_the_rule_tagger_finds_most_of_the_authors_names(shared):
    stem = shared / benchmark.RELEASE / benchmark.DATASETS["WikiLarge"]
    sources, targets, released = benchmark.read_validation(stem)
    figures = benchmark.measure(anonymize_pairs(sources, targets, RuleTagger()), released, sources)
    assert figures["recall"] > 75
    assert figures["numbers F1"] > 95
    assert figures["sources lost"] == 0
