"""The `align` stage: two folders of documents become sentence pairs and a report."""

import json
import logging
import unicodedata
from collections import Counter
from pathlib import Path

from dress.config.alignment import Align
from dress.data.alignment.aligner import Link, align, read_document
from dress.data.alignment.evidence import document_similarity
from dress.errors import UserError
from dress.progress import progress
from dress.provenance.job import Job
from dress.provenance.recipe import Input, Recipe
from dress.stages.planning.planner import Planner
from dress.text.writing import write_json, write_lines

_SIDES = ("complex", "simple")
_NAMES_SHOWN = 5

log = logging.getLogger(__name__)


def plan(
    planner: Planner, label: str, folders: list[Input], suffixes: tuple[str, str], licensed: bool
) -> Recipe:
    settings = {
        # The model enters as an input, since its setting may be a path.
        "align": planner.settings.align.model_dump(exclude={"embeddings"}),
        "complex_suffix": suffixes[0],
        "simple_suffix": suffixes[1],
    }
    inputs = dict(zip(_SIDES, folders, strict=True))
    if model := planner.settings.align.embeddings:
        inputs["embeddings"] = planner.pretrained(model, "align.embeddings")
    return planner.add("align", label, settings, inputs, licensed=licensed)


def run(job: Job) -> None:
    settings = Align(**job.settings["align"])
    if "embeddings" in job.inputs:
        settings = settings.model_copy(update={"embeddings": str(job.inputs["embeddings"])})
    files = {side: _list_documents(job, side) for side in _SIDES}
    names = sorted(files["complex"].keys() & files["simple"].keys())
    if not names:
        raise UserError(
            f"No document in {job.inputs['complex']} has the name of one in "
            f"{job.inputs['simple']}, once the suffix is taken off. Check both suffixes."
        )
    # All are read first, so that a bad file stops the stage before any long work.
    documents = {name: [read_document(files[side][name]) for side in _SIDES] for name in names}

    pairs, mismatched = [], {}
    kinds, read, aligned = Counter[str](), Counter[str](), Counter[str]()
    for name, (hard, easy) in progress(documents.items(), "aligning"):
        similarity = document_similarity(hard, easy)
        if similarity < settings.document_similarity:
            mismatched[name] = round(similarity, 3)
            continue
        read.update(complex=len(hard), simple=len(easy))
        for link in align(hard, easy, settings, job.device):
            kinds[_kind(link)] += 1
            aligned.update(complex=len(link.complex), simple=len(link.simple))
            pairs.append(_record(name, hard, easy, link))

    alone = {side: sorted(files[side].keys() - documents.keys()) for side in _SIDES}
    report = {
        "format_version": 1,
        "documents": len(names) - len(mismatched),
        "pairs": len(pairs),
        "links": {kind: kinds[kind] for kind in ("one to one", "split", "merge")},
        "sentences": {side: {"read": read[side], "aligned": aligned[side]} for side in _SIDES},
        "mismatched": mismatched,
        "without_partner": alone,
    }
    _warn(job, list(mismatched), "pairs of documents that do not seem to belong together")
    for side in _SIDES:
        _warn(job, alone[side], f"{side} documents without a partner")
    write_lines(job.out / "pairs.jsonl", pairs)
    write_json(job.out / "report.json", report)


def _list_documents(job: Job, side: str) -> dict[str, Path]:
    """By name without the suffix."""
    folder = job.inputs[side]
    suffixes = {each: job.settings.get(f"{each}_suffix", ".txt").lower() for each in _SIDES}
    suffix = suffixes[side]
    # In a shared folder, a.simple.txt also ends in the other side's .txt.
    longer = tuple(other for other in suffixes.values() if len(other) > len(suffix))
    others = longer if job.inputs["complex"] == job.inputs["simple"] else ()
    if not folder.is_dir():
        raise UserError(f"{folder} should be a folder of {side} documents.")
    documents = {
        unicodedata.normalize("NFC", path.name[: len(path.name) - len(suffix)]): path
        for path in sorted(folder.iterdir())
        if path.is_file() and not path.name.startswith(".")
        if path.name.lower().endswith(suffix) and not path.name.lower().endswith(others)
    }
    if not documents:
        raise UserError(f"{folder} holds no {side} document whose name ends in '{suffix}'.")
    return documents


def _kind(link: Link) -> str:
    return "split" if link.simple[1:] else "merge" if link.complex[1:] else "one to one"


def _record(document: str, hard: list[str], easy: list[str], link: Link) -> str:
    record = {
        "document": document,
        "complex": " ".join(hard[index] for index in link.complex),
        "simple": " ".join(easy[index] for index in link.simple),
        "score": link.score,
    }
    return json.dumps(record, ensure_ascii=False)


def _warn(job: Job, names: list[str], what: str) -> None:
    if names:
        shown = ", ".join(names[:_NAMES_SHOWN]) + (", ..." if names[_NAMES_SHOWN:] else "")
        log.warning("%s: left out %s (%d): %s", job.label, what, len(names), shown)
