"""Collects recipes and gives each its key."""

import copy
import json
import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Self

from pydantic_core import to_json

from dress.config.catalog import PREFIX, load_catalog
from dress.config.extensions import Extension, Kind
from dress.config.settings import Settings
from dress.data.datasets import Dataset
from dress.errors import UserError, suggest
from dress.extension_loader import blaming, create, fault
from dress.extensions import Traits, find
from dress.policies.choice import kind_name
from dress.provenance.checksums import hash_path
from dress.provenance.kept import kept_in_place_of
from dress.provenance.recipe import Input, Recipe, StageInputs, make_key
from dress.provenance.trail import try_manifest
from dress.stages.planning.keys import stage_code
from dress.systems.spec import SystemSpec, trained_systems

_MODEL_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")
_INPUT_NAME = re.compile(r"\w[\w.-]*")
_FOR_EXTENSIONS = ("anonymize", "vocab", "select", "sae", "lm", "pretrain", "lexical")


class Planner:
    """A stage's `plan` adds its recipe and all that it needs. Asking twice plans nothing twice."""

    dataset: Dataset  # these three say what is being planned; see `within`
    seed: int
    arm: str = ""

    def __init__(self, settings: Settings, search_path: Sequence[Path] = ()) -> None:
        """Relative paths are looked for in the working directory, then along `search_path`."""
        self.settings = settings
        self.search_path = [Path(), *search_path]
        self.recipes: dict[str, Recipe] = {}
        self.published: dict[str, Input] = {}
        self.notes: list[str] = []
        extra = settings.downloads.catalog
        self.catalog = load_catalog(self.locate(extra, "downloads.catalog") if extra else None)
        self._hash_path = cache(hash_path)
        self._code: dict[tuple[str, ...], dict[str, str]] = {}
        self._created: dict[str, Any] = {}

    def within(self, **scope: Any) -> Self:
        """The same plan, seen from one `dataset`, `seed`, or sweep's `arm` with its `settings`."""
        view = copy.copy(self)
        vars(view).update(scope)
        return view

    def add(
        self,
        stage: str,
        label: str,
        settings: Mapping[str, Any],
        inputs: Mapping[str, Input | Recipe],
        extensions: Sequence[Extension] = (),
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
        for each in (each for each in extensions if each.own):
            own = {"use": each.attribute, **json.loads(to_json(each.options))}
            values.setdefault("extensions", {})[f"{each.kind}.{each.name}"] = own
        used = (stage, *(each.prefix + each.use for each in extensions))
        if used not in self._code:
            self._code[used] = stage_code(stage, extensions)
        recipe = Recipe(
            stage=stage,
            key=make_key(stage, values, links, self._code[used]),
            label=label,
            settings=values,
            inputs=links,
            code=self._code[used],
            licensed=licensed or (quotes_inputs and any(link.licensed for link in links.values())),
            extensions=list(extensions),
        )
        kept = kept_in_place_of(recipe)
        if kept and (old := try_manifest(kept.folder)):
            # Under the old key, all that was made from the artifact stays valid too.
            recipe = recipe.model_copy(update={"key": old.key, "code": old.code})
        return self.recipes.setdefault(recipe.folder.as_posix(), recipe)

    def add_training(self, stage: str, needs: StageInputs) -> Recipe:
        label = ", ".join(filter(None, [self.dataset.name, f"seed {self.seed}", self.arm]))
        common = StageInputs({"seed": self.seed, "precision": self.settings.precision})
        return self.add(stage, label, *(common | needs))

    def publish(self, path: str, source: Input) -> None:
        """Show a file or folder of an artifact at a readable path, such as results/tables/x.tex."""
        self.published.setdefault(path, source)  # the main run comes before a sweep's arms

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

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
            return Input(path=path.as_posix(), identity=self._hash_path(path), licensed=licensed)
        except OSError as error:
            raise UserError(f"Setting '{setting}': {error.filename}: {error.strerror}.") from None

    def file(self, written: str, setting: str = "extensions") -> Input:
        if not written.startswith(PREFIX):
            return self.user_file(written, setting)
        entry, path = self.catalog.resolve(written, setting)
        return self.plan("download", entry).file(path)

    def pretrained(
        self, model: str, setting: str = "extensions", revision: str | None = None
    ) -> Input:
        return self.model_folder(model, setting, "config.json") or self.plan(
            "fetch", model, {"library": "huggingface", "model": model, "revision": revision}
        ).file("model")

    def model_folder(self, model: str, setting: str, index_file: str) -> Input | None:
        """None if `model` is a name to fetch."""
        exists = any(os.path.exists(folder / model) for folder in self.search_path)
        if not exists and _MODEL_NAME.fullmatch(model):
            return None
        if not (self.locate(model, setting) / index_file).is_file():
            raise UserError(f"Setting '{setting}' names {model}, which holds no {index_file}.")
        return self.user_file(model, setting)

    def plan(self, stage: str, *arguments: Any) -> Recipe:
        """A stage's `plan` by name, for the code below the stages."""
        return import_module(f"dress.stages.{stage}").plan(self, *arguments)

    def artifact(self, stage: str) -> Recipe:
        if stage == "prepare":
            return self.dataset.prepared
        if stage not in _FOR_EXTENSIONS:
            raise LookupError(
                f"no artifact '{stage}'. {suggest(stage, ['prepare', *_FOR_EXTENSIONS])}"
            )
        return self.plan(stage)

    def bundle(self, system: str) -> Input:
        trained = {each.name: each for each in self.systems if not each.own}
        if system not in trained:
            raise LookupError(f"'systems' trains no '{system}'. {suggest(system, trained)}")
        return self.plan("bundle", trained[system]).file("model")

    def extension(self, kind: Kind, name: str, setting: str = "extensions") -> Extension:
        found = find(kind, name, self.settings.extensions, setting)
        is_file = found.module.endswith(".py")
        return found.at(self.locate(found.module, found.setting)) if is_file else found

    def create(self, extension: Extension) -> Any:
        if repr(extension) not in self._created:
            self._created[repr(extension)] = create(extension)
        return self._created[repr(extension)]

    def ask(self, extension: Extension, method: str = "inputs") -> StageInputs:
        """What an extension needs by one of its planning methods, and the extension itself."""
        with blaming(extension):
            asked: Any = getattr(self.create(extension), method, lambda _: {})(self)
            needs = asked if isinstance(asked, StageInputs) else StageInputs(inputs=dict(asked))
        for name, link in needs.inputs.items():
            if not (isinstance(link, Input | Recipe) and _INPUT_NAME.fullmatch(str(name))):
                raise fault(
                    extension,
                    f"asks for {name!r}: {link!r}. `{method}` should return plain names, each with "
                    "what the planner's file(), pretrained(), artifact() or bundle() gives",
                )
        inputs = {extension.prefix + name: link for name, link in needs.inputs.items()}
        return StageInputs(needs.settings, inputs, [extension])

    @property
    def policy(self) -> Extension:
        return self.extension("policy", kind_name(self))

    @property
    def traits(self) -> Traits:
        with blaming(self.policy):
            return self.create(self.policy).traits(self.settings)

    @property
    def systems(self) -> list[SystemSpec]:
        chosen = [self.extension("system", name) for name in self.settings.systems]
        return trained_systems(chosen, self.settings, self.traits)
