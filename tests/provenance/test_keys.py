"""Keys are narrow, and never stale."""

import ast
import sys
from pathlib import Path

import pytest

from dress.config.locations import PACKAGE
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.runner import build
from dress.provenance.code import Entry, hash_code
from dress.stages.planning.keys import TRAININGS, stage_code
from tests.support import TINY, tiny_with

# What a job may run outside its key, as it decides no result.
EXEMPT = (
    "config/", "provenance/", "errors.py", "extensions.py", "extension_loader.py", "progress.py",
    "text/writing.py", "models/device.py", "training/checkpoints.py",
)  # fmt: skip
LSTM = set(TRAININGS)
PRETRAINED = {"tuned pretrain", "tuned reinforce"}


@pytest.fixture
def scenarios(tmp_path, hub_model, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pretrained = {
        "policy": {"model": str(hub_model("bart")), "lora_rank": 2},
        "pretrain": {"epochs": 1, "learning_rate": 0.002},
        "reinforce": {"prefix_start": 3, "pairs_per_epoch": 8},
        "reward": {
            "relevance_model": str(hub_model("bert")),
            "fluency_model": str(hub_model("gpt2")),
        },
        "controls": {"enabled": True, "search_pairs": 2},
        "decode": {"beam_size": 2},
        "evaluate": {"guard": True},
    }
    return {"": TINY, "tuned ": tiny_with(tmp_path, **pretrained)}


@pytest.fixture
def edit(monkeypatch):
    """Let planning read a file of ours as if it had been edited."""
    edits, read = {}, Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: edits.get(path) or read(path))

    def apply(name, change):
        edits[PACKAGE / name] = change(read(PACKAGE / name).decode()).encode()
        return edits

    return apply


def changing(function):
    def change(source):
        tree = ast.parse(source)
        found = [node for node in ast.walk(tree) if getattr(node, "name", "") == function]
        assert found
        for node in (node for node in found if hasattr(node, "body")):
            node.body.append(ast.parse("changed = True").body[0])
        return ast.unparse(tree)

    return change


def functions_run(recipe, settings):
    """By file. Importing a module runs its top level, which is no use of it."""
    codes = set()

    def record(frame, event, _):
        code = frame.f_code
        if code not in codes and code.co_filename.startswith(str(PACKAGE)):
            while frame and frame.f_code.co_name not in ("<module>", "run"):
                frame = frame.f_back
            if frame and "stages" in frame.f_code.co_filename and frame.f_code.co_name == "run":
                codes.add(code)

    sys.settrace(record)
    try:
        build(recipe, settings, threads=1)
    finally:
        sys.settrace(None)
    return {(Path(c.co_filename).relative_to(PACKAGE).as_posix(), c.co_name) for c in codes}


@pytest.mark.parametrize("kind", ["", "tuned "])
def test_each_function_that_a_job_runs_is_in_its_key(scenarios, edit, kind):
    plan, checked = plan_from_files([scenarios[kind]]), set()
    for recipe in plan.recipes.values():
        if kind and recipe.stage in ("metrics", "table", "figure", "report"):
            continue
        ran = functions_run(recipe, plan.settings)
        assert (f"stages/{recipe.stage}.py", "run") in ran or recipe.stage not in TRAININGS
        # Only part of these files counts, so each function must show that it does.
        entered = [f"dress.stages.{recipe.stage}", *(each.module for each in recipe.extensions)]
        for file, function in sorted(each for each in ran if not each[0].startswith(EXEMPT)):
            assert file in recipe.code, (recipe.stage, function)
            is_entered = f"dress.{file[:-3].replace('/', '.')}" in entered
            if is_entered and function[0] != "<" and (recipe.stage, file, function) not in checked:
                checked.add((recipe.stage, file, function))
                edits = edit(file, changing(function))
                assert stage_code(recipe.stage, recipe.extensions) != recipe.code, function
                edits.clear()
    assert len(checked) > 20


def training_code(scenarios):
    plans = {kind: plan_from_files([file]) for kind, file in scenarios.items()}
    recipes = ((kind, recipe) for kind, plan in plans.items() for recipe in plan.recipes.values())
    return {kind + recipe.stage: recipe for kind, recipe in recipes if recipe.stage in TRAININGS}


# What an edit trains again for its own sake. Others are reused if their inputs stay the same.
EDITS = [
    ("text/tabular.py", None, set()),
    ("stages/prepare.py", "run", set()),
    ("stages/pretrain.py", "plan", set()),
    ("stages/planning/planner.py", None, set()),
    ("extensions.py", None, set()),
    ("decoding/search.py", None, set()),
    ("inference/guard.py", None, set()),
    ("policies/lstm/repair.py", None, set()),
    ("policies/lstm/rewriter.py", None, set()),
    ("policies/lstm/kind.py", "pack", set()),
    ("policies/lstm/kind.py", "plan_start", set()),
    ("policies/lstm/kind.py", "create", {"pretrain", "reinforce"}),
    ("policies/seq2seq/kind.py", "create", PRETRAINED),
    ("policies/bases.py", None, set()),
    ("models/causal.py", None, set()),
    ("policies/seq2seq/rewriter.py", None, set()),
    ("policies/seq2seq/fast_rewriter.py", None, set()),
    ("inference/backends.py", None, set()),
    ("models/transformer.py", None, PRETRAINED),
    ("models/encoder_decoder.py", None, {"pretrain", "lexical", "reinforce"}),
    ("rewards/fluency.py", "__call__", {"reinforce"}),
    ("rewards/pretrained.py", "__call__", {"tuned reinforce"}),
    ("training/policy_gradient.py", None, {"reinforce", "tuned reinforce"}),
    ("training/trainer.py", None, LSTM | PRETRAINED),
]


def test_an_edit_trains_again_only_what_runs_it(scenarios, edit):
    trainings, found = training_code(scenarios), []
    for file, function, _ in EDITS:
        edits = edit(file, changing(function) if function else lambda text: f"{text}\nCHANGED = 1")
        due = {
            name
            for name, recipe in trainings.items()
            if stage_code(recipe.stage, recipe.extensions) != recipe.code
        }
        found.append((file, function, due))
        edits.clear()
    assert found == EDITS


def reworded(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        is_logged = isinstance(node, ast.Call) and ast.unparse(node.func).startswith("log.")
        for part in ast.walk(node) if is_logged or isinstance(node, ast.Raise) else ():
            if isinstance(part, ast.Constant) and " " in str(part.value):
                part.value = f"In other words, {part.value}"
    return ast.unparse(tree)


def test_rewording_every_message_changes_no_key(scenarios, edit):
    before = [plan_from_files([file]).recipes.keys() for file in scenarios.values()]
    for file in PACKAGE.rglob("*.py"):
        edits = edit(file, lambda source: f"# Reworded.\n{reworded(source)}")
    assert sum(text.count(b"In other words") for text in edits.values()) > 200
    assert [plan_from_files([file]).recipes.keys() for file in scenarios.values()] == before


IDEAS = """
import helpers
import patches
from unused import only_for_other
TABLE = {}
def register(function): TABLE[function.__name__] = function
@register
def registered(): return 1
def shared(): return 2
def other(): return only_for_other(3)
class Mine:
    def inputs(self, planner): return 4
    def __call__(self, rewrites):
        from deep import inner
        log.info("said %s", helpers.draw(5))
        if not rewrites: raise Found(6)
        raise ValueError(f"seven {rewrites}")
        return shared()
"""


@pytest.mark.parametrize(
    ("file", "old", "new", "counts"),
    [
        ("ideas.py", "return 1", "return 0", True),
        ("ideas.py", "return 2", "return 0", True),
        ("ideas.py", "(3)", "(0)", False),
        ("ideas.py", "return 4", "return 0", False),
        ("ideas.py", "(5)", "(0)", True),
        ("ideas.py", "(6)", "(0)", True),
        ("ideas.py", "seven", "eight {len(rewrites)}", False),
        ("ideas.py", "said", "told", False),
        ("helpers.py", "1", "0", True),
        ("patches.py", "1", "0", True),
        ("unused.py", "1", "0", False),
        ("deep/__init__.py", "1", "0", True),
        ("deep/sibling.py", "1", "0", True),
    ],
)
def test_a_users_key_follows_what_their_class_can_reach(
    tmp_path, monkeypatch, file, old, new, counts
):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "deep").mkdir()
    files = dict.fromkeys(
        ["helpers", "patches", "unused", "deep/__init__", "deep/sibling"], "x = 1"
    )
    for name, text in {**files, "ideas": IDEAS, "deep/inner": "from . import sibling"}.items():
        (tmp_path / f"{name}.py").write_text(text)
    entries = [Entry(str(tmp_path / "ideas.py"), "Mine", ("inputs",))]
    before = hash_code(entries)
    (tmp_path / file).write_text((tmp_path / file).read_text().replace(old, new))
    assert (hash_code(entries) != before) == counts


def test_code_that_looks_names_up_counts_whole(tmp_path):
    codes = []
    for value in (1, 2):
        text = f"def _a(): return {value}\ndef mine(rewrites): return globals()['_' + 'a']()"
        (tmp_path / "ideas.py").write_text(text)
        codes.append(hash_code([Entry(str(tmp_path / "ideas.py"), "mine")]))
    assert codes[0] != codes[1]
