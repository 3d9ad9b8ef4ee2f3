"""Word alignment: eflomal in both directions, joined by grow-diag-final-and."""

from collections.abc import Set
from itertools import product

from dress.provenance.job import Job
from dress.systems.phrase_based.casing import lowered_pairs
from dress.text.writing import write_lines

Link = tuple[int, int]  # a source word's place, and a target word's


def align(job: Job) -> None:
    from eflomal import Aligner

    pairs = list(lowered_pairs(job.inputs["train"]))
    # The aligner takes the sides for two languages, so each word is also shown beside itself.
    alike = [((word,), (word,)) for word in sorted({word for each, _ in pairs for word in each})]
    sources, targets = ([" ".join(pair[side]) for pair in pairs + alike] for side in (0, 1))
    forward, backward = job.work / "forward.txt", job.work / "backward.txt"
    Aligner(n_samplers=1).align(
        sources, targets, links_filename_fwd=str(forward), links_filename_rev=str(backward)
    )
    both = (map(parse_links, path.read_text().splitlines()) for path in (forward, backward))
    joined = [symmetrize(*links) for links in zip(*both, strict=True)][: len(pairs)]
    lines = (" ".join(f"{i}-{j}" for i, j in sorted(links)) for links in joined)
    write_lines(job.out / "links.txt", lines)


def parse_links(line: str) -> set[Link]:
    return {(int(i), int(j)) for i, j in (link.split("-") for link in line.split())}


def symmetrize(forward: Set[Link], backward: Set[Link]) -> set[Link]:
    """Their intersection, then neighbours that link a free word, then links of two free words."""
    links, others = set(forward & backward), sorted(forward ^ backward)
    sources, targets = {i for i, _ in links}, {j for _, j in links}

    def add(i: int, j: int) -> None:
        links.add((i, j))
        sources.add(i)
        targets.add(j)

    size = None
    while size != len(links):
        size = len(links)
        for i, j in others:
            around = product((i - 1, i, i + 1), (j - 1, j, j + 1))
            if (i not in sources or j not in targets) and not links.isdisjoint(around):
                add(i, j)
    for i, j in others:
        if i not in sources and j not in targets:
            add(i, j)
    return links
