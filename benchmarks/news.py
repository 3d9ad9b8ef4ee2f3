"""Prints 100 news sentences, to label a model's rewrites of (docs/packaged.md).

python -m benchmarks.news test 2 > news.txt
"""

import os
import random
from argparse import ArgumentParser
from pathlib import Path

from dress.text.reading import read_lines
from dress.text.sentences import sentence_spans

_ARTICLES = "corpora/onestopenglish/Texts-SeparatedByReadingLevel/Adv-Txt"
_SPLITS = ("valid", "test")  # they take the articles in turn


def sentences(split: str, draw: int) -> list[str]:
    articles = sorted(Path(os.environ["DRESS_DATA"], _ARTICLES).glob("*.txt"))
    lines = [line for path in articles[_SPLITS.index(split) :: 2] for line in read_lines(path)]
    found = [line[start:end] for line in lines for start, end in sentence_spans(line)]
    left, draws = [one for one in found if 10 <= len(one.split()) <= 60], random.Random(1)
    for _ in range(draw):
        chosen = draws.sample(left, 100)
        left = [one for one in left if one not in chosen]
    return chosen


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=_SPLITS)
    parser.add_argument("draw", type=int, choices=range(1, 10), help="each has other sentences")
    print(*sentences(**vars(parser.parse_args())), sep="\n")
