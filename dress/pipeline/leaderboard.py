"""Plans the leaderboard: public outputs, the packaged model's and the user's, on two test sets."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from dress.config.catalog import Entrant
from dress.config.locations import PACKAGED_MODEL
from dress.data.datasets import BOARD_SETS, Dataset, TestSet
from dress.data.parts import Part, Preparation
from dress.provenance.recipe import Input, Recipe, StageInputs
from dress.reporting.listing import Listing, System
from dress.stages import decode, outputs, prepare, score
from dress.stages.planning.corpus_files import CorpusFiles
from dress.stages.planning.planner import Planner

_OURS, _HUMAN = "dress simplify", "Human reference"


class _Row(NamedTuple):
    name: str
    kind: str
    origin: str
    caveats: list[str]
    output: Recipe


class Leaderboard:
    """The test sets share their sources, so an output is taken in and judged once for both."""

    def __init__(self, planner: Planner, datasets: Sequence[Dataset]) -> None:
        self.planner = planner
        self.in_run = [each for dataset in datasets for each in dataset.test_sets]

    @cached_property
    def asset(self) -> TestSet:
        return self._test_set("asset_test")

    def needs(self) -> StageInputs:
        planner = self.planner
        chosen = ["sari", "bleu", "fkgl", *planner.settings.evaluate.metrics]
        names = [name for name in dict.fromkeys(chosen) if name != "meaning"]
        listings, about, inputs = [], {}, {}
        for name in BOARD_SETS:
            test_set, rows = self._test_set(name), list(self._rows(name))
            listing = Listing(name=name, title=test_set.title, variant="easse")
            for row in rows:
                listing.systems.append(system := System(name=row.name, kind=row.kind, seeds=[None]))
                scored_on = self._test_set(name, first=1) if row.kind == "reference" else test_set
                split = scored_on.prepared.file("test")
                [scored], [judged] = (listing.input_names(k, system) for k in ("score", "meaning"))
                inputs[scored] = score.plan(planner, split, row.output, names)
                inputs[judged] = self.judged(row.output)
            listings.append(listing)
            about[name] = {row.name: (row.origin, row.caveats) for row in rows}
        metrics = [planner.extension("metric", name) for name in (*names, "meaning")]
        return StageInputs({"test_sets": listings, "about": about}, inputs, metrics)

    def judged(self, output: Recipe) -> Recipe:
        return score.plan(self.planner, self.asset.prepared.file("test"), output, ["meaning"])

    def entered(self, system: str, test_set: str) -> Recipe:
        entrant = self.planner.catalog.leaderboard[system]
        made_for = _made_for(entrant, test_set)
        file = self.planner.file(entrant.files[made_for], f"leaderboard.{system}")
        within = {} if entrant.layout == "lines" else {"layout": entrant.layout, "part": made_for}
        return outputs.plan(self.planner, self.asset, system, {"file": file}, within)

    def _rows(self, name: str) -> Iterator[_Row]:
        planner, catalog = self.planner, self.planner.catalog
        for system, entrant in catalog.leaderboard.items():
            made_for = _made_for(entrant, name)
            is_other = made_for not in (name, "either")
            other = [f"Made for {catalog.test_set(made_for).title}."] if is_other else []
            caveats = other + entrant.caveats
            yield _Row(system, "released", entrant.credit, caveats, self.entered(system, name))
        ours = decode.plan_ready(planner, planner.file(str(PACKAGED_MODEL)), self.asset)
        chosen = ["The judge behind Meaning also chose its outputs, which flatters that score."]
        yield _Row(_OURS, "trained", "our packaged model", chosen, ours)
        taken = {*catalog.leaderboard, _OURS, _HUMAN}
        for system, paths in planner.settings.outputs.items():
            if file := self._users_file(system, paths, name):
                output = outputs.plan(planner, self.asset, system, {"file": file})
                shown = f"{system} (yours)" if system in taken else system
                yield _Row(shown, "yours", "your output", [], output)
        first = planner.file(catalog.test_set(name).scoring["easse"].references[0])
        output = outputs.plan(planner, self.asset, f"reference of {name}", {"file": first})
        caveats = ["Scored against the other references."]
        yield _Row(_HUMAN, "reference", "first reference", caveats, output)
        yield _Row(
            "Copy", "baseline", "baseline", [], outputs.plan(planner, self.asset, "Copy", {})
        )

    def _users_file(self, system: str, paths: Mapping[str, str], name: str) -> Input | None:
        """The one for this test set, or else one for the other."""
        sets = {key: key for key in BOARD_SETS} | {t.name: t.board_set for t in self.in_run}
        fitting = sorted((key for key in paths if sets.get(key)), key=lambda k: sets[k] != name)
        return self.planner.user_file(paths[fitting[0]], f"outputs.{system}") if fitting else None

    def _test_set(self, name: str, first: int = 0) -> TestSet:
        """In the `easse` variant alone, with the references from the `first` on."""
        named = self.planner.catalog.test_set(name)
        given = named.scoring["easse"]
        files = CorpusFiles(self.planner, f"leaderboard.{name}")
        source, *rest = files.add_written("test", [given.source, *given.references[first:]], name)
        part = Part(layout="parallel", files=[source, *rest], tokenized=False)
        prepared = prepare.plan(files, Preparation(splits={"test": [part]}))
        return TestSet("leaderboard", named.title, "easse", prepared)


def _made_for(entrant: Entrant, test_set: str) -> Any:
    return test_set if test_set in entrant.files else next(iter(entrant.files))
