"""The `decode` stage: one system's output for one held-out split."""

from pathlib import Path

from dress.data.datasets import TestSet
from dress.extensions import ours
from dress.inference.description import read_description
from dress.inference.splits import SplitDecoder
from dress.provenance.job import Job
from dress.provenance.recipe import Input, Recipe, StageInputs
from dress.stages import anonymize
from dress.stages.planning.planner import Planner
from dress.text.writing import write_json, write_lines


def plan(planner: Planner, bundle: Recipe, test_set: TestSet, split: str, guard: bool) -> Recipe:
    label = f"{test_set.name}, {bundle.label.partition(', ')[2]}{', guarded' * guard}, {split}"
    return planner.add("decode", label, *plan_inputs(planner, bundle, test_set, split, guard))


def plan_ready(planner: Planner, model: Input, test_set: TestSet) -> Recipe:
    """With a model's folder that exists already, as `dress simplify` would run it."""
    description = read_description(Path(model.path))
    inputs = {"model": model, "split": test_set.prepared.file("test")}
    if description.base and description.base.name:
        inputs["base"] = planner.pretrained(
            description.base.name, revision=description.base.revision
        )
    label, kind = f"{test_set.name}, {description.system}", ours("policy", description.kind_name)
    needs = StageInputs({"guard": True}, inputs, [kind]) | _judge(planner, description.judge)
    return planner.add("decode", label, *needs)


def plan_inputs(
    planner: Planner, bundle: Recipe, test_set: TestSet, split: str, guard: bool
) -> StageInputs:
    inputs = {"model": bundle.file("model"), "split": test_set.prepared.file(split)}
    needs = StageInputs({"guard": guard}, inputs, bundle.extensions)
    if guard:
        needs |= _judge(planner, bundle.settings.get("judge"))
    if any(each.kind == "system" for each in bundle.extensions):
        return needs
    if planner.traits.anonymizes and not guard:
        needs |= StageInputs(inputs={"anonymized": anonymize.plan(planner, test_set).file(split)})
    return needs | planner.ask(planner.policy, "plan_decoding")


def _judge(planner: Planner, name: str | None) -> StageInputs:
    return planner.ask(ours("judge", name)) if name else StageInputs()


def run(job: Job) -> None:
    from dress.models.device import choose_device

    decoder = SplitDecoder(job, choose_device(job.device, job.threads).type)
    controls = decoder.bundle.description.controls
    for variant, outputs in decoder.outputs(range(len(decoder.texts)), controls).items():
        write_lines(job.out / f"{variant}.txt", outputs)
    for name, content in decoder.details.items():
        write_json(job.out / f"{name}.json", content)
