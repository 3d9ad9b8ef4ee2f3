"""The `prepare` stage: a corpus in any layout becomes tokenised splits and a report."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from dress.config.corpora import SPLITS
from dress.data import newsela
from dress.data.cleaning import Cleaner, as_tokens, draw_splits
from dress.data.forms import SCORING, ScoringSet, tokenized_form
from dress.data.pairs import Pair, read_pairs, read_rows
from dress.data.parts import Part, Preparation
from dress.errors import UserError
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe
from dress.stages.planning.corpus_files import CorpusFiles
from dress.text.tokens import is_verbatim, looks_tokenized
from dress.text.writing import write_json, write_lines

Inputs = Mapping[str, Path]

_MAX_HELD_OUT_TOKENS = 300  # a model's output, half as long again, must still fit TER's limit

log = logging.getLogger(__name__)


def plan(corpus: CorpusFiles, preparation: Preparation) -> Recipe:
    planner, name, settings = corpus.planner, corpus.label, preparation.model_dump()
    prepared = planner.add("prepare", name, settings, corpus.inputs, licensed=corpus.licensed)
    planner.publish(f"results/data/{name}.json", prepared.file("report.json"))
    for role, alignment in corpus.alignments.items():
        label = "alignment" if len(corpus.alignments) == 1 else f"alignment.{role}"
        planner.publish(f"results/data/{name}.{label}.json", alignment.file("report.json"))
    return prepared


def run(job: Job) -> None:
    wanted = Preparation(**job.settings)
    skipped: Counter[str] = Counter()
    splits = {split: _read(parts, job.inputs, skipped) for split, parts in wanted.splits.items()}
    report: dict[str, Any] = {
        "format_version": 1,
        "read": {split: len(pairs) for split, pairs in splits.items()},
        "dropped": {},
        "kept": {},
    }
    if wanted.newsela:
        report["read"]["train"] += skipped.total()
        splits |= _split_newsela(wanted, splits, job.inputs, skipped)
    if wanted.cleaning:
        cleaner = Cleaner(wanted.cleaning)
        splits["train"] = list(cleaner.distinct(splits["train"]))
        if wanted.splitting:
            missing = [split for split in SPLITS if split not in splits]
            # Held-out sentences are never dropped, so one that is too long must not become one.
            fit = [
                p for p in splits["train"] if len(p.source.split()) <= wanted.cleaning.max_tokens
            ]
            cleaner.dropped["too long"] += len(splits["train"]) - len(fit)
            splits |= draw_splits(fit, missing, wanted.splitting, job.label)
        held_out = chain(
            splits["valid"], splits["test"], _read(wanted.exclude, job.inputs, skipped)
        )
        splits["train"] = list(cleaner.for_training(splits["train"], held_out))
        report |= {"dropped": {**cleaner.dropped, **skipped}, "kept": dict(cleaner.kept)}

    report["splits"] = {}
    for split in filter(splits.__contains__, SPLITS):
        if not splits[split]:
            counts = ", ".join(f"{count} {fault}" for fault, count in report["dropped"].items())
            why = f" Dropped: {counts}." if split == "train" else ""
            raise UserError(f"The corpus '{job.label}' has no pairs for its {split} split.{why}")
        report["splits"][split] = _write_split(job, wanted, split, splits[split])
    report["warnings"] = _warnings(wanted, splits, report)
    for warning in report["warnings"]:
        log.warning("%s: %s", job.label, warning)
    write_json(job.out / "report.json", report)


def _read(parts: Sequence[Part], inputs: Inputs, skipped: Counter[str]) -> list[Pair]:
    found: list[Pair] = []
    for part in parts:
        paths = [inputs[name] for name in (*part.files, *part.anonymized)]
        if part.anonymized:
            pairs = [Pair(row[0], row[1:2], anonymized=row[2:]) for row in read_rows(paths)]
        elif part.layout == "newsela":
            rows = list(newsela.read_sentences(paths[0]))
            pairs = [pair for pair, is_used in rows if is_used]
            skipped["similar levels"] += len(rows) - len(pairs)
        else:
            pairs = read_pairs(part.layout, paths, part.columns)
        tokenized = part.tokenized
        if tokenized == "auto":
            tokenized = looks_tokenized(pair.source for pair in pairs)
        found += (replace(p, tokenized=tokenized, level=p.level or part.level) for p in pairs)
    return found


def _split_newsela(
    wanted: Preparation, splits: dict[str, list[Pair]], inputs: Inputs, skipped: Counter[str]
) -> dict[str, list[Pair]]:
    pairs = splits["train"]
    if wanted.newsela == "articles":
        documents = list(newsela.read_articles(inputs["metadata"]))
    else:
        documents = sorted({pair.document for pair in pairs})
    train, valid = newsela.split_documents(pairs, documents, splits["test"])
    skipped["unused documents and references"] = len(pairs) - len(train) - len(valid)
    return {"train": train, "valid": valid}


def _write_split(job: Job, wanted: Preparation, split: str, pairs: list[Pair]) -> dict[str, int]:
    folder = job.out / split
    tokenized = pairs if split == "train" else [as_tokens(pair) for pair in pairs]
    (_require_latin if split == "train" else _require_sentences)(tokenized, job.label, split)
    write_lines(folder / "source.txt", (pair.source for pair in tokenized))
    write_lines(folder / "target.txt", (pair.references[0] for pair in tokenized))
    if pairs[0].anonymized:
        for index, side in enumerate(("source", "target")):
            write_lines(folder / f"{side}.anonymized.txt", (p.anonymized[index] for p in tokenized))
    size = {"pairs": len(pairs), "references": 1}
    if split != "train":
        scoring = _named_scoring(wanted, split, job.inputs) or _own_scoring(pairs)
        if any(len(each.source) != len(pairs) for each in scoring.values()):
            raise UserError(f"The {split} files of '{job.label}' differ in their number of lines.")
        write_json(folder / SCORING, {name: each._asdict() for name, each in scoring.items()})
        size["references"] = max(len(each.references) for each in scoring.values())
    if documents := {pair.document for pair in pairs} - {""}:
        size["documents"] = len(documents)
    return size


def _require_latin(pairs: list[Pair], label: str, split: str) -> None:
    words = [word for pair in pairs[:1000] for word in pair.source.split() if word.isalpha()]
    if 2 * sum(map(is_verbatim, words)) > len(words):
        raise UserError(
            f"Most {split} words of '{label}' are not in Latin letters. Such words are only ever "
            "copied, so a model would have nothing to learn."
        )


def _require_sentences(pairs: list[Pair], label: str, split: str) -> None:
    for number, pair in enumerate(pairs, 1):
        if (tokens := len(pair.source.split())) > _MAX_HELD_OUT_TOKENS:
            raise UserError(
                f"The corpus '{label}', {split} pair {number} ({pair.source[:40]}...): {tokens} "
                f"tokens, but the limit is {_MAX_HELD_OUT_TOKENS}. Give one sentence a pair."
            )


def _named_scoring(wanted: Preparation, split: str, inputs: Inputs) -> dict[str, ScoringSet]:
    scoring = {}
    for variant, files in wanted.scoring.get(split, {}).items():
        rows = read_rows([inputs[name] for name in (files.source, *files.references)])
        source, *references = map(list, zip(*rows, strict=True))
        scoring[variant] = ScoringSet(files.form, source, references)
    return scoring


def _own_scoring(pairs: list[Pair]) -> dict[str, ScoringSet]:
    """Scorers need as many references for each source, so one with fewer repeats its own."""
    count = max(len(pair.references) for pair in pairs)
    given = [[text for text in pair.references if text.strip()] or [""] for pair in pairs]
    references = [[texts[index % len(texts)] for texts in given] for index in range(count)]
    source = [pair.source for pair in pairs]
    if not all(pair.tokenized for pair in pairs):
        return {"easse": ScoringSet("plain", source, references)}
    scoring = ScoringSet(tokenized_form(source), source, references)
    return {"easse": scoring, "paper": scoring}


def _warnings(
    wanted: Preparation, splits: dict[str, list[Pair]], report: dict[str, Any]
) -> list[str]:
    warnings = []
    for split, size in report["splits"].items():
        if wanted.paper_sizes.get(split, size["pairs"]) != size["pairs"]:
            paper = wanted.paper_sizes[split]
            warnings.append(f"{split} has {size['pairs']:,} pairs; the paper has {paper:,}.")
        if split == "train":
            continue
        most = max(len(pair.references) for pair in splits[split])
        if empty := sum(not pair.source.strip() for pair in splits[split]):
            warnings.append(f"{split} has {empty:,} empty sources; they are kept and scored.")
        if few := sum(sum(map(bool, map(str.strip, p.references))) < most for p in splits[split]):
            warnings.append(
                f"{split} has {few:,} sources with a missing reference; "
                "where such a source has others, they are repeated."
            )
    if "train" in splits:
        faulty = sum(report["dropped"][fault] for fault in ("empty", "too long", "overlapping"))
        if faulty > len(splits["train"]):
            warnings.append("More than half of the training pairs were dropped.")
    return warnings
