"""A table as `report.tables` describes it: a row for each system, and test sets side by side."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from dress.config.reports import Named, PaperTable, names_in
from dress.errors import UserError, suggest
from dress.evaluation.ratings.summary import significance_mark
from dress.evaluation.scorers import STANDARD, Metrics, titles
from dress.provenance.job import Job
from dress.provenance.recipe import StageInputs
from dress.reporting.listing import Listing, chosen_metrics, deviation, listings, mean
from dress.reporting.planned import SYSTEMS, Planned
from dress.reporting.tables import latex, wording
from dress.reporting.tables.model import Block, Cell, Column, Run, Table, number, text

# Every output has these numbers too. None is better for being higher, and none is tested.
_FURTHER = {
    "sari_add": "Add", "sari_keep": "Keep", "sari_del": "Delete",
    "compression": "Length", "copies": "Copies", "splits": "Splits",
}  # fmt: skip


def reads(run: Planned, table: PaperTable, metrics: Metrics, setting: str) -> StageInputs:
    """Lists, since the order of a mapping is no part of a key."""
    every_set = {each.name: each.title for _, each in run.test_sets}
    test_sets = _chosen(table.test_sets, every_set, every_set, f"{setting}.test_sets")
    found = (
        row for each in run.experiments for name in test_sets for row in each.rows.get(name, [])
    )
    systems = {row.system: row.system for row in found if row.kind in SYSTEMS}
    rows = _chosen(table.rows, systems, systems, f"{setting}.rows")
    known, usual = titles(metrics) | _FURTHER, run.settings.evaluate.metrics
    shown = _chosen(table.columns, known, usual, f"{setting}.columns")
    if table.baseline:
        _chosen([table.baseline], rows, (), f"{setting}.baseline")
    decimals = {name: metrics[name].decimals if name in metrics else 2 for name in shown}
    if isinstance(table.decimals, dict):
        _chosen([*table.decimals], shown, (), f"{setting}.decimals")
        decimals |= table.decimals
    elif table.decimals is not None:
        decimals = dict.fromkeys(shown, table.decimals)
    form = table.model_dump(include={"caption", "label", "one_column", "bold", "baseline"})
    form |= {"rows": [*rows.items()], "test_sets": [*test_sets.items()], "decimals": decimals}
    form |= {"columns": [*shown.items()]}
    _require_room(form, len(run.settings.seeds), setting)
    scores = run.systems("score", only=[(one, row) for one in test_sets for row in rows])
    return scores | run.metrics() | run.draws(form=form)


def build(job: Job) -> Table:
    form, metrics = job.settings["form"], STANDARD | chosen_metrics(job)
    by_name = {listing.name: listing for listing in listings(job)}
    shown = [by_name[name] for name, _ in form["test_sets"] if by_name[name].systems]
    scoring = wording.Scoring(name for name, _ in form["columns"] if name in metrics)
    for listing in shown:
        scoring.add(listing, [])
    cells = [
        _column(job, by_name[test_set], name, metrics)
        for test_set, _ in form["test_sets"]
        for name, _ in form["columns"]
    ]
    rows = [
        [text(title), *(each.get(row, text("")) for each in cells)] for row, title in form["rows"]
    ]
    facts = {
        fact: "; ".join(dict.fromkeys(block.facts[fact] for block in scoring.blocks))
        for fact in ("Dataset", "Variant", "Signatures")
    }
    notes = [" ".join(_notes(job, shown)), *scoring.cautions]
    return _table(form, Block("", rows, facts), notes)


def _chosen(
    named: Named, known: dict[str, str], usual: Collection[str], setting: str
) -> dict[str, str]:
    """Each with the name that it is shown under."""
    chosen = names_in(named) or dict.fromkeys(usual)
    for name in (name for name in chosen if name not in known):
        raise UserError(
            f"Setting '{setting}' has '{name}', which is unknown. {suggest(name, known)}"
        )
    return {name: shown or known[name] for name, shown in chosen.items()}


def _table(form: dict[str, Any], block: Block, notes: list[str]) -> Table:
    groups = [title for _, title in form["test_sets"]]
    heads = [
        Column(title, group=group if groups[1:] else "")
        for group in groups
        for _, title in form["columns"]
    ]
    caption = form["caption"] or f"Automatic evaluation on {' and '.join(groups)}."
    heads.insert(0, Column("System", numeric=False))
    return Table(caption, heads, [block], notes, form["label"], form["one_column"])


def _require_room(form: dict[str, Any], seeds: int, setting: str) -> None:
    """Before any training, so with the widest cells that are likely."""
    spread, stars = 1.0 if seeds > 1 else None, "**" if form["baseline"] else ""
    cells = [
        number(88.8, f".{form['decimals'][name]}f", spread=spread, stars=stars)
        for _ in form["test_sets"]
        for name, _ in form["columns"]
    ]
    cells = list(map(_bold, cells)) if form["bold"] else cells
    rows = [[text(title), *cells] for _, title in form["rows"]]
    if not latex.fits(_table(form, Block("", rows), [])):
        room = "one column" if form["one_column"] else "a page"
        raise UserError(
            f"Setting '{setting}': {len(cells)} columns of numbers do not fit {room}. "
            "Choose fewer columns, test sets or decimals, or shorter names."
        )


def _column(job: Job, listing: Listing, name: str, metrics: Metrics) -> dict[str, Cell]:
    """By system."""
    form, metric = job.settings["form"], metrics.get(name)
    systems = {system.name: system for system in listing.systems}
    digits, marks = f".{form['decimals'][name]}f", dict.fromkeys(systems, "")
    if metric and metric.under(listing.variant).is_per_line and form["baseline"] in systems:
        drawn = {each: system.resampled(job, name, metric) for each, system in systems.items()}
        marks = {
            k: significance_mark(drawn[k].against(drawn[form["baseline"]])["p"]) for k in drawn
        }
    cells = {
        each: number(
            mean(x.scores, name), digits, spread=deviation(x.scores, name), stars=marks[each]
        )
        for each, x in systems.items()
    }
    if metric and form["bold"] and cells:
        best = (max if metric.higher_is_better else min)(float(one.text) for one in cells.values())
        cells |= {each: _bold(cell) for each, cell in cells.items() if float(cell.text) == best}
    return cells


def _bold(cell: Cell) -> Cell:
    return replace(cell, runs=(Run(cell.text, bold=True),))


def _notes(job: Job, shown: list[Listing]) -> Iterator[str]:
    form = job.settings["form"]
    if form["bold"]:
        yield "The best value of each metric is bold."
    if form["baseline"]:
        yield (
            f"* and ** mark a difference from {dict(form['rows'])[form['baseline']]} at p < 0.05 "
            "and p < 0.01, by a two-sided paired bootstrap over sentences "
            f"({job.settings['resamples']:,} resamples, no correction for the number of tests)."
        )
        for each in shown:
            if form["baseline"] not in (system.name for system in each.systems):
                yield f"It has no output for {each.title}, so nothing is tested there."
        if "fkgl" in dict(form["columns"]) and any(each.variant == "paper" for each in shown):
            yield "The paper variant's FKGL cannot be tested so."
    if seeds := max(len(system.seeds) for each in shown for system in each.systems) - 1:
        yield f"Trained systems show the mean ± standard deviation over {seeds + 1} seeds."
    yield f"Scores are of the {' and the '.join(sorted({x.variant for x in shown}))} variant."
    yield from dict.fromkeys(f"{each.heading}." for each in shown if each.remark)
