"""The phrase-based core against values that were worked out apart from it."""

import gzip
import itertools
import random
from importlib import import_module
from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dress.errors import UserError
from dress.systems.phrase_based.alignment import parse_links, symmetrize
from dress.systems.phrase_based.casing import recased
from dress.systems.phrase_based.decoder import Decoder
from dress.systems.phrase_based.extraction import FEATURES, Aligned, phrase_spans, scored_rules
from dress.systems.phrase_based.language_model import arpa_lines
from dress.systems.phrase_based.paraphrases import add_paraphrases, iter_ppdb, read_complexity
from dress.systems.phrase_based.rules import Rule, Table, write_rules
from dress.systems.phrase_based.tuning import optimize
from dress.text.writing import write_lines
from tests.support import make_job, require_phrases

PPDB = """\
[VB] ||| purchase ||| get ||| PPDB2.0Score=3.1 p(e|f)=2.5 p(f|e)=4 p(e|f,LHS)=9 ||| 0-0 ||| Other
[VP] ||| buy [NN,1] ||| get [NN,1] ||| p(e|f)=1 p(f|e)=1 ||| 0-0
"""


@pytest.fixture
def kenlm():
    require_phrases()
    return import_module("kenlm")


def aligned(source, target, links):
    return Aligned(tuple(source.split()), tuple(target.split()), parse_links(links))


def language_model(folder, sentences, order):
    write_lines(folder / "lm.arpa", arpa_lines((tuple(each.split()) for each in sentences), order))
    return folder / "lm.arpa"


def test_the_phrases_of_a_small_alignment():
    pair = aligned("he quickly purchased it", "he bought it", "0-0 2-1 3-2")
    found = {(" ".join(pair.source[s]), " ".join(pair.target[t])) for s, t in phrase_spans(pair, 3)}
    assert found == {
        ("he", "he"),
        ("he quickly", "he"),
        ("he quickly purchased", "he bought"),
        ("quickly purchased", "bought"),
        ("quickly purchased it", "bought it"),
        ("purchased", "bought"),
        ("purchased it", "bought it"),
        ("it", "it"),
    }


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 5)), max_size=7), st.integers(1, 5))
def test_the_phrases_are_those_that_the_definition_allows(links, most):
    def spans(size):
        return [range(a, b) for a in range(size) for b in range(a + 1, min(a + most, size) + 1)]

    wanted = [
        (here.start, here.stop, there.start, there.stop)
        for here, there in itertools.product(spans(5), spans(6))
        if {there[0], there[-1]} <= {j for _, j in links}
        if all((i in here) == (j in there) for i, j in links)
    ]
    found = phrase_spans(Aligned(tuple("abcde"), tuple("uvwxyz"), links), most)
    assert sorted((s.start, s.stop, t.start, t.stop) for s, t in found) == wanted


def test_symmetrizing_grows_along_the_diagonal_and_then_joins_free_words():
    forward, backward = parse_links("0-0 1-1 4-4 0-5"), parse_links("0-0 1-2 4-1")
    # 1-1 and then 1-2 are neighbours. 4-4 would join two free words, but 0-5 and 4-1 would not.
    assert symmetrize(forward, backward) == parse_links("0-0 1-1 1-2 4-4")


def test_a_rules_scores_are_its_relative_frequencies():
    pairs = [
        "big large",
        "big large",
        "big big",
        "huge large",
        "huge large",
        *["9 8", "-rrb- ,", "– â", "town paris"] * 2,
    ]
    rules = scored_rules([aligned(*pair.split(), "0-0") for pair in pairs], 2, 2, 5, {"paris"})
    assert {(rule.source, rule.target): rule.features for rule in rules} == {
        ("big", "large"): pytest.approx([log(2 / 3), log(2 / 4)] * 2 + [1, 1, 0]),
        ("huge", "large"): pytest.approx([0, log(2 / 4)] * 2 + [1, 1, 0]),
    }


def test_the_language_model_has_kneser_neys_values(kenlm, tmp_path):
    model = kenlm.Model(str(language_model(tmp_path, ["a b", "a b", "c b"], 2)))
    # Of the 5 bigrams, 2 are seen once and 2 twice, so the discount is 2 / (2 + 2 * 2).
    # a, c and </s> follow one word each and b two: a discount of 3 / 5, shared by those and <unk>.
    alone = (2 - 0.6) / 5 + 0.6 * 4 / 5 / 5
    _, (after_a, *_), _ = model.full_scores("a b")
    assert 10**after_a == pytest.approx((2 - 1 / 3) / 2 + (1 / 3) / 2 * alone, rel=1e-4)


@pytest.mark.parametrize("order", [2, 3, 5])
def test_the_language_models_probabilities_sum_to_one(kenlm, tmp_path, order):
    draw = random.Random(order)
    sentences = [" ".join(draw.choices("abcd", k=draw.randint(1, 6))) for _ in range(30)]
    model = kenlm.Model(str(language_model(tmp_path, [*sentences, "a <s> <unk>"], order)))
    for context in ("", "a", "d d c", "new b"):
        words = [*"abcd", "unseen", "</s>"]
        scores = ([*model.full_scores(f"{context} {word}", eos=False)][-1][0] for word in words)
        assert sum(10**score for score in scores) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("seed", range(8))
def test_the_decoder_finds_what_an_exhaustive_search_does(kenlm, tmp_path, seed):
    draw = random.Random(seed)

    def phrase(most):
        return " ".join(draw.choices("abc", k=draw.randint(1, most)))

    pairs = sorted({(phrase(2), phrase(2)) for _ in range(14)})
    rules = [Rule(*pair, [draw.randint(-99, 99) / 50 for _ in "xy"]) for pair in pairs]
    write_rules(tmp_path / "rules.tsv", "xy", rules)
    rules += [Rule(word, word, [0, 0]) for word in "abcz" if (word, word) not in pairs]
    arpa = language_model(tmp_path, [phrase(5) for _ in range(20)], 3)
    model, weights = kenlm.Model(str(arpa)), np.array([draw.uniform(-1, 1) for _ in range(3)])

    def derivations(rest):
        if not rest:
            yield []
        for rule in rules:
            if rest[: len(words := rule.source.split())] == words:
                yield from ([rule, *others] for others in derivations(rest[len(words) :]))

    source, best = [*draw.choices("abc", k=4), "z", "a"], {}
    for used in derivations(source):
        text = " ".join(rule.target for rule in used)
        score = weights @ [model.score(text), *np.sum([rule.features for rule in used], axis=0)]
        best[text] = max(score, best.get(text, -np.inf))

    found = Decoder(Table(tmp_path / "rules.tsv"), arpa, 1000).best(tuple(source), weights, 10)
    wanted = pytest.approx(sorted(best.values(), reverse=True)[:10], abs=1e-4)
    assert len({each.words for each in found}) == len(found)
    assert [best[" ".join(each.words)] for each in found] == wanted
    assert [each.features @ weights for each in found] == wanted


def test_tuning_finds_weights_that_rank_the_best_candidates_first():
    draw, hidden = np.random.default_rng(0), np.array([1.0, -2.0, 0.0])
    pool = []
    for size in [3, 5] * 20:
        features = draw.normal(size=(size, 3)) * [1, 1, 50]
        right = (features @ hidden).argmax()
        pool.append({(str(n),): (row, [n == right, 1]) for n, row in enumerate(features)})
    weights = optimize(pool, np.array([-1.0, 1.0, 1.0]), lambda sums: sums[0] / sums[1], draw)
    firsts = [max(known.values(), key=lambda each: each[0] @ weights) for known in pool]
    assert sum(counts[0] for _, counts in firsts) >= 38


def test_capitals_come_back_from_the_source():
    source = "The US sent -LRB- us -RRB- McCoy , and it left ."
    output = "then the us sent -lrb- us -rrb- mccoy . it left ."
    assert " ".join(recased(output.split(), source.split())) == (
        "Then the US sent -LRB- us -RRB- McCoy . It left ."
    )
    assert recased(["a", "b"], ["c", "b"]) == ["a", "b"]


def test_paraphrases_lead_to_commoner_words_and_every_rule_knows_its_simplicity(tmp_path):
    write_lines(tmp_path / "train/source.txt", ["x"])
    write_lines(tmp_path / "train/target.txt", ["buy buy buy get purchases"])
    write_rules(tmp_path / "rules", FEATURES, [Rule("purchase", "buy", [0] * 7)])
    (tmp_path / "paraphrases").write_text("purchase buy procure purchases\nobtain get\n")
    (tmp_path / "complexity").write_text("purchase\t3\nbuy\t1\n")
    (tmp_path / "ppdb").write_text(PPDB)
    inputs = {path.name: path for path in tmp_path.iterdir()}
    add_paraphrases(job := make_job(tmp_path, {}, inputs))
    rules = {rule[:2]: rule.features for rule in Table(job.out / "rules.tsv")}
    assert set(rules) == {("purchase", "buy"), ("purchase", "get"), ("obtain", "get")}
    assert rules["purchase", "buy"][7:] == pytest.approx([1, 0, -5, -1, -log(4), -2], abs=1e-3)
    assert rules["purchase", "get"][:2] == [-2.5, -4]


def test_ppdb_is_read_plain_or_gzipped_and_another_file_is_named(tmp_path):
    (tmp_path / "ppdb.gz").write_bytes(gzip.compress(PPDB.replace("\n", "\r\n").encode()))
    assert list(iter_ppdb(tmp_path / "ppdb.gz")) == [("purchase", "get", -2.5, -4)]
    (tmp_path / "words.txt").write_text("big\tlarge\n")
    for read in (iter_ppdb, read_complexity):
        with pytest.raises(UserError, match=r"words\.txt, line 1: expected"):
            list(read(tmp_path / "words.txt"))
    (tmp_path / "cut.gz").write_bytes(gzip.compress(PPDB.encode())[:40])
    with pytest.raises(UserError, match=r"cut\.gz cannot be read as PPDB"):
        list(iter_ppdb(tmp_path / "cut.gz"))


def test_an_opening_acronym_stays_and_stray_marks_go():
    source = ["US", "troops", "left", ",", "and", "they", "won", "."]
    words = [".", "us", "troops", "left", ",", ".", "they", "won", "."]
    assert " ".join(recased(words, source)) == "US troops left . They won ."
