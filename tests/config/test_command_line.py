"""--config and --configfile, as Snakemake hands them over."""

import shlex

import pytest
import yaml
from snakemake.cli import parse_config

from dress.config.load import load_settings, read_yaml
from dress.errors import UserError
from dress.pipeline import parameters
from dress.pipeline.command_line import check_flags
from tests.support import ROOT, TINY, snakemake

CONFIG = ROOT / "config/config.yaml"


@pytest.fixture
def settings_with(monkeypatch):
    def load(files, overrides, *_):
        return load_settings([CONFIG, *files], overrides)

    monkeypatch.setattr(parameters, "plan_from_files", load)
    return lambda *entries, files=(): parameters.plan_scenario(files, parse_config(entries))


@pytest.mark.parametrize("scenario", ["config", "pretrained", "wiki-union", "ablation"])
def test_every_setting_means_what_it_does_in_a_file(settings_with, scenario):
    values = read_yaml(ROOT / f"config/{scenario}.yaml") | {"scenario": "mine"}
    entries = [
        f"{name}={yaml.safe_dump([value], default_flow_style=True).strip()[1:-1]}"
        for name, value in values.items()
    ]
    expected = load_settings([CONFIG], values).model_dump(exclude={"sweep"})
    assert settings_with(*entries).model_dump(exclude={"sweep"}) == expected


@pytest.mark.parametrize("null", ["null", "~", "NULL", ""])
def test_null_undoes_a_scenarios_value(settings_with, null):
    entries = f"policy={{model: {null}}}", f"vocabulary={{max_size: {null}}}"
    settings = settings_with(*entries, files=[ROOT / "config/pretrained.yaml"])
    assert (settings.policy.model, settings.vocabulary.max_size) == (None, None)


def test_a_columns_number_is_no_heading_and_a_name_may_be_digits(settings_with):
    corpus = "{train: {file: a.tsv, columns: {complex: 2, simple: [3]}}, tokenized: false}"
    read = settings_with(f"corpora={{2024: {corpus}}}", "datasets=[2024]").corpora["2024"]
    assert (read.train.columns.complex, read.train.columns.simple) == (2, [3])
    assert read.tokenized is False


def test_a_dotted_name_is_answered_with_the_flag_that_works(settings_with, tmp_path):
    result = snakemake(tmp_path, "-n", "--config", "report.examples.count=7", check=False)
    assert result.returncode == 2 and "Traceback" not in result.stderr
    advice = shlex.split(result.stderr.splitlines()[-1].partition("Write: ")[2])
    check_flags(advice)
    assert settings_with(advice[1]).report.examples.count == 7


@pytest.mark.parametrize("words", ["-C seeds", "--config=x=1", "--config seeds=[1] results/a.tex"])
def test_an_entry_that_is_no_setting_is_named(words):
    with pytest.raises(UserError, match="not a setting's name=value"):
        check_flags(words.split())


def test_a_repeated_flag_is_not_dropped_in_silence(capsys):
    check_flags(["--config", "seeds=[1]", "--config", "seeds=[2]"])
    assert "only the last --config." in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_a_scenario_that_snakemake_cannot_decode_is_named(tmp_path, encoding):
    (tmp_path / "mine.yaml").write_text("scenario: café\n", encoding)
    with pytest.raises(UserError, match=r"mine\.yaml.*Save it as UTF-8"):
        check_flags([f"--configfile={tmp_path}/mine.yaml"])


def test_utf_16_gives_no_traceback(tmp_path):
    (tmp_path / "mine.yaml").write_text(TINY.read_text(), "utf-16")
    result = snakemake(tmp_path, "-n", "--configfile", tmp_path / "mine.yaml", check=False)
    assert result.returncode == 2
    assert "Save it as UTF-8" in result.stderr and "Traceback" not in result.stderr


def test_an_empty_scenario_is_named(tmp_path):
    (tmp_path / "mine.yaml").write_text("# seeds: [2]\n")
    with pytest.raises(UserError, match=r"mine\.yaml holds no settings"):
        check_flags(["--configfile", f"{tmp_path}/mine.yaml"])
