"""`dress align`: the sentence pairs of one complex and one simple document."""

import json
import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.config.alignment import Align
from dress.data.alignment.aligner import align, read_document
from dress.data.alignment.evidence import document_similarity
from dress.errors import UserError

log = logging.getLogger(__name__)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--complex", type=Path, required=True, metavar="FILE", help="the original document")
    add("--simple", type=Path, required=True, metavar="FILE", help="its simplified version")
    add("--presplit", action="store_true", help="each line is one sentence")
    add("--json", action="store_true", help="print sentence indices, from 0, instead of text")
    add("--embeddings", metavar="MODEL", help="a sentence-embedding model: its name or folder")
    add(
        "--threshold",
        type=float,
        default=Align().threshold,
        help="the least probability of a pair (default: %(default)s)",
    )


def run(arguments: Namespace) -> None:
    if not 0 <= arguments.threshold <= 1:
        raise UserError(f"--threshold should be between 0 and 1, not {arguments.threshold}.")
    settings = Align(embeddings=arguments.embeddings or None, threshold=arguments.threshold)
    paths = arguments.complex, arguments.simple
    hard, easy = (read_document(path, presplit=arguments.presplit) for path in paths)
    if document_similarity(hard, easy) < settings.document_similarity:
        log.warning("%s and %s share few words: they may not belong together.", *paths)
    links = align(hard, easy, settings)
    if arguments.json:
        print(json.dumps([link._asdict() for link in links]))
        return
    for link in links:
        source = " ".join(hard[index] for index in link.complex)
        target = " ".join(easy[index] for index in link.simple)
        print(f"{source}\t{target}\t{link.score:.2f}")
