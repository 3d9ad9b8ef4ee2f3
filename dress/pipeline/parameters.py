"""params.yaml, where DVC keeps the scenario to run and the values to lay over it."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from dress.config.load import merge, read_yaml
from dress.config.locations import CONFIG, base_config
from dress.config.settings import Settings
from dress.errors import UserError
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.frozen import Plan
from dress.provenance.differences import flatten

_NAME = "params.yaml"
_WORDS = {"null": None, "~": None, "": None, "true": True, "false": False}


def plan_scenario(
    configfiles: Sequence[Path],
    overrides: Mapping[str, Any] | None = None,
    root: Path | None = None,
    targets: Collection[str] = (),
) -> Plan:
    """Like `plan_from_files`, but it takes --config's values, and the last file may be DVC's."""
    overrides = _typed(overrides or {})
    last = configfiles[-1] if configfiles else Path()
    values = read_yaml(last) if last.name == _NAME else {}
    if "configfile" not in values:
        return plan_from_files(configfiles, overrides, root, targets)

    values.pop("targets", None)  # dvc.yaml reads that
    written = values.pop("configfile")
    if not isinstance(written, str):
        raise UserError(f"{last}: 'configfile' should name one scenario file, or {CONFIG}.")
    scenario = [] if Path(written) == CONFIG else [last.parent / written]
    values = merge(_without_nulls(values), overrides)
    plan = plan_from_files([*configfiles[:-1], *scenario], values, root, targets)
    for file in scenario:
        _refuse_hidden_edits(base_config(root), file, values)
    return plan


def _typed(value: Any, in_columns: bool = False) -> Any:
    """Snakemake leaves each nested value as text, so that null would name a model.

    Validation reads a number from text, except a column's, which it would take for a heading.
    """
    if isinstance(value, Mapping):
        return {key: _typed(inner, in_columns or key == "columns") for key, inner in value.items()}
    if isinstance(value, list):
        return [_typed(inner, in_columns) for inner in value]
    if not isinstance(value, str):
        return value
    return int(value) if in_columns and value.isdecimal() else _WORDS.get(value.lower(), value)


def _without_nulls(values: Mapping[str, Any]) -> dict[str, Any]:
    """DVC sets only keys that exist, so the file lists some with no value."""
    inner = {key: _without_nulls(v) if isinstance(v, dict) else v for key, v in values.items()}
    return {key: value for key, value in inner.items() if value not in (None, {})}


def _refuse_hidden_edits(base: Path, scenario: Path, on_top: Mapping[str, Any]) -> None:
    """DVC would list such an edit as an experiment's parameter, although it had no effect."""
    defaults, given = flatten(Settings().model_dump(mode="json")), flatten(read_yaml(scenario))
    for name, value in flatten(read_yaml(base)).items():
        spellings = (defaults.get(name, value), given.get(name, value))
        if _meaning(value) not in map(_meaning, spellings) and name not in flatten(on_top):
            raise UserError(
                f"{base} sets '{name}' to {value}, but {scenario.name} hides that with "
                f"{given[name]}. Set it in {_NAME}, which lies over both: -S '++{name}={value}'."
            )


def _meaning(spelling: str) -> list[float] | str:
    """5, 5.0, 5e0 and a sweep over [5] are one value."""
    try:
        return [float(part.strip('" ')) for part in spelling.strip("[]").split(",")]
    except ValueError:
        return spelling
