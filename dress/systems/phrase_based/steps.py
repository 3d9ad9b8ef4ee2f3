"""Plans the trainings. Systems that ask for the same step share its job."""

from pathlib import Path
from typing import Any

from dress.provenance.recipe import Input, Recipe
from dress.systems.phrase_based.needs import installed_parser, require
from dress.systems.phrase_based.paraphrases import iter_ppdb, read_complexity

_HERE = "dress.systems.phrase_based"

Parts = dict[str, Input]


def plan_core(planner: Any, metric: str) -> Parts:
    """Rules, a language model, and weights tuned for "bleu" or "sari"."""
    require("eflomal", "kenlm")
    data = {"train": planner.dataset.prepared.file("train")}
    links = _step(planner, "word alignment", "alignment:align", {}, data).file("links.txt")
    settings = _settings(planner, "max_words", "min_count", "options")
    table = _step(planner, "phrases", "extraction:extract", settings, data | {"links": links})
    if metric == "sari":
        inputs = data | {"rules": table.file("rules.tsv")} | _word_lists(planner)
        table = _step(planner, "paraphrase rules", "paraphrases:add_paraphrases", {}, inputs)
    order = _settings(planner, "lm_order")
    model = _step(planner, "n-grams", "language_model:estimate", order, data)
    parts = {"rules.tsv": table.file("rules.tsv"), "lm.arpa": model.file("lm.arpa")}

    settings = _settings(planner, "beam_size", "tuning_pairs", "tuning_rounds")
    variant = planner.dataset.test_sets[0].variant
    settings |= {"metric": metric, "variant": variant, "seed": planner.seed}
    inputs = parts | {"valid": planner.dataset.prepared.file("valid")}
    tuned = _step(planner, f"tuning for {metric.upper()}", "tuning:tune", settings, inputs)
    return parts | {"weights.json": tuned.file("weights.json")}


def plan_structure(planner: Any) -> Parts:
    require("spacy")
    name, setting = planner.settings.phrases.parser, "phrases.parser"
    parser = planner.model_folder(name, setting, "config.cfg")
    parser = parser or planner.user_file(str(installed_parser(name)), setting)
    inputs = {"train": planner.dataset.prepared.file("train"), "parser": parser}
    settings = _settings(planner, "parsed_pairs")
    learned = _step(planner, "splits and deletions", "structure:learn", settings, inputs)
    return {"parser": parser, "structure.json": learned.file("structure.json")}


def _word_lists(planner: Any) -> Parts:
    written = _settings(planner, "paraphrases", "complexity", "ppdb")
    files = {name: planner.file(path, f"phrases.{name}") for name, path in written.items() if path}
    own = {name: Path(link.path) for name, link in files.items() if not link.artifact}
    # A file of another kind is named before the first job.
    if "ppdb" in own:
        next(iter_ppdb(own["ppdb"]), None)
    if "complexity" in own:
        read_complexity(own["complexity"])
    return files


def _settings(planner: Any, *names: str) -> dict[str, Any]:
    return planner.settings.phrases.model_dump(include=set(names))


def _step(planner: Any, name: str, use: str, settings: dict[str, Any], inputs: Parts) -> Recipe:
    return planner.plan("train", name, f"{_HERE}.{use}", settings, inputs)
