"""From stored settings to a tagger. Nothing here uses the network."""

from collections.abc import Iterable
from typing import Any

from dress.config.extensions import Extension
from dress.extension_loader import fault, load, results
from dress.extensions import Files, Tagger, ours
from dress.text.placeholders import ENTITY_TYPES


def load_tagger(
    settings: dict[str, Any], files: Files, device: str, extensions: Iterable[Extension] = ()
) -> Tagger:
    """`extensions` has the user's tagger, if `settings` names one."""
    options = dict(settings)
    name = options.pop("tagger")
    options.pop("misc", None)  # applies to any tagger's tags afterwards
    for each in extensions:
        if each.own and (each.kind, each.name) == ("tagger", name):
            return _Checked(each, load(each, files, device))
    return load(ours("tagger", name, **options), files, device)


class _Checked:
    def __init__(self, extension: Extension, tagger: Tagger) -> None:
        self.extension, self.tagger = extension, tagger

    def tag(self, sentences: list[list[str]]) -> list[list[str | None]]:
        found = results(self.extension, self.tagger.tag, sentences)
        for tokens, tags in zip(sentences, found, strict=True):
            fits = isinstance(tags, list) and len(tags) == len(tokens)
            if not fits or any(tag not in (None, *ENTITY_TYPES) for tag in tags):
                raise fault(
                    self.extension,
                    f"returned {tags} for {tokens}. Each token needs None or one of {ENTITY_TYPES}",
                )
        return found
