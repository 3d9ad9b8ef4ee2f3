"""What these systems need beyond the package, and how to get it."""

from importlib.util import find_spec
from pathlib import Path

from dress.errors import UserError


def require(*libraries: str) -> None:
    for library in libraries:
        if find_spec(library) is None:
            raise UserError(
                f"PBMT-R, SBMT-SARI and Hybrid need {library}, of the extra 'phrases'. "
                "In DRESS's checkout, run: pip install '.[phrases]'"
            )


def installed_parser(name: str) -> Path:
    """The folder of a spaCy model that is installed as a package."""
    spec = find_spec(name) if name.isidentifier() else None
    found = sorted(Path(spec.origin).parent.glob("*/config.cfg")) if spec and spec.origin else []
    if not found:
        raise UserError(
            f"Hybrid needs spaCy's model {name} (setting 'phrases.parser'), or a folder in its "
            f"place. Run: python -m spacy download {name}\n"
            f"Or, under conda: conda install -c conda-forge spacy-model-{name}"
        )
    return found[-1].parent
