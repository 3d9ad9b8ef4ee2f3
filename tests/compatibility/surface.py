"""What DRESS offers, as a set of plain statements. Run it inside the archive's folder `run`.

The release wrote its own into the archive, and each must still hold. This file and the tests
import only names that users were promised, so that they need no edit when the package changes.
"""

import argparse
import contextlib
import inspect
import io
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

import dress
from dress.cli.main import main
from dress.config.load import read_yaml
from dress.pipeline.parameters import plan_scenario

OUTPUTS = "results/outputs/tiny"
FILES = f"--source {OUTPUTS}/Copy.txt --outputs {OUTPUTS}/DRESS.txt"
JSON_COMMANDS = [
    f"score {FILES} --refs {OUTPUTS}/Truncate.txt",
    f"compare {FILES} --refs {OUTPUTS}/Truncate.txt --baseline {OUTPUTS}/Copy.txt --resamples 5",
    f"edits {FILES}",
    f"align --complex {OUTPUTS}/Copy.txt --simple {OUTPUTS}/Truncate.txt --presplit",
    "audit results/models/tiny/DRESS-LS",
    "diff results/models/tiny/EncDecA results/models/tiny/DRESS",
]


def printed(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        status = main([str(argument) for argument in arguments])
    assert status == 0, output.getvalue()
    return output.getvalue()


def leaves(value, name=""):
    """Each value of nested JSON under its dotted name. A list of objects stands for each."""
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from leaves(inner, f"{name}.{key}".lstrip("."))
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for inner in value:
            yield from leaves(inner, name)
    else:
        yield name, value


def calls(_workflow):
    model = dress.load("../bundles/lstm")
    yield from (f"dress exports {name}" for name in dress.__all__)
    yield f"a model is a {type(model).__module__}.{type(model).__name__}"
    for function in (dress.load, dress.score, model.simplify, model.controls, model.pieces):
        for place, each in enumerate(inspect.signature(function).parameters.values()):
            if each.kind == each.POSITIONAL_OR_KEYWORD:
                yield f"{function.__name__} takes {each.name} at place {place}"
            if each.default is not each.empty:
                yield f"{function.__name__} has {each.name}={each.default!r}"
    for variant in ("easse", "paper"):
        scores = dress.score(["A b c ."], ["A b ."], [["A c ."]], variant=variant)
        yield from (f"score with {variant} returns {key}" for key in scores)


def flags(_workflow):
    for verb in _subcommands(_parser("--help")):
        yield from _flags_of(_subcommands(_parser(verb))[verb], f"dress {verb}")


def _parser(word):
    def stop(parser, *_):
        raise SystemExit(parser)

    try:
        with mock.patch.object(argparse.ArgumentParser, "parse_known_args", stop):
            main([word])
    except SystemExit as stopped:
        return stopped.code


def _subcommands(parser):
    return next((each.choices for each in parser._actions if isinstance(each.choices, dict)), {})


def _flags_of(parser, command):
    for name, inner in _subcommands(parser).items():
        yield from _flags_of(inner, f"{command} {name}")
    places = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        for flag in action.option_strings or [f"argument {places.index(action) + 1}"]:
            name = f"{command} {flag}"
            yield f"{name} takes {'no' if action.nargs == 0 else 'a'} value"
            yield from (f"{name} takes {choice}" for choice in action.choices or ())
            if action.nargs in ("+", "*"):
                yield f"{name} takes several values"
            if isinstance(action, argparse._AppendAction):
                yield f"{name} may be repeated"
            if not action.required:
                yield f"{name} may be left out"
            if action.default not in (None, [], argparse.SUPPRESS):
                # An argument that has come to take several values has its default in a list.
                is_one = isinstance(action.default, list) and len(action.default) == 1
                yield f"{name} defaults to {action.default[0] if is_one else action.default}"


def json_keys(_workflow):
    for command in JSON_COMMANDS:
        words = command.split()
        for name, _ in leaves(json.loads(printed(*words, "--json"))):
            if not re.search(r"\.(settings|code|outputs|libraries)\.", name):
                yield f"{words[0]} --json has {re.sub('-[0-9a-f]{16}', '', name)}"


def settings(workflow):
    """The defaults of the package, and those that config/config.yaml spells out."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("config").mkdir()
        Path("config/config.yaml").write_text("corpora: {mine: {generated: {}}}")
        bare = plan_scenario([], {}, workflow).settings
        Path("config/config.yaml").unlink()
        shipped = plan_scenario([], {}, workflow).settings
    for origin, values in {"the package": bare, "config.yaml": shipped}.items():
        for name, value in leaves(values.model_dump(mode="json", exclude={"sweep"})):
            # A map that starts empty may gain entries.
            yield from (f"{origin} has {name.rsplit('.', up)[0]}" for up in (0, 1, 2))
            if value != {}:
                yield f"{origin} sets {name} to {value!r}"


def targets(workflow):
    """Of the released scenario files, apart from the one that needs a corpus of the user's."""
    yield from (f"there is config/{file.name}" for file in workflow.glob("config/*.yaml"))
    for file in (*Path().glob("*.yaml"), *Path("config").glob("*.yaml")):
        if file.stem not in ("dvc", "catalog", "onestopenglish"):
            plan = plan_scenario([file], {}, workflow)
            yield from (f"{file} offers {path}" for path in plan.published)


def workflow_names(workflow):
    command = [sys.executable, "-P", "-m", "snakemake", "--list-rules", "--directory", Path.cwd()]
    listing = subprocess.run(command, cwd=workflow, capture_output=True, text=True, check=True)
    yield from (f"rule {name}" for name in re.findall(r"^\w+", listing.stdout, re.MULTILINE))
    for name in re.findall(r"^(\w+):", (workflow / "Makefile").read_text(), re.MULTILINE):
        yield f"make {name}"
    catalog = read_yaml(workflow / "config/catalog.yaml")
    for part in ("entries", "test_sets", "datasets"):
        yield from (f"the catalog's {part} have {name}" for name in catalog[part])
    yield from (f"DVC has the stage {name}" for name in read_yaml(workflow / "dvc.yaml")["stages"])


PARTS = {
    part.__name__: part for part in (calls, flags, json_keys, settings, targets, workflow_names)
}

if __name__ == "__main__":
    found = {name: sorted(set(part(Path(sys.argv[1])))) for name, part in PARTS.items()}
    print(json.dumps(found, indent=1))
