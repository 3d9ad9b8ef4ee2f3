"""The `figure` stage: several figures at once, as matplotlib is slow to import."""

from collections import Counter

from dress.provenance.job import Job
from dress.provenance.recipe import Recipe, StageInputs
from dress.reporting.planned import REWRITERS, Experiment, Planned
from dress.reporting.tables import ratings
from dress.stages.planning.planner import Planner


def plan(planner: Planner, planned: Planned) -> dict[str, Recipe]:
    """The attention map quotes a sentence, so it is made apart from all the others."""
    names = ["model", "scores", "ratings", "edits"]
    charts = planned.systems("score") | planned.metrics() | ratings.reads(planned) | _model(planner)
    charts |= planned.systems("edits", kinds=REWRITERS, setting="edited")
    if any(each.arms for each in planned.experiments):
        names.append("sweep")
        charts |= planned.sweeps()
    attention = {}
    if trained := [each for each in planned.experiments if any(each.trainings.values())]:
        charts |= _logs(trained)
        stages = {stage for each in trained for seed in each.trainings.values() for stage in seed}
        names += ["training", "reward"] if "reinforce" in stages else ["training"]
        if planner.traits.aligns and any(not spec.own for spec in planner.systems):
            attention = _add(planner, "attention", ["attention"], _attention(trained))
    charts |= _stages(planner, charts)
    return _add(planner, "charts and diagrams", [*names, "workflow"], charts) | attention


def _add(planner: Planner, label: str, names: list[str], needs: StageInputs) -> dict[str, Recipe]:
    needs = StageInputs({"figures": names, "scenario": planner.settings.scenario}) | needs
    recipe = planner.add("figure", label, *needs, quotes_inputs="attention" in names)
    for file in (f"{name}.{suffix}" for name in names for suffix in ("pdf", "png")):
        planner.publish(f"results/figures/{file}", recipe.file(file))
    return dict.fromkeys(names, recipe)


def _model(planner: Planner) -> StageInputs:
    settings, traits, reward = planner.settings, planner.traits, planner.settings.reward
    used = [name for name, x in reward.weights.items() if x or f"reward.{name}" in settings.sweep]
    model = {
        "policy": traits.name,
        "pretrained": traits.pretrained,
        "is_the_papers": traits.aligns and not (traits.pretrained or planner.policy.own),
        "baseline": settings.reinforce.baseline,
        "rewards": used,
        "by_pretrained": [name for name in used if getattr(reward, f"{name}_model", None)],
    }
    return StageInputs({"model": model})


def _logs(experiments: list[Experiment]) -> StageInputs:
    datasets, inputs = [], {}
    for experiment in experiments:
        logs: dict[str, list[str]] = {}
        for seed, trainings in experiment.trainings.items():
            for stage, training in trainings.items():
                name = f"{stage}/{experiment.dataset.name}/seed {seed}"
                logs.setdefault(stage, []).append(name)
                inputs[name] = training.file("log.jsonl")
        datasets.append({"heading": experiment.listing().heading, "logs": logs})
    return StageInputs({"trainings": datasets}, inputs)


def _attention(experiments: list[Experiment]) -> StageInputs:
    """The last trained system's first seed, on text that may be shared if there is any."""
    experiment = min(experiments, key=lambda each: each.dataset.prepared.licensed)
    last = [spec.name for spec in experiment.systems if not (spec.guarded or spec.own)][-1]
    row = next(row for row in experiment.rows[experiment.dataset.name] if row.system == last)
    settings = {"heading": f"{experiment.listing().heading}: attention of {last}"}
    return StageInputs(settings, {"attention": row.made["output"].file("attention.json")})


def _stages(planner: Planner, charts: StageInputs) -> StageInputs:
    """The plan by stage, with the two jobs that are still to be added."""
    jobs = [(recipe.stage, recipe.inputs) for recipe in planner.recipes.values()]
    edges = {(stage, "report") for stage in ("metrics", "table", "figure")}
    for stage, inputs in [*jobs, ("figure", charts.inputs)]:
        links = (x.file() if isinstance(x, Recipe) else x for x in inputs.values())
        edges |= {(planner.recipes[link.artifact].stage, stage) for link in links if link.artifact}
    if ("controls", "bundle") in edges:  # they are searched with one bundle and put into a second
        edges ^= {("controls", "bundle"), ("controls", "decode")}
    counts = Counter([*(stage for stage, _ in jobs), "figure", "report"])
    return StageInputs({"edges": sorted((a, b) for a, b in edges if a != b), "jobs": counts})


def run(job: Job) -> None:
    from dress.reporting.figures import charts, curves, leaderboard, model, style, workflow

    drawers = {
        "model": model.draw,
        "scores": charts.scores,
        "ratings": charts.ratings,
        "edits": charts.edits,
        "sweep": charts.sweep,
        "training": curves.training,
        "reward": curves.reward,
        "attention": curves.attention,
        "leaderboard": leaderboard.draw,
        "workflow": workflow.draw,
    }
    with style.styled():
        for name in job.settings["figures"]:
            style.save(drawers[name](job, f"Scenario: {job.settings['scenario']}."), job.out, name)
