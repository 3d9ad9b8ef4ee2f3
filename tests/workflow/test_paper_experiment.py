"""The default config, with small models, against a loopback server that has the real layouts."""

import hashlib
import io
import json
import random
import zipfile

import pytest

from dress.config.catalog import load_catalog
from dress.config.load import read_yaml
from dress.data import newsela
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.runner import build
from dress.text.reading import read_lines
from dress.text.writing import write_lines, write_text
from tests.data.serving import serving
from tests.stanza_model import stanza_folder, stanza_host  # noqa: F401
from tests.support import TINY, snakemake

WORDS = [
    "".join(syllable) for syllable in zip("bdfgklmnprst", "aeiou" * 3, "nlr" * 4, strict=False)
]
TEST_LINES = 6
TRAINED = ["EncDecA", "DRESS", "DRESS-LS"]


def sentence(split, index, is_complex):
    words = " ".join(random.Random(f"{split} {index}").sample(WORDS, 5))
    return f"Lena saw {words} -LRB- in Oslo -RRB- ." if is_complex else f"Lena saw {words} ."


def generated_file(entry, name):
    """Generated lines in place of a public file's, as many as its fellows have."""
    split = next((split for split in ("train", "valid") if split in entry), "test")
    is_complex = name.endswith((".src", ".orig", ".norm", "Complex"))
    lines = range(40 if split == "train" else TEST_LINES)
    return "".join(f"{sentence(split, index, is_complex)}\n" for index in lines).encode()


def generated_glove():
    numbers = random.Random(1)
    rows = [
        " ".join([word, *(f"{numbers.gauss(0, 0.3):.3f}" for _ in range(300))])
        for word in [",", ". . .", "saw", *WORDS]
    ]
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("glove.840B.300d.txt", "\n".join(rows))
    return buffer.getvalue()


def stock(server):
    """Serve every file at its real path; returns the catalog that leads there."""
    entries = {"glove": {"addresses": [server.address + "/glove/{path}"]}}
    entries["glove"]["files"] = {"glove.840B.300d.zip": {"sha256": None}}
    server.files["/glove/glove.840B.300d.zip"] = generated_glove()
    for name, entry in load_catalog().entries.items():
        if name not in entries:
            assert entry.addresses is None, "this entry would be fetched from its real host"
            entries[name] = {"files": {}}
            for file_name, file in entry.files.items():
                content = generated_file(name, file_name)
                path = f"/{entry.repository}/{entry.commit}/{entry.folder}/{file_name}"
                server.files[path] = content
                entries[name]["files"][file_name] = (
                    {"sha256": hashlib.sha256(content).hexdigest()}
                    if file.sha256
                    else {
                        "git_sha1": hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()
                    }
                )
    return {"addresses": [server.address + "/{repository}/{commit}/{path}"], "entries": entries}


@pytest.fixture
def scenario(tmp_path):
    """Only the models' sizes and schedules, Newsela's path and the addresses differ."""
    rows = [
        f"DOC{n // 4 + 1}\tV0\tV4\t{sentence('news', n, True)}\t{sentence('news', n, False)}"
        for n in range(48)
    ]
    write_lines(tmp_path / "newsela" / newsela.SENTENCES, rows)
    settings = {k: v for k, v in read_yaml(TINY).items() if k not in ("datasets", "corpora")}
    del settings["model"]["embedding_size"]  # GloVe's 300
    settings |= {"newsela": {"path": "newsela"}, "downloads": {"catalog": "loopback.yaml"}}
    write_text(tmp_path / "small.yaml", json.dumps(settings))
    with serving() as server:
        write_text(tmp_path / "loopback.yaml", json.dumps(stock(server)))
        server.mishaps["/glove/glove.840B.300d.zip"] = [(503, {}), 100]
        yield tmp_path / "small.yaml"


def build_in_this_process(scenario, datasets):
    """The jobs that a rule would start, without a second or more of imports for each."""
    plan = plan_from_files([scenario])
    for recipe in plan.recipes.values():
        if recipe.label.startswith(datasets) or recipe.stage == "download":
            build(recipe, plan.settings, threads=1)


def test_the_default_config_runs_to_table_1(tmp_path, monkeypatch, scenario, stanza_host):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    for name, value in {**stanza_host, "DRESS_DATA": ""}.items():
        monkeypatch.setenv(name, value)
    # Snakemake prepares all three datasets, and takes WikiSmall through every rule.
    reports = [f"results/data/{name}.json" for name in ("newsela", "wikismall", "wikilarge")]
    snakemake(tmp_path, *reports, "results/outputs/wikismall/DRESS.txt", "--configfile", scenario)
    build_in_this_process(scenario, ("newsela", "wikilarge"))
    target, output = "results/tables/table1.tex", "results/outputs/newsela/DRESS-LS.txt"
    snakemake(tmp_path, target, "results/metrics.json", output, "--configfile", scenario)

    table = (tmp_path / target).read_text()
    metrics = json.loads((tmp_path / "results/metrics.json").read_text())
    assert list(metrics) == ["newsela", "wikismall", "wikilarge"]
    for rows in metrics.values():
        assert {"Copy", "Truncate", "Hybrid (released)", *TRAINED} <= rows.keys()
        assert rows["DRESS-LS"]["sari"] == rows["DRESS-LS"]["paper"]["sari"]
        # The generated released outputs are the references themselves.
        assert rows["DRESS (released)"]["bleu"] == pytest.approx(100)
    assert "ACCESS (released)" in metrics["wikilarge"]
    assert all(title in table for title in ("Newsela", "WikiSmall", "WikiLarge", "ACCESS"))
    assert len(read_lines(output)) == TEST_LINES

    store, licensed = tmp_path / "results/store", tmp_path / "results/licensed"
    for stage in ("prepare", "embeddings", "reinforce"):
        assert [len(list(each.glob(f"{stage}-*"))) for each in (store, licensed)] == [2, 1]
    assert len(list(store.glob("fetch-*"))) == 1
    assert list((tmp_path / "results/checksums").rglob("glove.840B.300d.zip.sha256"))
