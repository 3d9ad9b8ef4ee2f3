"""Prints 100 news sentences, to label a model's rewrites of (docs/packaged.md).

python -m benchmarks.news test > news.txt
"""

import os
import random
from argparse import ArgumentParser
from pathlib import Path

from dress.text.reading import read_lines
from dress.text.sentences import sentence_spans

_ARTICLES = "corpora/onestopenglish/Texts-SeparatedByReadingLevel/Adv-Txt"
_SPLITS = ("valid", "test")  # they take the articles in turn


def sentences(split: str) -> list[str]:
    articles = sorted(Path(os.environ["DRESS_DATA"], _ARTICLES).glob("*.txt"))
    lines = [line for path in articles[_SPLITS.index(split) :: 2] for line in read_lines(path)]
    found = [line[start:end] for line in lines for start, end in sentence_spans(line)]
    return random.Random(1).sample([one for one in found if 10 <= len(one.split()) <= 60], 100)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=_SPLITS)
    print(*sentences(parser.parse_args().split), sep="\n")
