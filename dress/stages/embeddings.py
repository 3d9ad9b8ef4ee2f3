"""The `embeddings` stage: the vocabularies' rows of a GloVe file, which is read as a stream."""

import io
import logging
import re
import zipfile
from collections.abc import Container, Iterator
from itertools import takewhile
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from dress.data.vocabulary import load_vocabularies
from dress.errors import UserError
from dress.progress import progress
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe
from dress.stages import vocab
from dress.stages.planning.planner import Planner
from dress.text.reading import stream_lines
from dress.text.writing import write_bytes

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")

log = logging.getLogger(__name__)


def plan(planner: Planner, glove: str) -> Recipe:
    settings = {"embedding_size": planner.settings.model.embedding_size}
    inputs = {"glove": planner.file(glove, "model.glove"), "vocab": vocab.plan(planner).file()}
    return planner.add("embeddings", planner.dataset.name, settings, inputs)


def run(job: Job) -> None:
    size, path = job.settings["embedding_size"], job.inputs["glove"]
    source, target = load_vocabularies(job.inputs["vocab"])
    vectors = read_vectors(path, {*source.words, *target.words}, size)
    arrays: dict[str, np.ndarray] = {}
    for side, vocabulary in (("source", source), ("target", target)):
        found = [word for word in vocabulary.words if word in vectors]
        log.info("%d of %d %s words have a vector.", len(found), len(vocabulary.words), side)
        arrays[f"{side}_ids"] = np.array(vocabulary.encode(found), np.int64)
        rows = np.array([vectors[word] for word in found], np.float32)
        arrays[f"{side}_vectors"] = rows.reshape(len(found), size)
    write_bytes(job.out / "vectors.safetensors", save(arrays))


def read_vectors(path: Path, wanted: Container[str], size: int) -> dict[str, np.ndarray]:
    vectors: dict[str, np.ndarray] = {}
    is_first = True
    for number, line in enumerate(progress(_lines(path), "GloVe", unit=" words"), 1):
        if not line.strip() or (number == 1 and _is_word2vec_header(line)):
            continue
        if is_first and (width := _width(line)) != size:
            raise UserError(
                f"{path} has {width}-wide vectors but 'model.embedding_size' is {size}."
            )
        is_first = False
        word, _, rest = line.replace("\t", " ").partition(" ")
        if word not in wanted or word in vectors:
            continue
        values = rest.split()
        # More fields mean a token with spaces in it, such as ". . .", which is not this word.
        if len(values) <= size:
            vectors[word] = _parse(values, size, f"{path}, line {number}")
    if not vectors:
        raise UserError(f"{path} has a vector for none of the corpus's words. Check 'model.glove'.")
    return vectors


def _width(line: str) -> int:
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(line.split()[1:])))


def _is_word2vec_header(line: str) -> bool:
    fields = line.split()
    return len(fields) == 2 and all(field.isdigit() for field in fields)


def _parse(values: list[str], size: int, place: str) -> np.ndarray:
    try:
        vector = np.array(values, np.float32)
    except ValueError:
        vector = np.empty(0, np.float32)
    if len(vector) != size or not np.isfinite(vector).all():
        raise UserError(f"{place}: expected a word and {size} numbers.")
    return vector


def _lines(path: Path) -> Iterator[str]:
    """GloVe 840B is 5.6 GB of text, so it is never unpacked, and no size limit applies."""
    if not zipfile.is_zipfile(path):
        with path.open("rb") as file:
            yield from stream_lines(file, str(path))
        return
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if name.endswith((".txt", ".vec"))]
            if len(names) != 1:
                raise UserError(f"{path} should hold one text file. Unpack the one that you want.")
            with archive.open(names[0]) as member:
                yield from stream_lines(io.BufferedReader(member), str(path))  # type: ignore[arg-type]
    except zipfile.BadZipFile as error:
        raise UserError(f"{path} is damaged: {error}.") from None
