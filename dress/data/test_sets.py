"""The catalog's test sets by name, for commands that run outside a workflow."""

import os
from pathlib import Path

from dress.config.catalog import Catalog, load_catalog
from dress.errors import UserError
from dress.text.reading import read_parallel


def load_test_set(name: str, variant: str) -> tuple[list[str], list[list[str]]]:
    """The source's lines, and those of each reference file."""
    catalog = load_catalog()
    variants = {str(key): files for key, files in catalog.test_set(name).scoring.items()}
    if variant not in variants:
        raise UserError(
            f"The test set '{name}' has no files for the variant '{variant}'. "
            f"Use the variant '{next(iter(variants))}'."
        )
    files = [variants[variant].source, *variants[variant].references]
    paths = [catalog_file(catalog, file, f"test_sets.{name}") for file in files]
    source, *references = read_parallel(paths)
    return source, references


def catalog_file(catalog: Catalog, written: str, setting: str) -> Path:
    from dress.data.download import obtain  # brings in requests, which is slow to import

    entry, path = catalog.resolve(written, setting)
    download = catalog.downloads(entry).get(path)
    if download is None:
        raise UserError(f"{written} is in an archive. Use it in a workflow.")
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dress"
    return obtain(download, cache, cache / "checksums")
