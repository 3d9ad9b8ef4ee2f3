"""An audit as text. Each artifact is spelled out once, and each environment once at the end."""

import textwrap
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from dress.provenance.code import shown
from dress.provenance.differences import flatten

_WIDTH = 100
_SETTING_LINES = 6


def audit_lines(tree: dict[str, Any]) -> Iterator[str]:
    yield tree["path"] + (" (EDITED since it was made)" if tree["edited"] else "")
    writer = _Writer(tree)
    yield from writer.artifact(tree["artifact"], "", is_last=True)
    yield ""
    for description, number in writer.environments.items():
        yield from _wrap(f"[{number}] {description}", "", "    ")


class _Writer:
    def __init__(self, tree: dict[str, Any]) -> None:
        self.tree = tree
        self.shown: set[str] = set()
        self.environments: dict[str, int] = {}

    def artifact(self, folder: str, margin: str, *, is_last: bool) -> Iterator[str]:
        self.shown.add(folder)
        facts = self.tree["artifacts"][folder]
        head = f"{margin}{'└─' if is_last else '├─'} {PurePath(folder).name}"
        if facts is None:
            yield f"{head}: no manifest can be read in {folder}"
            return
        yield f"{head} ({facts['label']}){', licensed' if facts['licensed'] else ''}"

        margin += "   " if is_last else "│  "
        links = facts["inputs"].values()
        parents = list(dict.fromkeys(link["artifact"] for link in links if link["artifact"]))
        new = [parent for parent in parents if parent not in self.shown]
        self.shown.update(new)  # so that each stands as near to the top as it can
        inner = margin + ("│  " if new else "")
        yield from self._facts(facts, inner)
        yield from self._raw_files(folder, facts, inner)
        if others := [PurePath(parent).name for parent in parents if parent not in new]:
            yield from _wrap(f"also reads {', '.join(others)}", inner)
        for parent in new:
            yield from self.artifact(parent, margin, is_last=parent == new[-1])

    def _facts(self, facts: dict[str, Any], margin: str) -> Iterator[str]:
        environment = facts["environment"]
        number = self.environments.setdefault(_describe(environment), len(self.environments) + 1)
        job = f", Slurm job {environment['slurm_job']}" if environment["slurm_job"] else ""
        code = f", code {facts['code_hash'][:8]}" if facts["code"] else ""
        earlier = f" after {facts['earlier_seconds']:g} s" if facts["earlier_seconds"] else ""
        yield f"{margin}{facts['started']}, {facts['seconds']:g} s{earlier}{code}{job} [{number}]"
        if facts["settings"] and facts["stage"] != "download":
            settings = ", ".join(f"{k}={v}" for k, v in flatten(facts["settings"]).items())
            most = _SETTING_LINES if facts["seed"] is not None else 2
            yield from _wrap(settings, margin, max_lines=most, placeholder=" … (see --json)")
        if facts["reused"]:
            twin = PurePath(facts["reused"]).name
            yield from _wrap(f"REUSED from {twin}, whose inputs had the same bytes", margin)
        for kept in facts["kept"]:
            files = ", ".join(map(shown, kept["changed_code"]))
            yield from _wrap(
                f"KEPT {kept['recorded']} after a change in {files}: {kept['reason']}", margin
            )

    def _raw_files(self, folder: str, facts: dict[str, Any], margin: str) -> Iterator[str]:
        own = {
            link["path"]: link["sha256"]
            for link in facts["inputs"].values()
            if not link["artifact"]
        }
        files = [{"path": path, "sha256": sha256, "addresses": []} for path, sha256 in own.items()]
        for file in files + [each for each in self.tree["raw_files"] if each["artifact"] == folder]:
            yield f"{margin}file {file['path'].removeprefix(f'{folder}/')}"
            yield f"{margin}  sha256 {file['sha256']}"
            yield from (f"{margin}  from {address}" for address in file["addresses"])


def _describe(environment: dict[str, Any]) -> str:
    hardware = environment["hardware"]
    commit = (environment["git_commit"] or "unknown")[:12]
    changes = " with uncommitted changes" if environment["git_dirty"] else ""
    machine = (hardware["system"], hardware["processor"], hardware["gpu"])
    libraries = ", ".join(f"{name} {version}" for name, version in environment["libraries"].items())
    return (
        f"commit {commit}{changes}; {', '.join(filter(None, machine))}, "
        f"threads {hardware['threads']}; {libraries}"
    )


def _wrap(text: str, margin: str, hanging: str = "  ", **options: Any) -> list[str]:
    width = max(_WIDTH - len(margin), 50)
    lines = textwrap.wrap(
        text,
        width,
        subsequent_indent=hanging,
        break_on_hyphens=False,
        break_long_words=False,
        **options,
    )
    return [margin + line for line in lines]
