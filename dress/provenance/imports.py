"""From import statements to source files, without importing anything."""

import ast
import os
import sys
import sysconfig
from collections.abc import Iterator
from importlib.util import find_spec, resolve_name
from pathlib import Path

from dress.config.locations import PACKAGE

_added: list[str] = []  # the folders that `search_beside` has put on the path


def imported_names(tree: ast.Module, package: str = "") -> Iterator[str]:
    """All that may be a module, also inside functions. Relative imports start from `package`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))


def source_of(module: str) -> Path | None:
    """None for what is no module, or is not written in Python."""
    if module.endswith(".py"):
        return Path(module).resolve() if Path(module).is_file() else None
    top, *rest = module.split(".")
    spec = None if top in ("dress", "__main__", *sys.stdlib_module_names) else find_spec(top)
    if spec and not spec.submodule_search_locations:
        origin = Path(spec.origin or "")
        return origin if origin.suffix == ".py" and not rest else None
    folders = [PACKAGE] if top == "dress" else (spec and spec.submodule_search_locations) or []
    for path in (Path(folder, *rest) for folder in folders):
        for source in (path / "__init__.py", path.with_name(f"{path.name}.py")):
            # By listing, as a case-blind file system would take the class Job for the module job.
            if source.is_file() and source in source.parent.iterdir():
                return source
    return None


def is_library(source: Path) -> bool:
    """Installed, and so recorded by its version and left out of keys."""
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(source.parts)
    return is_installed or source.is_relative_to(sysconfig.get_path("stdlib"))


def search_beside(module: str) -> None:
    """Let a user's code import from beside its file, and from the run's directory.

    Two folders may each have a helpers.py, so the other's is forgotten until its turn comes again.
    """
    beside = Path(module).resolve().parent if module.endswith(".py") else Path.cwd()
    wanted = list(dict.fromkeys(map(str, (beside, Path.cwd()))))
    if _added[:1] == wanted[:1] and set(wanted) <= set(sys.path):
        return
    names = {path.stem for path in beside.glob("*")}
    for name in [name for name in sys.modules if name.partition(".")[0] in names]:
        file = getattr(sys.modules[name], "__file__", None) or ""
        homes = (os.path.join(each, name.partition(".")[0]) for each in _added if each != wanted[0])
        if file.startswith(tuple(homes)) and not file.startswith(str(PACKAGE)):
            del sys.modules[name]
    # Last on the path, so that no file of the user's hides a library.
    before = [each for each in sys.path if each not in _added]
    _added[:] = [each for each in dict.fromkeys([*wanted, *_added]) if each not in before]
    sys.path[:] = [*before, *_added]
