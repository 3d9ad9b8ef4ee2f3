"""Plans the tables that need pretrained models, and so are built only when they are named."""

from collections.abc import Collection, Sequence
from pathlib import Path

from dress.data.datasets import BOARD_SETS, Dataset
from dress.pipeline.leaderboard import Leaderboard
from dress.provenance.publishing import record_path
from dress.provenance.recipe import Input, StageInputs
from dress.stages import outputs, score
from dress.stages.planning.planner import Planner

_FILES = {
    "leaderboard": [
        *(f"tables/leaderboard.{suffix}" for suffix in ("tex", "md", "csv")),
        *(f"figures/leaderboard.{suffix}" for suffix in ("pdf", "png")),
    ],
    "agreement": [f"tables/agreement.{suffix}" for suffix in ("tex", "md", "csv")],
}
_STUDIES = {  # and the catalog's entry of each
    "simplicity-da": "simplicity-da",
    "simpeval-past": "simpeval",
    "simpeval-2022": "simpeval",
    "wu-arase": "wu-arase-ratings",
}


def plan_on_request(
    planner: Planner, datasets: Sequence[Dataset], targets: Collection[str]
) -> dict[str, Input]:
    """By readable path. One that was built here before stays planned, or it would be cleaned."""
    # What they are made from gets no readable path, which would make it part of every run.
    planner = planner.within(published={}, dataset=datasets[0])
    board, evaluate, found = Leaderboard(planner, datasets), planner.settings.evaluate, {}
    for name, files in _FILES.items():
        paths = [Path("results", file) for file in files]
        is_named = any(target.endswith(file) for target in targets for file in files)
        if not (is_named or any(record_path(path).exists() for path in paths)):
            continue
        needs = board.needs() if name == "leaderboard" else _agreement(planner, board)
        common = {"scenario": planner.settings.scenario, "resamples": evaluate.resamples}
        needs |= StageInputs(common | {"seed": evaluate.seed})
        for path in paths:
            stage = path.parent.name.removesuffix("s")
            own = {"table": name, "notes": []} if stage == "table" else {"figures": [name]}
            recipe = planner.add(stage, name, *(needs | StageInputs(own)), quotes_inputs=False)
            found[path.as_posix()] = recipe.file(path.name)
    return found


def _agreement(planner: Planner, board: Leaderboard) -> StageInputs:
    """Wu and Arase rated whole outputs of the leaderboard, whose `meaning` serves here too."""
    files = {
        "split": board.asset.prepared.file("test"),
        "simplicity-da": planner.file("catalog:simplicity-da/simplicity_DA.csv"),
        "simpeval": planner.file("catalog:simpeval/simpeval_past.csv"),
        "simpeval-2022": planner.file("catalog:simpeval/simpeval_2022.csv"),
        "simpda-2022": planner.file("catalog:simpeval/simpDA_2022.csv"),
    }
    others = outputs.plan_judged(planner, files, [])
    whole = []
    for system, entrant in planner.catalog.leaderboard.items():
        if entrant.layout == "wu-arase":
            whole += [(system, test_set) for test_set in BOARD_SETS]
            ratings = entrant.files["asset_test"]
            errors = ratings.replace("ratings/likert", "errors/error")
            files[f"ratings/{system}"], files[f"errors/{system}"] = map(
                planner.file, (ratings, errors)
            )
    judged = outputs.plan_judged(planner, files, whole)

    chosen = ["bleu", "sari", "fkgl", "bertscore", "meaning", *planner.settings.evaluate.metrics]
    scores = {
        name: [score.plan(planner, judged.file(), judged, [name])]
        for name in chosen
        if name != "meaning"
    }
    scores["meaning"] = [
        score.plan(planner, others.file(), others, ["meaning"]),
        *(board.judged(board.entered(*each)) for each in whole),
    ]
    inputs = {f"{name}/{k}": part for name in scores for k, part in enumerate(scores[name])}
    settings = {
        "parts": {name: len(parts) for name, parts in scores.items()},
        "credits": {study: planner.catalog.entries[e].credit for study, e in _STUDIES.items()},
    }
    metrics = [planner.extension("metric", name) for name in dict.fromkeys(chosen)]
    return StageInputs(settings, {"judged": judged, **inputs}, metrics)
