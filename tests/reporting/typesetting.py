"""Compiling tables as a user's paper would."""

import re
import shutil

from tests.support import run, skip_outside_ci


def require_latex():
    if not (shutil.which("pdflatex") and shutil.which("pdftotext")):
        skip_outside_ci("needs pdflatex and pdftotext")


def typeset(folder, fragments, options="10pt"):
    require_latex()
    for index, fragment in enumerate(fragments):
        (folder / f"fragment{index}.tex").write_text(fragment)
    inputs = "".join(rf"\input{{fragment{index}}}\clearpage" for index in range(len(fragments)))
    preamble = rf"\documentclass[{options}]{{article}}\usepackage{{booktabs}}"
    (folder / "paper.tex").write_text(rf"{preamble}\begin{{document}}{inputs}\end{{document}}")
    run(["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"], cwd=folder)
    return pdf_text(folder)


def pdf_text(folder):
    """Fails on a missing letter, or anything that leaves its column or page."""
    log = (folder / "paper.log").read_text(errors="replace")
    assert re.findall(r"(?:Overfull|Float too large|Missing character).*", log) == []
    return run(["pdftotext", "-layout", "paper.pdf", "-"], cwd=folder).stdout
