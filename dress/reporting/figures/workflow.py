"""The stages of the current plan, laid out in layers from the data down to the report."""

from itertools import pairwise
from statistics import fmean
from typing import Any

import networkx as nx
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from dress.provenance.job import Job
from dress.reporting.figures import style
from dress.reporting.figures.style import Point, arrow, box, canvas

_BOX = (1.15, 0.27)
_STEP = 0.55  # between layers, in inches
_SCORING = ("bundle", "controls", "decode", "outputs", "score", "edits")
_GROUPS = {
    "training": (style.BLUE, ("pretrain", "sae", "lm", "lexical", "reinforce", "judge")),
    "decoding and scoring": (style.GREEN, _SCORING),
    "reporting": (style.ORANGE, ("metrics", "table", "figure", "report")),
}


def draw(job: Job, footer: str) -> Figure:
    graph = nx.DiGraph(job.settings["edges"])
    while not nx.is_directed_acyclic_graph(graph):  # as when a reward reads a trained model
        graph.remove_edge(*max(nx.find_cycle(graph), key=lambda edge: edge[0] == "bundle"))
    graph = nx.transitive_reduction(graph)
    layers, routes = _layers(graph)
    top = _STEP * len(layers) + 0.35
    figure, axes = canvas(top + 0.3)
    places = _place(layers, routes, top)
    for route in routes:
        stops = [places[stop] for stop in route]
        points = [(x, y + dy * _BOX[1]) for x, y in stops for dy in (0.5, -0.5)]
        # Arrows into one box end a little apart.
        (before, _), (x, y) = points[-3:-1]
        arrow(axes, *points[1:-2], (x + 0.12 * (before - x), y))
    for stage in graph:
        colour = next((hue for hue, stages in _GROUPS.values() if stage in stages), style.GREY)
        count = job.settings["jobs"][stage]
        box(axes, places[stage], _BOX, colour, stage if count == 1 else f"{stage} ×{count}")
    used = {name: hue for name, (hue, stages) in _GROUPS.items() if set(stages) & set(graph)}
    key = [Patch(color=hue, label=name) for name, hue in {"data": style.GREY, **used}.items()]
    axes.legend(handles=key, loc="lower center", bbox_to_anchor=(0.5, 0.3 / (top + 0.3)), ncols=4)
    note = f"{footer} × counts a stage's jobs. An arrow that a longer path implies is left out."
    axes.text(0.07, 0.07, style.shown(note, 140, 2), size=6.5)
    return figure


def _layers(graph: Any) -> tuple[list[list[str]], list[list[str]]]:
    """An arrow's route has an unseen stop in each layer that it passes, to keep clear of boxes."""
    # Each stage sits just above its first reader.
    layers = [sorted(layer) for layer in nx.topological_generations(graph.reverse())][::-1]
    depth = {stage: at for at, layer in enumerate(layers) for stage in layer}
    routes = []
    for parent, stage in sorted(graph.edges):
        routes.append([parent, stage])
        for layer in layers[depth[parent] + 1 : depth[stage]]:
            layer.append(f"{parent}>{stage}@{len(routes[-1])}")
            routes[-1].insert(-1, layer[-1])
    return layers, routes


def _place(layers: list[list[str]], routes: list[list[str]], top: float) -> dict[str, Point]:
    """Each name goes near those that it is joined to, so that few arrows cross."""
    links = nx.Graph([pair for route in routes for pair in pairwise(route)])
    across: dict[str, float] = {}
    for layer in layers * 4:
        wanted = {x: fmean([across[y] for y in links[x] if y in across] or [0]) for x in layer}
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
