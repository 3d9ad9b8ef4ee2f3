"""What each part of a model like the packaged one adds, on ASSET's test set (docs/packaged.md).

python -m benchmarks.parts [MODEL ...]    # of further models, only the row with controls
"""

import sys
from pathlib import Path

import dress
from dress.config.controls import Values
from dress.config.locations import PACKAGED_MODEL
from dress.data.test_sets import load_test_set
from dress.extensions import ours
from dress.inference.backends import open_fast, open_judge
from dress.metrics.judged import zero_if_too_long


def main() -> None:
    sources, references = load_test_set("asset_test", "easse")
    judge = open_judge(ours("judge", "meaning"), {}, "cpu", "ctranslate2")

    def report(name: object, outputs: list[str]) -> None:
        scores = dress.score(sources, outputs, references)
        meaning = sum(zero_if_too_long(judge, sources, outputs)) / len(sources)
        copies = sum(map(str.__eq__, sources, outputs))
        figures = f"{scores['sari']:.2f} | {scores['bleu']:.1f} | {meaning:.3f} | {copies}"
        print(f"| {name} | {figures} |", flush=True)

    for folder in [*map(Path, sys.argv[1:])] or [PACKAGED_MODEL]:
        model = open_fast(folder)
        report(f"{folder.name} with controls", model.rewrite(sources, model.description.controls))
    if not sys.argv[1:]:
        report("controls unset", model.rewrite(sources, Values()))
        simplifier = dress.load(device="cpu")
        report("with the plain words", simplifier.simplify(sources, guard=False))
        report("with the check", simplifier.simplify(sources))


if __name__ == "__main__":
    main()
