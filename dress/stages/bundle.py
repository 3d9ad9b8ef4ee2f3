"""The `bundle` stage: gathers a system's parts into one folder that can be moved."""

import json
from pathlib import Path
from typing import Any

from dress.config.controls import Values
from dress.config.locations import PACKAGED_MODEL
from dress.data.datasets import TestSet
from dress.extension_loader import blaming, create
from dress.inference.bundles import PARTS, carry, copy_into_bundle
from dress.inference.description import DESCRIPTION, Description
from dress.inference.plain_words import PLAIN_WORDS, read_entries, write_entries
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe, StageInputs
from dress.stages import anonymize, controls, lexical, pretrain, reinforce
from dress.stages.planning.planner import Planner
from dress.systems.spec import SystemSpec
from dress.text.writing import write_json


def plan(planner: Planner, system: SystemSpec, test_set: TestSet | None = None) -> Recipe:
    """The same for every test set, unless it has controls: those are chosen for each."""
    name = system.below if system.guarded else system.name  # the guard is no part of a model
    decode = planner.settings.decode.model_dump(exclude=None if system.lexical else {"eta", "mix"})
    settings = {"system": name, "decode": decode, "max_tokens": planner.settings.data.max_tokens}
    if planner.settings.evaluate.judge:
        settings |= planner.settings.evaluate.model_dump(include={"judge", "doubt"})
    needs = StageInputs(settings) | _parts(planner, system) | _word_list(planner)
    label = ", ".join(filter(None, [name, f"seed {planner.seed}", planner.arm]))
    bundle = planner.add("bundle", f"{planner.dataset.name}, {label}", *needs)
    if not system.controlled:
        return bundle
    test_set = test_set or planner.dataset.test_sets[0]
    label = f"{test_set.name}, {label}"
    chosen = controls.plan(planner, bundle, test_set, label).file("controls.json")
    return planner.add("bundle", label, *(needs | StageInputs(inputs={"controls": chosen})))


def _word_list(planner: Planner) -> StageInputs:
    if not (written := planner.settings.evaluate.plain_words):
        return StageInputs()
    written = str(PACKAGED_MODEL / PLAIN_WORDS) if written == "packaged" else written
    file = planner.user_file(written, "evaluate.plain_words")
    read_entries(Path(file.path))  # a wrong line is named before any training
    return StageInputs(inputs={"plain_words": file})


def _parts(planner: Planner, system: SystemSpec) -> StageInputs:
    if system.own:
        needs = planner.ask(system.own)
        for link in needs.inputs.values():  # it also runs the code of the bundles that it builds on
            parent = planner.recipes.get(getattr(link, "artifact", ""))
            if parent and parent.stage == "bundle":
                needs |= StageInputs(extensions=parent.extensions)
        return needs
    needs = planner.ask(planner.policy) | planner.ask(planner.policy, "plan_bundle")
    if system.training != "none":
        training = reinforce if system.training == "reinforce" else pretrain
        unset = {"controls": Values()} if planner.settings.controls.enabled else {}
        needs |= StageInputs(unset, {"policy": training.plan(planner)})
    if system.lexical:
        needs |= StageInputs(inputs={"lexical": lexical.plan(planner)})
    if planner.traits.anonymizes:
        settings, inputs, tagger = anonymize.plan_tagger(planner)
        inputs = {"tagger" if name == "tagger_model" else name: inputs[name] for name in inputs}
        needs |= StageInputs(settings, inputs, tagger)
    return needs


def run(job: Job) -> None:
    from dress.models.device import choose_device
    from dress.models.stored import FILES

    folder = job.out / "model"
    for part in {"policy", "lexical"} & job.inputs.keys():
        for name in FILES:
            copy_into_bundle(job.inputs[part] / name, folder / part / name)
    if "tagger" in job.inputs:
        copy_into_bundle(job.inputs["tagger"], folder / "tagger")
    if "plain_words" in job.inputs:
        write_entries(folder, read_entries(job.inputs["plain_words"]))

    kind = [*job.using("system"), *job.using("policy")][0]
    is_phrase_based = kind.kind == "system" and not kind.own
    for name in job.inputs.keys() - {"plain_words"} if is_phrase_based else ():
        copy_into_bundle(job.inputs[name], folder / PARTS / name)
    own = [carry(each, job.inputs, folder) for each in job.extensions if each.own]
    fields: dict[str, Any] = {**job.settings, "lexical": "lexical" in job.inputs, "extensions": own}
    if "controls" in job.inputs:
        fields["controls"] = json.loads(job.inputs["controls"].read_bytes())["chosen"]
    is_fast = fields["decode"].keys() & {"shortlist", "int8"}
    is_new = (
        own or is_fast or kind.name not in ("lstm", "seq2seq")
    )  # to the first version's readers
    description = Description(**fields, format_version=2 if is_new else 1, kind=kind.name)
    if kind.kind == "policy":
        device = choose_device(job.device, job.threads).type
        with blaming(kind):
            description = create(kind).pack(kind.files(job.inputs), folder, description, device)
    unused = {"judge", "doubt", "prompt"} - fields.keys()
    unused |= set() if is_new else {"kind", "extensions"}
    write_json(folder / DESCRIPTION, description.model_dump(mode="json", exclude=unused))
