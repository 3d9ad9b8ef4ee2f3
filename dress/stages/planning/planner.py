"""Collects recipes and gives each its key."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from dress.config.settings import Settings
from dress.errors import UserError
from dress.pipeline.stages import STAGES
from dress.provenance.checksums import hash_path
from dress.provenance.kept import kept_in_place_of
from dress.provenance.recipe import Input, Recipe, make_key
from dress.provenance.trail import try_manifest


class Planner:
    def __init__(self, settings: Settings, search_path: Sequence[Path] = ()) -> None:
        """Relative paths are looked for in the working directory, then along `search_path`."""
        self.settings = settings
        self.search_path = [Path(), *search_path]
        self.recipes: dict[str, Recipe] = {}
        self.published: dict[str, Input] = {}
        self.notes: list[str] = []

    def add(
        self,
        stage: str,
        label: str,
        settings: Mapping[str, Any],
        inputs: Mapping[str, Input | Recipe],
        *,
        quotes_inputs: bool = True,
        licensed: bool = False,
    ) -> Recipe:
        """`settings` must hold all that the stage reads and no path. Sections may be values.

        An artifact that holds only numbers says `quotes_inputs=False`, and can then be shared
        although its inputs are licensed.
        """
        links = {
            name: link.file() if isinstance(link, Recipe) else link for name, link in inputs.items()
        }
        values = json.loads(to_json(settings))
        code = STAGES[stage].code(links)
        licensed = licensed or (quotes_inputs and any(link.licensed for link in links.values()))
        recipe = Recipe(
            stage=stage,
            key=make_key(stage, values, links, code),
            label=label,
            settings=values,
            inputs=links,
            code=code,
            licensed=licensed,
        )
        kept = kept_in_place_of(recipe)
        if kept and (old := try_manifest(kept.folder)):
            # Under the old key, all that was made from the artifact stays valid too.
            recipe = recipe.model_copy(update={"key": old.key, "code": old.code})
        return self.recipes.setdefault(recipe.folder.as_posix(), recipe)

    def publish(self, path: str, source: Input) -> None:
        """Show a file or folder of an artifact at a readable path, such as results/tables/x.tex."""
        self.published[path] = source

    def locate(self, written: str, setting: str) -> Path:
        """The file or folder that a setting names, relative to the working directory."""
        expanded = os.path.expandvars(os.path.expanduser(written))
        for folder in self.search_path:
            if (folder / expanded).exists():
                return Path(os.path.relpath((folder / expanded).resolve()))
        if "$DRESS_DATA" in expanded.replace("{", ""):
            raise UserError(f"Setting '{setting}' names {written}, but DRESS_DATA is not set.")
        raise UserError(f"Setting '{setting}' names {expanded}, which does not exist.")

    def user_file(self, written: str, setting: str, *, licensed: bool = False) -> Input:
        """A user's file or folder as an input. Its bytes enter the key; its path does not."""
        path = self.locate(written, setting)
        try:
            return Input(path=path.as_posix(), identity=hash_path(path), licensed=licensed)
        except OSError as error:
            raise UserError(f"Setting '{setting}': {error.filename}: {error.strerror}.") from None
