"""The page holds each document's source, cut at its sentences, and so can write the final file."""

import hashlib
import json
import re
from base64 import b64encode
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from dress.inference.checking import Outcome
from dress.inference.formats.document import CONTROLS, OPENS_BLOCK, Document, packed
from dress.inference.formats.revising import Revision, Stretch
from dress.inference.formats.spans import raw_of
from dress.metrics.faults import find_faults
from dress.text.differences import word_differences
from dress.text.tokens import tokenize

SURE_MEANING = 0.85
_SHORTEST_SHARE = 0.6
_QUOTED = re.compile(r'["“]([^"“”]*[^"“”.,])')
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")


def review_page(documents: Sequence[tuple[Document, Sequence[Revision]]]) -> str:
    content = [_document(*each) for each in documents]
    # The same text and rewrites find their draft again, and no others do.
    draft = hashlib.sha256(json.dumps(content).encode()).hexdigest()[:20]
    folder = files("dress.inference.review")
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    return environment.from_string((folder / "page.html").read_text("utf-8")).render(
        data={"documents": content, "draft": f"dress-review-{draft}", "opensBlock": OPENS_BLOCK},
        scripts=[(folder / name).read_text("utf-8") for name in ("writing.js", "deciding.js")],
    )


def doubts(outcome: Outcome) -> list[str]:
    """Why a change deserves a second look."""
    source, output = outcome.source, outcome.output
    faults = find_faults(tokenize(source), tokenize(output))
    found = [f"check the {kind} '{words}'" for kind, words in faults.items()]
    if outcome.meaning is not None and outcome.meaning < SURE_MEANING:
        found.append("the judge is unsure of its meaning")
    if outcome.retried:
        found.append(f"it is a second try, as {outcome.retried}")
    if lost := sorted(set(_NUMBER.findall(source)) - set(_NUMBER.findall(output))):
        found.append(f"it leaves out '{lost[0]}'")
    if (quoted := _QUOTED.search(source)) and quoted[1] not in output:
        found.append("it rewords a quotation")
    if len(output) < _SHORTEST_SHARE * len(source):
        found.append("it is much shorter")
    return found


def _document(document: Document, revisions: Sequence[Revision]) -> dict[str, Any]:
    path, revised = Path(document.name), iter(revisions)
    others = {name: part for name, part in document.archive.items() if name not in document.parts}
    return {
        "name": document.name,
        "saveAs": f"{path.stem}-simple{path.suffix or ('.docx' if others else '.txt')}",
        "parts": [
            [name, [each if isinstance(each, str) else _passage(next(revised)) for each in part]]
            for name, part in document.parts.items()
        ],
        "escapes": [(CONTROLS, " "), *document.escapes],
        "onlyAscii": document.only_ascii,
        "encoding": document.encoding,
        "hasBom": document.has_bom,
        "newline": document.newline,
        "archive": b64encode(packed(others)).decode() if others else None,
    }


def _passage(revision: Revision) -> dict[str, Any]:
    wrap = revision.wrap
    return {
        "heading": revision.passage.text if revision.passage.is_heading else None,
        "wrap": wrap and wrap._asdict(),
        "stretches": [
            {"raw": raw_of(each.spans), "flowing": wrap and each.flowing, **_sentence(each)}
            for each in revision.stretches
            if each.spans
        ],
    }


def _sentence(stretch: Stretch) -> dict[str, Any]:
    outcome, markup = stretch.outcome, stretch.markup
    if not (outcome and markup):
        return {}
    return {
        "changes": word_differences(outcome.source.split(), outcome.output.split()),
        "kept": outcome.kept,
        "meaning": outcome.meaning,
        "doubts": doubts(outcome) if stretch.texts else [],
        "typed": markup.texts,
        "proposed": stretch.texts,
        "marks": [{"raw": mark.raw, "text": mark.text} for mark in markup.marks],
        "tail": markup.tail,
    }
