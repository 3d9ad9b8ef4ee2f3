import tomllib

import pytest
import yaml

from dress.config.load import load_settings, read_yaml
from dress.config.locations import WORKFLOW_FILES
from dress.config.section import Section
from dress.config.settings import Settings
from dress.config.sweeps import sweep_arms
from dress.errors import UserError
from tests.support import ROOT

CONFIG = ROOT / "config" / "config.yaml"
SCENARIOS = sorted(set((ROOT / "config").glob("*.yaml")) - {CONFIG, ROOT / "config/catalog.yaml"})


@pytest.fixture
def load(tmp_path):
    def _load(text, encoding="utf-8"):
        (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
        return load_settings([CONFIG, tmp_path / "mine.yaml"])

    return _load


def test_the_config_file_spells_out_every_default():
    def spelled(section):  # a dump leaves some defaults out
        return {k: spelled(v) if isinstance(v, Section) else v for k, v in section if k != "sweep"}

    assert read_yaml(CONFIG) == spelled(Settings())


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.name)
def test_scenarios_are_valid(scenario):
    assert load_settings([CONFIG, scenario]).scenario != "default"


def test_a_scenario_changes_only_what_it_names(load):
    settings = load("reward: {fluency: 0.3}\npretrain:\n  learning_rate: 1e-4\ndecode:\n")
    assert (settings.reward.fluency, settings.reward.relevance) == (0.3, 0.25)
    assert settings.pretrain.learning_rate == 0.0001
    assert (settings.scenario, settings.decode) == ("mine", Settings().decode)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scenario_saved_on_windows_reads_the_same(load, encoding):
    assert load("scenario: café\r\nseeds: [2]\r\n", encoding) == load("scenario: café\nseeds: [2]")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rewards: {beta: 0.2}", "Unknown setting 'rewards'. Did you mean 'reward'?"),
        ("reward: {fluensy: 0.2}", "Unknown setting 'reward.fluensy'. Did you mean 'fluency'?"),
        ("eta: 0.2", "Unknown setting 'eta'. Did you mean 'decode.eta'?"),
        ("corpora: {a: {trian: {}}}", "'corpora.a.trian'. Did you mean 'train'?"),
        ("corpora: {a: {train: {complx: x}}}", "'corpora.a.train.complx'. Did you mean 'complex'?"),
        ("corpora: {a: {test: {complx: x}}}", "'corpora.a.test.complx'. Did you mean 'complex'?"),
        (
            "corpora: {a: {train: [{simpel: x}]}}",
            "'corpora.a.train.0.simpel'. Did you mean 'simple'?",
        ),
        ("corpora: {a: {test: {complex: x}}}", "'corpora.a.test' needs both"),
        ("corpora: {a: {train: [{complex: x}]}}", "'corpora.a.train.0' needs both"),
        ("reward: {beta: high}", "Setting 'reward.beta' should be a valid number, but is 'high'."),
        ("reward: {beta: true}", "Setting 'reward.beta' should be a number, but is True."),
        ("reward: {beta: .nan}", "Setting 'reward.beta' should be"),
        ("decode: {eta: 1.5}", "'decode.eta' should be less than or equal to 1, but is 1.5."),
        ("pretrain: {epochs: 2.5}", "Setting 'pretrain.epochs' should be a valid integer"),
        (
            "pretrain: {valid_pairs: 0}",
            "'pretrain.valid_pairs' should be greater than or equal to 1",
        ),
        ("reward: 3", "Setting 'reward' should be a group of settings"),
        ("seeds: 1", "Setting 'seeds' should be a valid list, but is 1."),
        ("seeds: []", "Setting 'seeds' should not be empty"),
        ("seeds: [1, 1]", "Setting 'seeds' should name each value once"),
        ("device: gpu", "Setting 'device' should be 'auto', 'cpu' or 'cuda', but is 'gpu'."),
        ("reinforce: {prefix_start: 2}", "Setting 'reinforce' needs prefix_end at or below"),
        ("reward: {beta: []}", "Setting 'reward.beta' should not be an empty list."),
        ("sweep: {reward.beta: [0.1]}", "give a list in a value's own place"),
        ("seeds: [1]\nseeds: [2]", "mine.yaml, line 2: 'seeds' is given twice."),
        ("reward:\n\tbeta: 1", "mine.yaml, line 2:"),
        ("reward.beta: 0.2", "Unknown setting 'reward.beta'. Write it as 'reward: {beta: ...}'."),
        ("anonymize: {language: no}", "'anonymize.language' should be text, in quotes"),
        ("scenario: 2024-13-01", "mine.yaml, line 1: month must be in 1..12; put"),
        ("checkpoints: {minutes: 1:30}", "should be a valid number, but is '1:30'."),
        ("scenario:\xa0a\nseeds: [1]", "not tabs or no-break spaces"),
        ("- a", "mine.yaml should hold settings"),
    ],
)
def test_a_mistake_gets_one_message_that_names_it(load, text, message):
    with pytest.raises(UserError) as raised:
        load(text)
    assert message in str(raised.value)
    assert "\n" not in str(raised.value)


def test_a_leading_zero_is_not_octal(load):
    settings = load("seeds: [010]\ncluster: {account: 0123}")
    assert (settings.seeds, settings.cluster.account) == ([10], "0123")


def test_lists_fan_out_and_their_first_values_are_the_main_run(load):
    settings = load("reward: {fluency: [0.3, 0, 0.30]}\nreinforce: {seed: [5, 6]}")
    assert (settings.reward.fluency, settings.reinforce.seed) == (0.3, 5)
    arms = [(arm.reward.fluency, arm.reinforce.seed) for _, arm in sweep_arms(settings)]
    assert arms == [(0.3, 5), (0.3, 6), (0, 5), (0, 6)]


@pytest.mark.parametrize("names", [["ablation"], ["wiki-union", "ablation"]])
def test_the_ablation_switches_each_reward_off_in_turn(names):
    settings = load_settings([CONFIG, *(ROOT / f"config/{name}.yaml" for name in names)])
    weights = [tuple(values.values()) for values, _ in sweep_arms(settings)]
    assert weights == [(1, 0.25, 0.5), (0, 0.25, 0.5), (1, 0, 0.5), (1, 0.25, 0)]
    assert len(settings.seeds) == 3


def test_every_value_of_a_sweep_is_checked(load):
    with pytest.raises(UserError, match=r"'decode\.eta' should be less than or equal to 1"):
        list(sweep_arms(load("decode: {eta: [0.1, 7]}")))
    with pytest.raises(UserError, match="make 900 combinations; the limit is 500"):
        load(yaml.dump({"reinforce": {"seed": list(range(30)), "batch_size": list(range(1, 31))}}))


def test_the_wheel_holds_what_init_lays_out():
    hatch = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]
    included = hatch["build"]["targets"]["wheel"]["force-include"]
    assert included == {name: f"dress/workflow/{name}" for name in WORKFLOW_FILES}
