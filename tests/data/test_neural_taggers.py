# ruff: noqa: F811
import json
import shutil
import socket
from contextlib import chdir

import pytest

from dress.data.entities import anonymize_sentences
from dress.data.taggers.interface import load_tagger
from dress.data.taggers.stanza_tagger import StanzaTagger
from dress.errors import UserError
from dress.provenance.checksums import hash_files
from dress.stages import anonymize, fetch
from dress.text.tokens import tokenize
from dress.text.writing import write_lines
from tests.stanza_model import serve_stanza, stanza_folder, stanza_host, train_stanza_model  # noqa: F401
from tests.support import make_job, skip_outside_ci

STANZA = {"tagger": "stanza", "language": "en"}
FETCH = {"library": "stanza", "language": "en", "model": None, "revision": None}
HUGGINGFACE = {"tagger": "huggingface"}


def anonymized(tagger, *texts):
    return [" ".join(a.tokens) for a in anonymize_sentences(list(map(tokenize, texts)), tagger)]


def fetch_stanza(tmp_path, monkeypatch, environment, **settings):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    job = make_job(tmp_path / "fetch", {**FETCH, **settings})
    fetch.run(job)
    return job.out / "model"


def test_stanza_labels_become_the_papers_types(stanza_folder):
    texts = ["Ada Marsh left Cape Town in May 1990", "", "Lena joined Acme."]
    assert anonymized(
        load_tagger(STANZA, {"tagger_model": stanza_folder}, "auto"), *texts * 50
    ) == 50 * [
        "PERSON@1 left LOCATION@1 in May NUMBER@1",
        "",
        "PERSON@1 joined ORGANIZATION@1 .",
    ]


def test_a_fetched_stanza_model_tags_without_a_network(tmp_path, monkeypatch, stanza_host):
    model = fetch_stanza(tmp_path, monkeypatch, stanza_host)
    split = tmp_path / "prepared" / "test"
    split.mkdir(parents=True)
    (split / "source.txt").write_text("Tom Reed joined Globex Works .\n")
    (split / "target.txt").write_text("Lena joined Globex Works .\n")
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("used the network"))
    job = make_job(tmp_path, {"tagger": STANZA}, {"prepared": split.parent, "tagger_model": model})
    anonymize.run(job)
    assert (job.out / "test/target.txt").read_text() == "PERSON@2 joined ORGANIZATION@1 .\n"


def test_a_packages_transformer_is_fetched_with_it(tmp_path, monkeypatch, hub_model):
    hub = shutil.copytree(hub_model("bert"), tmp_path / "hub/someone/tiny")
    batch = [["Lena", "joined", "Acme", "."], ["Tom", "Reed", "left", "Peru"]]
    with chdir(tmp_path / "hub"):
        flags = "--bert_model someone/tiny --bert_hidden_layers 1 --bert_finetune"
        package = train_stanza_model(tmp_path / "package", flags)
        expected = load_tagger(STANZA, {"tagger_model": package}, "cpu").tag(batch)
    monkeypatch.setattr(fetch, "fetch_huggingface", lambda name, remedy: tmp_path / "hub" / name)
    with serve_stanza(package) as environment:
        model = fetch_stanza(tmp_path, monkeypatch, environment)
    shutil.rmtree(hub)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("used the network"))
    monkeypatch.chdir(tmp_path)
    tagger = load_tagger(STANZA, {"tagger_model": model.relative_to(tmp_path)}, "cpu")
    assert tagger.tag(batch) == expected
    with pytest.raises(UserError, match="hf download someone/tiny"):
        load_tagger(STANZA, {"tagger_model": package}, "cpu")


def test_tagging_resumes_and_ends_with_the_same_bytes(tmp_path, monkeypatch, stanza_folder):
    lines = [f"Ada Marsh left {'Cape Town and ' * n}Oslo in {n} é" for n in range(10)]
    for name in ("train/source", "train/target", "test/source", "test/target"):
        write_lines(tmp_path / f"{name}.txt", lines)
    inputs = {"prepared": tmp_path, "tagger_model": stanza_folder}
    whole, broken = (make_job(tmp_path / name, {"tagger": STANZA}, inputs) for name in "ab")
    monkeypatch.setattr(anonymize, "_PAIRS_AT_ONCE", 3)
    anonymize.run(whole)

    label, batches = StanzaTagger.label, []

    def label_until_killed(tagger, batch):
        batches.append(batch)
        if len(batches) == 13:  # two sides of each part, so six of the eight are done
            raise SystemExit
        return label(tagger, batch)

    monkeypatch.setattr(StanzaTagger, "label", label_until_killed)
    with pytest.raises(SystemExit):
        anonymize.run(broken)
    shutil.rmtree(broken.out)
    torn = min(broken.work.iterdir())
    torn.write_bytes(torn.read_bytes()[:20])
    anonymize.run(broken)
    assert len(batches) == 13 + 2 * 3
    assert hash_files(broken.out) == hash_files(whole.out)


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"language": "xx"}, "anonymize.language"), ({"model": "huge"}, "no named-entity model")],
)
def test_stanza_lacks_what_was_asked_for(tmp_path, monkeypatch, stanza_host, settings, message):
    with pytest.raises(UserError, match=message):
        fetch_stanza(tmp_path, monkeypatch, stanza_host, **settings)


@pytest.mark.parametrize("damage", [lambda p: p.unlink(), lambda p: p.write_text("<html>")])
def test_a_bad_stanza_model_is_neither_fetched_nor_loaded(
    tmp_path, monkeypatch, stanza_folder, damage
):
    broken = shutil.copytree(stanza_folder, tmp_path / "broken")
    damage(broken / "en/ner/tiny.pt")
    with serve_stanza(broken) as environment, pytest.raises(UserError, match="set anonymize"):
        fetch_stanza(tmp_path, monkeypatch, environment)
    assert not list((tmp_path / "fetch/out").iterdir())
    with pytest.raises(UserError, match="Stanza cannot load"):
        load_tagger(STANZA, {"tagger_model": broken}, "cpu")


@pytest.fixture(scope="module")
def classifier_folder(tmp_path_factory):
    settings = {**FETCH, "library": "huggingface", "model": "dslim/distilbert-NER"}
    job = make_job(tmp_path_factory.mktemp("classifier"), settings)
    try:
        fetch.run(job)
    except UserError as error:
        skip_outside_ci(str(error))
    yield job.out / "model"
    shutil.rmtree(job.out)


@pytest.fixture(scope="module")
def classifier(classifier_folder):
    return load_tagger(HUGGINGFACE, {"tagger_model": classifier_folder}, "cpu")


def test_a_classifier_tags_whole_words(classifier):
    texts = ["Angela Merkel (born 1954) visited Microsoft in Kathmandu.", "", "\u200b see <unk>"]
    assert anonymized(classifier, *texts) == [
        "PERSON@1 -LRB- born NUMBER@1 -RRB- visited ORGANIZATION@1 in LOCATION@1 .",
        "",
        "\u200b see MISC@1",
    ]


def test_a_classifier_reads_a_long_sentence_to_its_end(classifier):
    clause = "Then they went on to Berlin , and after a long rest"
    (result,) = anonymized(classifier, f"{clause} " * 50 + "they met Angela Merkel .")
    assert result.count("LOCATION@1") == 50
    assert result.endswith("they met PERSON@1 .")


def test_a_classifier_of_other_things_is_refused(tmp_path, classifier_folder):
    config = json.loads((classifier_folder / "config.json").read_text())
    config["id2label"] = {index: f"LABEL_{index}" for index in config["id2label"]}
    (tmp_path / "config.json").write_text(json.dumps(config))
    for path in classifier_folder.iterdir():
        if path.name != "config.json":
            (tmp_path / path.name).symlink_to(path)
    with pytest.raises(UserError, match="its labels are LABEL_0"):
        load_tagger(HUGGINGFACE, {"tagger_model": tmp_path}, "cpu")


@pytest.mark.parametrize("settings", [STANZA, HUGGINGFACE])
def test_a_folder_without_a_model_is_named(tmp_path, settings):
    for place in (tmp_path, tmp_path / "absent"):
        with pytest.raises(UserError, match=str(place)):
            load_tagger(settings, {"tagger_model": place}, "cpu")
