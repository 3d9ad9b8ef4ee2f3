"""Plans metrics.json, the tables, the figures and the report."""

from dress.pipeline.experiment import Experiment
from dress.pipeline.plan_listings import gather
from dress.pipeline.planner import Planner


def plan_reports(planner: Planner, experiments: list[Experiment]) -> None:
    listings, scores = gather(experiments, "score")
    metrics = planner.add("metrics", "all", {"test_sets": listings}, scores, quotes_inputs=False)
    planner.publish("results/metrics.json", metrics.file("metrics.json"))
    settings = {"table": "table1", "scenario": planner.settings.scenario, "notes": planner.notes}
    settings |= {"test_sets": listings, "published": {}}
    table = planner.add("table", "table1", settings, scores, quotes_inputs=False)
    for suffix in ("tex", "md", "csv"):
        planner.publish(f"results/tables/table1.{suffix}", table.file(f"table1.{suffix}"))
