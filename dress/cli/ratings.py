"""`dress ratings export` and `dress ratings import`."""

import argparse
import re
from collections import Counter
from pathlib import Path

from dress.cli.columns import print_columns
from dress.cli.scoring_flags import FILES, SEED, whole_number
from dress.errors import UserError, suggest
from dress.evaluation.ratings.sheets import FORM, KEY, SHEET, export, import_sheets, sample
from dress.evaluation.ratings.study import Study, read_key, read_ratings, write_study
from dress.evaluation.ratings.summary import ASPECTS, Summary, significance_mark, summarize_study
from dress.text.reading import read_parallel


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    default = "default: %(default)s"

    exporting = actions.add_parser("export", help="write a blind sheet, a form and a key")
    exporting.set_defaults(action=_export)
    add = exporting.add_argument
    add("--results", type=Path, metavar="DIR", help="a run's results/outputs/<dataset>")
    add("--source", type=Path, metavar="FILE", help="complex sentences; default: the run's")
    add("--outputs", **FILES, default=[], help="one per system, as FILE or as NAME=FILE")
    add("--systems", nargs="+", action="extend", metavar="NAME", help="rate only these")
    add("--sentences", type=whole_number(1, 10_000), default=100, help=default)
    add("--lowercase", action="store_true", help="show all text so, if only some systems have case")
    add("--seed", type=SEED, default=1, help=default)
    add("--out", type=Path, default="ratings", metavar="DIR", help=default)

    importing = actions.add_parser("import", help="check filled sheets and summarise them")
    importing.set_defaults(action=_import)
    add = importing.add_argument
    add("sheets", type=Path, nargs="+", metavar="SHEET", help="all filled sheets")
    add("--key", type=Path, default=f"ratings/{KEY}", metavar="FILE", help=default)
    add("--out", type=Path, metavar="FILE", help="default: ratings.json beside the key")
    add("--against", metavar="NAME", help="for the t-tests; default: DRESS-LS")


def run(arguments: argparse.Namespace) -> None:
    arguments.action(arguments)


def _export(arguments: argparse.Namespace) -> None:
    if not (arguments.results or arguments.source):
        raise UserError("Give a run's outputs with --results, or --source and --outputs.")
    files = _system_files(arguments)
    source = arguments.source or arguments.results / "Copy.txt"
    sources, *outputs = read_parallel([source, *files.values()])
    systems = dict(zip(files, outputs, strict=True))
    key, groups = sample(sources, systems, arguments.sentences, arguments.seed, arguments.lowercase)
    export(arguments.out, key, groups)
    print(f"{len(key.items)} items from {len(groups)} sentences and {', '.join(systems)}.")
    print(f"Give each rater {arguments.out / FORM} or {arguments.out / SHEET}.")
    print(f"Keep {arguments.out / KEY} from them; `dress ratings import` needs it.")


def _system_files(arguments: argparse.Namespace) -> dict[str, Path]:
    files = _published(arguments.results) if arguments.results else {}
    if not arguments.systems:
        files = {name: path for name, path in files.items() if _is_rated_by_default(name, files)}
    for given in arguments.outputs:
        name, _, path = given.partition("=")
        if not (name and path) or Path(given).exists():
            name, path = Path(given).name.removesuffix(".txt"), given
        if name in files:
            raise UserError(f"Two systems are named '{name}'. Give one as NAME={path}.")
        files[name] = Path(path)
    if not files:
        raise UserError("There is no system to rate. Give their files with --outputs.")
    for name in arguments.systems or []:
        if name not in files:
            raise UserError(f"--systems: there is no '{name}'. {suggest(name, files)}")
    return {name: files[name] for name in arguments.systems or files}


def _published(folder: Path) -> dict[str, Path]:
    if not (folder / "Copy.txt").is_file():
        raise UserError(
            f"{folder} has no Copy.txt, which holds the sources. "
            "Give --results the folder results/outputs/<dataset> of a finished run."
        )
    return {path.stem: path for path in sorted(folder.glob("*.txt"))}


def _is_rated_by_default(name: str, published: dict[str, Path]) -> bool:
    labels = (name.removeprefix(other) for other in published if name.startswith(other))
    is_further_seed_or_arm = any(re.fullmatch(r"\.(seed\d+|[a-z][\w.]*=.*)", end) for end in labels)
    return name not in ("Copy", "Truncate") and not is_further_seed_or_arm


def _import(arguments: argparse.Namespace) -> None:
    key = read_key(arguments.key)
    if arguments.against and arguments.against not in key.systems:
        hint = suggest(arguments.against, key.systems)
        raise UserError(f"--against: '{arguments.against}' was not rated. {hint}")
    study = import_sheets(key, arguments.sheets)
    out = arguments.out or arguments.key.with_name("ratings.json")
    if out.exists() and not _is_part_of(out, study):
        raise UserError(
            f"{out} exists and holds something that these sheets do not. "
            "Give all the sheets, choose another file with --out, or remove it."
        )
    write_study(out, study)
    _print_summary(summarize_study(study, arguments.against or "DRESS-LS"))
    print(f"Wrote {out}. For Table 2, name it under report.ratings in the config.")


def _is_part_of(path: Path, study: Study) -> bool:
    """Whether `path` is an earlier import, whose ratings would all survive this one."""
    try:
        earlier = read_ratings(path)
    except UserError:
        return False
    return _counted(earlier) <= _counted(study)


def _counted(study: Study) -> Counter[tuple[str, str, float]]:
    return Counter(
        (rating.item, *scored) for rating in study.ratings for scored in rating.scores.items()
    )


def _print_summary(summary: Summary) -> None:
    rows = [
        [system, *(_cell(means[aspect], summary.p_values[system][aspect]) for aspect in ASPECTS)]
        for system, means in summary.means.items()
    ]
    alphas = ["Krippendorff's alpha", *(_cell(summary.alpha[aspect]) for aspect in ASPECTS)]
    print_columns([["system", *(f"{aspect}  " for aspect in ASPECTS)], *rows, alphas])
    print(f"\nRaters: {summary.raters}. Items: {summary.items}. Sentences: {summary.sentences}.")
    if summary.against:
        print(f"* p < 0.05, ** p < 0.01: paired t-test against {summary.against}.")
    else:
        print("For t-tests, name a system with --against.")


def _cell(value: float | None, p: float | None = None) -> str:
    return "none  " if value is None else f"{value:.2f}{significance_mark(p):2}"
