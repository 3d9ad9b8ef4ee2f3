import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dress.data.entities import anonymize_pairs, anonymize_sentences, recover_entities, restore
from dress.data.taggers.interface import NoTagger, entity_type, is_number
from dress.data.taggers.rules import RuleTagger
from dress.pipeline.experiment import plan_from_files
from dress.stages import anonymize
from dress.text.reading import read_lines
from dress.text.tokens import detokenize, tokenize
from dress.text.writing import write_lines
from tests.support import make_job

WORDS = "Ada Marsh Oslo Bank of the van in May is . , '' 3 1990s I Dr. PERSON@1 MISC@1 <unk> 😀"
sentences = st.lists(st.sampled_from(WORDS.split()), max_size=14)
taggers = st.sampled_from([RuleTagger(), NoTagger()])


def by_rules(text):
    return " ".join(anonymize_sentences([tokenize(text)], RuleTagger())[0].tokens)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ada Marsh met Tom and Ada Marsh", "PERSON@1 met PERSON@2 and PERSON@1"),
        ("Marsh was born in Tartu, Estonia", "PERSON@1 was born in LOCATION@1 , LOCATION@2"),
        ("Farmers were poor", "Farmers were poor"),
        ("Tourism is growing", "Tourism is growing"),
        ("Although Marsh left", "Although PERSON@1 left"),
        ("Eventually Marsh left", "Eventually PERSON@1 left"),
        ("In Tartu I slept", "In LOCATION@1 I slept"),
        ("She met Ida van der Berg", "She met PERSON@1"),
        ("It hired Dr. Marsh", "It hired Dr. PERSON@1"),
        ("On Monday, 3 May 1990", "On Monday , NUMBER@1 May NUMBER@2"),
        ("She met Ida May there", "She met PERSON@1 there"),
        ("The Bank of Tartu is on Lake Ada", "The ORGANIZATION@1 is on LOCATION@1"),
        ("A French pilot of the Cold War", "A French pilot of the MISC@1"),
        ("It scored 3 4 for US$5", "It scored NUMBER@1 NUMBER@2 for US$ NUMBER@3"),
    ],
)
def test_rule_tagger(text, expected):
    assert by_rules(text) == expected


def test_the_authors_rule_for_numbers():
    assert all(map(is_number, ["7", "1990s", "1,000,000", "3.5"]))
    assert not any(map(is_number, ["19th", "a", ".", "1.2.3", "--"]))


def test_labels_of_other_schemes():
    labels = ["B-PER", "S-GPE", "I_org", "E-WORK_OF_ART", "LOC", "B-DATE", "O"]
    expected = ["PERSON", "LOCATION", "ORGANIZATION", "MISC", "LOCATION", None, None]
    assert [entity_type(label) for label in labels] == expected


def test_no_tagger_hides_only_verbatim_tokens():
    text = "Ada paid 3 to PERSON@1, see https://example.org/a_b or </s> in Привет мир."
    ((tokens, entities),) = anonymize_sentences([tokenize(text)], NoTagger())
    assert " ".join(tokens) == "Ada paid 3 to MISC@1 , see MISC@2 or MISC@3 in MISC@4 ."
    assert detokenize(restore(tokens, entities)) == text


@given(sentences, sentences, taggers)
def test_a_source_comes_back_and_ignores_its_target(source, target, tagger):
    ((anonymized, _),) = anonymize_pairs([source], [target], tagger)
    assert restore(*anonymized) == source
    assert [anonymized] == anonymize_sentences([source], tagger)


@given(sentences, taggers)
def test_a_copied_target_stays_a_copy(source, tagger):
    ((anonymized, target),) = anonymize_pairs([source], [source], tagger)
    assert target == anonymized.tokens


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("Then Ada met Tom", "Then Tom met Eve and Ada", "Then PERSON@2 met PERSON@3 and PERSON@1"),
        ("They live in Tartu", "They like Tartu", "They like LOCATION@1"),
        ("They know Marsh", "Marsh sleeps", "PERSON@1 sleeps"),
        ("Marsh sleeps", "They know Marsh", "They know Marsh"),
    ],
)
def test_a_target_follows_its_source(source, target, expected):
    ((_, result),) = anonymize_pairs([source.split()], [target.split()], RuleTagger())
    assert result == expected.split()


def test_restoring_drops_unknown_placeholders():
    assert restore(["PERSON@1", "met", "PERSON@2"], {"PERSON@1": ["A", "B"]}) == ["A", "B", "met"]


@given(sentences)
def test_recovered_entities_restore_the_original(original):
    tokens = anonymize_sentences([original], RuleTagger())[0].tokens
    assert restore(tokens, recover_entities(tokens, original)) == original


def test_a_repeat_shows_the_border_between_neighbours():
    tokens = ["LOCATION@1", "PERSON@1", "left", "LOCATION@1"]
    entities = recover_entities(tokens, ["Cape", "Town", "Ada", "left", "Cape", "Town"])
    assert entities == {"LOCATION@1": ["Cape", "Town"], "PERSON@1": ["Ada"]}
    assert recover_entities(tokens, ["Cape", "Town", "Ada", "left", "Oslo"]) is None


def test_every_released_validation_sentence_lines_up(shared):
    originals = sorted(shared.glob("mirror/louismartin/dress-data/*/*/*.ori.valid.*"))
    assert len(originals) == 4
    for path in originals:
        released = read_lines(path.with_name(path.name.replace(".ori", "")))
        for line, original in zip(released, read_lines(path), strict=True):
            entities = recover_entities(line.split(), original.split())
            assert restore(line.split(), entities) == original.split()


def prepared(tmp_path, splits):
    for split in splits:
        write_lines(tmp_path / split / "source.txt", ["Ada Marsh left in 1990 .", "", "See Tom"])
        write_lines(tmp_path / split / "target.txt", ["Ada Marsh met Eve .", "No .", "See Tom"])
    return {"prepared": tmp_path}


def test_the_stage_keeps_only_the_sources_entities(tmp_path):
    inputs = prepared(tmp_path, ["train", "test"])
    job = make_job(tmp_path, {"tagger": {"tagger": "rules"}}, inputs)
    anonymize.run(job)
    assert sorted(path.name for path in job.out.iterdir()) == ["test", "train"]
    assert not (job.out / "train/entities.jsonl").exists()
    assert read_lines(job.out / "test/source.txt")[:2] == ["PERSON@1 left in NUMBER@1 .", ""]
    assert read_lines(job.out / "test/target.txt")[0] == "PERSON@1 met PERSON@2 ."
    maps = list(map(json.loads, read_lines(job.out / "test/entities.jsonl")))
    assert maps[:2] == [{"PERSON@1": ["Ada", "Marsh"], "NUMBER@1": ["1990"]}, {}]


def test_the_stage_takes_released_files_where_they_fit(tmp_path, caplog):
    inputs = prepared(tmp_path, ["test"])
    inputs |= {"test.source": tmp_path / "their.src", "test.target": tmp_path / "their.dst"}
    write_lines(inputs["test.source"], ["MISC@1 left in 1990 .", "", "another sentence"])
    write_lines(inputs["test.target"], ["MISC@1 met Eve .", "No .", "another"])
    job = make_job(tmp_path, {"tagger": {"tagger": "released"}}, inputs)
    anonymize.run(job)
    assert read_lines(job.out / "test/target.txt") == ["MISC@1 met Eve .", "No .", "See PERSON@1"]
    maps = list(map(json.loads, read_lines(job.out / "test/entities.jsonl")))
    assert maps == [{"MISC@1": ["Ada", "Marsh"]}, {}, {"PERSON@1": ["Tom"]}]
    assert "1 released test sources do not line up" in caplog.text


def test_wikilarge_is_tagged_with_the_types_of_the_authors_files(shared, tmp_path):
    for dataset in ("wikismall", "wikilarge"):
        files = sorted(shared.glob(f"mirror/louismartin/dress-data/*/{dataset}/*.valid.*"))
        theirs = "".join(path.read_text() for path in files if ".ori." not in path.name)
        for side, path in zip(("target", "source"), files, strict=False):  # the two .ori. files
            write_lines(tmp_path / dataset / "valid" / f"{side}.txt", read_lines(path))
        settings = planned_taggers(dataset, tagger="rules")["anonymize"]
        job = make_job(tmp_path / dataset, {"tagger": settings}, {"prepared": tmp_path / dataset})
        anonymize.run(job)
        ours = "".join(path.read_text() for path in job.out.glob("valid/*.txt"))
        assert set(re.findall("([A-Z]+)@", ours)) == set(re.findall("([A-Z]+)@", theirs))


def planned_taggers(dataset, **anonymize):
    plan = plan_from_files([], {"datasets": [dataset], "anonymize": anonymize})
    return {r.stage: r.settings["tagger"] for r in plan.recipes.values() if "tagger" in r.settings}


def test_a_model_is_given_new_text_with_the_types_that_it_learned():
    assert planned_taggers("wikilarge", released=True)["bundle"]["misc"] is False
    as_before = planned_taggers("wikilarge", misc=True)
    assert as_before["anonymize"] == as_before["bundle"] == {"tagger": "stanza", "language": "en"}


@given(sentences, taggers)
def test_without_misc_only_a_literal_placeholder_takes_that_type(tokens, tagger):
    ((hidden, entities),) = anonymize_sentences([tokens], tagger, misc=False)
    assert restore(hidden, entities) == tokens
    assert all("@" in word for name in entities if "MISC" in name for word in entities[name])
