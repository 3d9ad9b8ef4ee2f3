"""What other people's studies published: systems' outputs, and what raters made of them."""

import csv
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from dress.data.forms import SCORING, ScoringSet
from dress.errors import UserError
from dress.text.reading import read_lines, read_text
from dress.text.writing import write_json, write_lines

JUDGED = "judged.json"

_WU_ARASE_SETS = {"asset_test": "asset", "turkcorpus_test": "turk"}
_FALSE = ("Altered Meaning", "Hallucination")


class Judged(NamedTuple):
    study: str
    system: str
    source: str
    output: str
    labels: dict[str, float]  # by aspect, as means over raters; higher is better
    references: list[str] | None = None  # None for a source of ASSET's test set


def read_outputs(path: Path, layout: str, part: str) -> list[str]:
    """A file that holds more than the outputs, in the order of the test set."""
    if layout == "bless":
        return [json.loads(line)["model_output"] for line in read_lines(path)]
    return [row["simple"] for row in _wu_arase_rows(path, part)]


def write_judged(
    files: Mapping[str, Path], whole: Iterable[tuple[str, str]], asset: ScoringSet, folder: Path
) -> None:
    """All studies' rows as a split and its output. Last come Wu and Arase's `whole` outputs,
    each named by its system and test set."""
    rows = [
        *simplicity_da(files["simplicity-da"]),
        *simpeval_past(files["simpeval"]),
        *simpeval_2022(files["simpeval-2022"], files["simpda-2022"]),
    ]
    for system, part in whole:
        rows += wu_arase(files[f"ratings/{system}"], files[f"errors/{system}"], system, part)
    lines = {_letters(source): line for line, source in enumerate(asset.source)}
    sources, references = [], []
    for row in rows:
        line = -1 if row.references else lines[_letters(row.source)]
        sources.append(row.source if row.references else asset.source[line])
        given = row.references or [file[line] for file in asset.references]
        # Scorers need as many for each source. Repeating all of them evenly changes no score.
        references.append(list(islice(cycle(given), len(asset.references))))
    split = {"form": "plain", "source": sources, "references": list(zip(*references, strict=True))}
    write_json(folder / SCORING, {"easse": split})
    write_lines(folder / "easse.txt", (" ".join(row.output.split()) for row in rows))
    write_json(folder / JUDGED, [r._replace(source=s) for r, s in zip(rows, sources, strict=True)])


def simplicity_da(path: Path) -> Iterator[Judged]:
    aspects = ("meaning", "fluency", "simplicity")
    for row in _csv(path, "sys_name", "orig_sent", "simp_sent", *aspects):
        labels = {aspect: float(row[aspect]) for aspect in aspects}
        system = row["sys_name"].replace("Dress-Ls", "DRESS-LS")
        yield Judged("simplicity-da", system, row["orig_sent"], row["simp_sent"], labels)


def simpeval_past(path: Path) -> Iterator[Judged]:
    for row in _csv(path, "system", "original", "processed_generation"):
        if "asset.test.simp" not in row["system"]:  # it would be scored against itself
            texts = row["original"], row["processed_generation"]
            yield Judged("simpeval-past", row["system"], *texts, {"overall": _overall(row)})


def simpeval_2022(overall: Path, by_aspect: Path) -> Iterator[Judged]:
    """The rewrites by people serve as references, and so are not among the rows."""
    answers = defaultdict(list)
    for row in _csv(by_aspect, "Input.id", "Input.system"):
        answers[row["Input.id"], row["Input.system"]].append(row)
    rows = _csv(overall, "original_id", "system", "original", "generation")
    references = defaultdict(list)
    for row in (row for row in rows if row["system"].startswith("Human")):
        references[row["original_id"]].append(row["generation"])
    for row in (row for row in rows if not row["system"].startswith("Human")):
        number, system = row["original_id"], row["system"]
        labels = {
            aspect: fmean(float(each[f"Answer.{asked}"]) for each in answers[number, system])
            for aspect, asked in (("meaning", "adequacy"), ("fluency",) * 2, ("simplicity",) * 2)
        } | {"overall": _overall(row)}
        texts = row["original"], row["generation"]
        yield Judged("simpeval-2022", system, *texts, labels, references[number])


def wu_arase(ratings: Path, errors: Path, system: str, test_set: str) -> Iterator[Judged]:
    """One row for each line of the test set. Most were also searched for errors."""
    found = {row["source_id"]: row["label"] for row in _wu_arase_rows(errors, test_set)}
    for row in _wu_arase_rows(ratings, test_set):
        labels = {
            aspect.split()[0]: fmean(each[aspect] for each in row["label_annotations"].values())
            for aspect in ("meaning preservation", "fluency", "simplicity")
        }
        if marks := found.get(row["source_id"]):
            labels["sound"] = float(
                not any(each["annotation"].startswith(_FALSE) for each in marks)
            )
        yield Judged("wu-arase", system, row["source"], row["simple"], labels)


def _wu_arase_rows(path: Path, test_set: str) -> list[dict[str, Any]]:
    rows = json.loads(read_text(path))
    wanted = (row for row in rows if row["source_file"] == _WU_ARASE_SETS[test_set])
    return sorted(wanted, key=lambda row: row["source_id"])


def _letters(sentence: str) -> str:
    return "".join(filter(str.isalnum, sentence.lower()))


def _overall(row: Mapping[str, str]) -> float:
    return fmean(float(row[name]) for name in row if name.removeprefix("rating_").isdecimal())


def _csv(path: Path, *needed: str) -> list[dict[str, str]]:
    reader = csv.DictReader(read_text(path).splitlines(keepends=True))
    for name in (name for name in needed if name not in (reader.fieldnames or ())):
        raise UserError(f"{path} has no column '{name}'. Check its entry in the catalog.")
    return list(reader)
