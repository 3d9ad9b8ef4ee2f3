"""`dress init --update`, on the folder that the release laid out."""

import shutil
from pathlib import Path

import pytest

from dress.cli import init
from dress.cli.main import main
from tests.compatibility.surface import printed
from tests.support import ROOT, jobs_in, snakemake


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def append(path, text="# mine\n"):
    Path(path).write_text(Path(path).read_text() + text)


@pytest.fixture
def newer(tmp_path, monkeypatch):
    """An installed workflow that differs from the release's in a few known files."""
    folder = shutil.copytree(".", tmp_path / "newer", ignore=shutil.ignore_patterns("results"))
    (folder / "rules/decode.smk").rename(folder / "rules/decoding.smk")
    for name in ("Snakefile", "rules/common.smk", "config/config.yaml"):
        append(folder / name, "# newer\n")
    monkeypatch.setattr(init, "workflow_root", lambda: folder)
    return folder


def test_an_unedited_folder_becomes_a_fresh_one_and_runs(tmp_path):
    before = contents(Path())
    assert "left" not in printed("init", "--update")
    printed("init", tmp_path / "fresh")
    workflow = ("rules/", "config/", "envs/", "profiles/")
    own = {name: content for name, content in before.items() if not name.startswith(workflow)}
    assert contents(Path()) == own | contents(tmp_path / "fresh")
    options = {"root": Path.cwd(), "env": {"PYTHONPATH": ROOT}}
    assert jobs_in(snakemake(".", "-n", "--configfile", "lstm.yaml", **options))["report"] == 1


def test_it_renews_adds_and_removes_and_knows_its_own_copies_next_time(newer):
    Path("rules/mine.smk").write_text("# mine\n")
    assert printed("init", "--update").splitlines() == [
        "renewed Snakefile",
        "renewed config/config.yaml",
        "renewed rules/common.smk",
        "removed rules/decode.smk",
        "added rules/decoding.smk",
        "The workflow is up to date.",
    ]
    assert contents(Path("rules")) == contents(newer / "rules") | {"mine.smk": b"# mine\n"}
    append(newer / "Snakefile")
    assert printed("init", ".", "--update") == "renewed Snakefile\nThe workflow is up to date.\n"


def test_edited_files_stay_and_are_named_until_the_advice_is_followed(newer):
    edited = ["config/config.yaml", "config/demo.yaml", "rules/common.smk", "rules/decode.smk"]
    for name in edited:
        append(name)
    Path("rules/decoding.smk").write_text("# mine\n")
    for _ in range(2):
        said = dict(part.split(": ", 1) for part in printed("init", "--update").split("left ")[1:])
        assert sorted(said) == [*edited, "rules/decoding.smk"]
        assert all(Path(name).read_text().endswith("# mine\n") for name in said)
        assert "mv rules/common.smk rules/common.smk.mine" in said["rules/common.smk"]
        assert "NO EFFECT" in said["rules/decode.smk"]
        assert str(newer / "config/config.yaml") in said["config/config.yaml"]
        assert "does not change it" in said["config/demo.yaml"]
    Path("rules/common.smk").rename("rules/common.smk.mine")
    assert "added rules/common.smk" in printed("init", "--update")


def test_it_refuses_what_it_cannot_update(tmp_path, caplog):
    Path(".dress-init.json").write_text("[")
    for folder, message in {".": "is damaged", tmp_path: "no workflow", ROOT: "git"}.items():
        assert main(["init", "--update", str(folder)]) == 2
        assert message in caplog.text
    assert main(["init"]) == 2
