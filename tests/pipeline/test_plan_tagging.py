from types import SimpleNamespace

import pytest
from pydantic import ValidationError

from dress.config.settings import Settings
from dress.data import datasets
from dress.errors import UserError
from dress.stages import align
from dress.stages import anonymize as stage
from dress.stages.planning.planner import Planner


def plan(*, from_paper=False, has_released=False, **anonymize):
    planner = Planner(Settings(anonymize=anonymize))
    prepared = planner.add("prepare", "mine", {}, {})
    files = {"test.source": prepared.file("test/source.anonymized.txt")} if has_released else {}
    test_sets = [
        datasets.TestSet("mine", "Mine", "easse", prepared, released_anonymized=files),
        datasets.TestSet("mine.more", "More", "easse", planner.add("prepare", "", {"a": 1}, {})),
    ]
    dataset = datasets.Dataset("mine", "Mine", test_sets, True, from_paper)
    planner = planner.within(dataset=dataset)
    settings, inputs, _ = stage.plan_tagger(planner)
    anonymized = {each.name: stage.plan(planner, each) for each in test_sets}
    model = inputs.get("tagger_model")
    return SimpleNamespace(
        anonymized=anonymized, tagger=settings["tagger"], tagger_model=model
    ), planner


def stages(planner):
    return [recipe.stage for recipe in planner.recipes.values() if recipe.stage != "prepare"]


def test_auto_means_rules_for_ones_own_corpus():
    tagged, planner = plan()
    assert (tagged.tagger, tagged.tagger_model) == ({"tagger": "rules"}, None)
    assert stages(planner) == ["anonymize", "anonymize"]


def test_auto_means_stanza_for_the_papers_datasets():
    tagged, planner = plan(from_paper=True, language="de")
    assert stages(planner) == ["fetch", "anonymize", "anonymize"]
    assert tagged.anonymized["mine"].settings == {"tagger": {"tagger": "stanza", "language": "de"}}
    assert tagged.anonymized["mine"].inputs["tagger_model"] == tagged.tagger_model


def test_released_files_need_no_model_but_other_text_does():
    tagged, _ = plan(from_paper=True, has_released=True, released=True)
    assert sorted(tagged.anonymized["mine"].inputs) == ["prepared", "test.source"]
    assert tagged.anonymized["mine"].settings["tagger"]["tagger"] == "released"
    assert tagged.anonymized["mine.more"].settings["tagger"] == tagged.tagger
    assert "no released anonymisation" in plan(released=True)[1].notes[0]


def test_a_local_model_is_keyed_by_its_bytes(tmp_path):
    keys = []
    for name, content in (("a", "1"), ("b", "1"), ("c", "2")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "config.json").write_text(content)
        tagged, planner = plan(tagger="huggingface", model=str(tmp_path / name))
        assert "fetch" not in stages(planner)
        keys.append(tagged.anonymized["mine"].key)
    assert keys[0] == keys[1] != keys[2]


def test_a_wrong_folder_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"anonymize\.model.*does not exist"):
        plan(tagger="huggingface", model="./no/such/folder")
    with pytest.raises(UserError, match=r"holds no resources\.json"):
        plan(tagger="stanza", model=str(tmp_path))


def test_a_model_that_the_tagger_cannot_use_is_pointed_out():
    assert "ignore anonymize.model" in plan(model="dslim/bert-base-NER")[1].notes[0]
    with pytest.raises(UserError, match="huggingface"):
        plan(from_paper=True, model="dslim/bert-base-NER")


def test_a_classifier_needs_a_model():
    with pytest.raises(ValidationError, match="needs a model"):
        plan(tagger="huggingface")


def test_the_embedding_model_is_fetched_by_its_own_stage():
    planner = Planner(Settings(align={"embeddings": "owner/model"}))
    folders = [planner.add("prepare", "", {}, {}).file()] * 2
    assert "embeddings" in align.plan(planner, "", folders, ("", ""), False).inputs
    assert stages(planner) == ["fetch", "align"]
    assert "embeddings" not in align.plan(Planner(Settings()), "", folders, ("", ""), False).inputs
