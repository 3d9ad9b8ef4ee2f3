# What a run does before its first job, or in place of one.

import atexit
from contextlib import ExitStack, chdir

from dress.pipeline.copies import running, take_turn

TURN = str(PLAN_FILE.with_name(f"turn-{os.getpid()}"))
HAS_TURN = True


def start_run():
    due = due_outputs()
    for folder, recipe in PLAN.recipes.items():
        if recipe.stage in TRAININGS and f"{folder}/manifest.json" in due:
            print(f"will run {recipe.stage} for {REASONS.describe(folder)}", file=sys.stderr)
    or_stop(discard_made_from, PLAN, due & forced())
    mark_started(PLAN, all_outputs())
    if HAS_TURN:
        withdraw_outdated(PLAN)


def end_run(folder, lease):
    """With nothing to be done, Snakemake calls no handler, but other copies may be out of date."""
    with chdir(folder), lease:
        if had_nothing_to_do():
            start_run()


if IS_MAIN_PROCESS:
    lease = ExitStack()
    lease.enter_context(running(PLAN))
    atexit.register(end_run, Path.cwd(), lease)
    HAS_TURN = take_turn(PLAN)
