"""The stages of the current plan, laid out in layers from the data down to the report."""

from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from dress.provenance.job import Job
from dress.reporting.figures import style
from dress.reporting.figures.diagram import Point, arrow, box, canvas

_BOX = (1.15, 0.27)
_STEP = 0.55  # between layers, in inches
_GROUPS = {
    "training": (style.BLUE, ("pretrain", "sae", "lm", "lexical", "reinforce")),
    "decoding and scoring": (
        style.GREEN,
        ("bundle", "controls", "decode", "outputs", "score", "edits"),
    ),
    "reporting": (style.ORANGE, ("metrics", "table", "figure", "report")),
}

Graph = dict[str, list[str]]  # the stages that each one reads


def draw(job: Job, footer: str) -> Figure:
    graph = without_shortcuts(job.settings["stages"]["reads"])
    layers, routes = _layers(graph)
    top = _STEP * len(layers) + 0.35
    figure, axes = canvas(top + 0.3)
    places = _place(layers, routes, top)
    for route in routes:
        points = [
            (x, y + side * _BOX[1] / 2)
            for x, y in (places[stop] for stop in route)
            for side in (1, -1)
        ]
        # Arrows into one box end a little apart.
        (before, _), (x, y) = points[-3:-1]
        arrow(axes, *points[1:-2], (x + 0.12 * (before - x), y))
    for stage in graph:
        colour = next((hue for hue, stages in _GROUPS.values() if stage in stages), style.GREY)
        count = job.settings["stages"]["jobs"][stage]
        box(axes, places[stage], _BOX, colour, stage if count == 1 else f"{stage} ×{count}")
    used = {name: hue for name, (hue, stages) in _GROUPS.items() if set(stages) & set(graph)}
    key = [Patch(color=hue, label=name) for name, hue in {"data": style.GREY, **used}.items()]
    axes.legend(handles=key, loc="lower center", bbox_to_anchor=(0.5, 0.3 / (top + 0.3)), ncols=4)
    note = f"{footer} × counts a stage's jobs. An arrow that a longer path implies is left out."
    axes.text(0.07, 0.07, style.shown(note, 140, 2), size=6.5)
    return figure


def without_shortcuts(graph: Graph) -> Graph:
    """The transitive reduction, with each stage after all that it reads."""
    ancestors: dict[str, set[str]] = {}
    reduced = {}
    for stage in TopologicalSorter(dict(sorted(graph.items()))).static_order():
        further = {name for parent in graph[stage] for name in ancestors[parent]}
        ancestors[stage] = further | set(graph[stage])
        reduced[stage] = [parent for parent in graph[stage] if parent not in further]
    return reduced


def _layers(graph: Graph) -> tuple[list[list[str]], list[list[str]]]:
    """An arrow's route has an unseen stop in each layer that it passes, to keep clear of boxes."""
    # Each stage sits just above its first reader.
    height: dict[str, int] = {}
    for stage in reversed(graph):
        height[stage] = max((height[each] + 1 for each in graph if stage in graph[each]), default=0)
    depth = {stage: max(height.values()) - height[stage] for stage in graph}
    routes = []
    for stage, parents in graph.items():
        for parent in parents:
            stops = {f"{parent}>{stage}@{at}": at for at in range(depth[parent] + 1, depth[stage])}
            depth |= stops
            routes.append([parent, *stops, stage])
    layers = range(max(depth.values()) + 1)
    return [[name for name in depth if depth[name] == layer] for layer in layers], routes


def _place(layers: list[list[str]], routes: list[list[str]], top: float) -> dict[str, Point]:
    """Each name goes near those that it is joined to, so that few arrows cross."""
    links = [pair for route in routes for pair in pairwise(route)]
    across: dict[str, float] = {}
    for layer in layers * 4:
        wanted = {}
        for name in layer:
            joined = [other for pair in links if name in pair for other in pair if other != name]
            wanted[name] = fmean([across[other] for other in joined if other in across] or [0])
        step = min(1.6, (style.WIDTH - 0.3) / len(layer))
        for rank, name in enumerate(sorted(layer, key=wanted.__getitem__)):
            across[name] = step * (rank - (len(layer) - 1) / 2)
    # An arrow that passes outside all boxes can run straight down.
    for outer in (min, max):
        outside = {outer(layer, key=across.__getitem__) for layer in layers}
        for stops in (route[1:-1] for route in routes if outside.issuperset(route[1:-1])):
            across |= dict.fromkeys(stops, outer((across[stop] for stop in stops), default=0))
    return {
        name: (style.WIDTH / 2 + across[name], top - _STEP * depth)
        for depth, layer in enumerate(layers)
        for name in layer
    }
