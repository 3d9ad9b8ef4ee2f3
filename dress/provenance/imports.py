"""From import statements to source files, without importing anything."""

import ast
import sys
import sysconfig
from collections.abc import Iterator
from importlib.util import find_spec, resolve_name
from pathlib import Path

from dress.config.locations import PACKAGE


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
    """Let a user's file import its neighbours, and a module be found in the run's directory."""
    folder = str(Path(module).resolve().parent if module.endswith(".py") else Path.cwd())
    if folder not in sys.path:
        sys.path.append(folder)
