# All that is read from Snakemake's `workflow` object, which is no public interface.

import os
import sys
from pathlib import Path

# The code beside the Snakefile, if there is any, comes before an installed copy.
if Path(workflow.basedir, "dress").is_dir():
    sys.path.insert(0, workflow.basedir)

from snakemake.settings.types import DeploymentMethod

IS_MAIN_PROCESS = workflow.is_main_process
ON_NODE = workflow.remote_exec
IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method


def take_scenario():
    given = workflow.config_settings
    files = list(given.configfiles)
    # Else Snakemake would parse the scenario files on each node, and fail on a half-made edit.
    workflow.overwrite_configfiles.clear()
    # Snakemake tells its targets only after the rules are read, so the command's words stand in.
    return files, given.config, Path(workflow.basedir), sys.argv


def uses_cluster():
    return workflow.non_local_exec or workflow.remote_exec


def forced_names():
    """The rules and files that -R, -f or -F name."""
    given = workflow.dag_settings
    names = [*given.forcerun, *(given.targets if given.forcetargets else ())]
    names += [each.name for each in workflow.rules if given.forceall]
    return {os.path.normpath(name) for name in names}


def had_nothing_to_do():
    is_real = workflow.executor_plugin is not None and not workflow.dryrun
    return is_real and workflow.dag is not None and any(workflow.dag.jobs) and not len(workflow.dag)


def due_outputs():
    return {str(file) for job in workflow.dag.needrun_jobs() for file in job.output}


def all_outputs():
    return {str(file) for job in workflow.dag.jobs for file in job.output}


def named_edges():
    """By rule, the names that its input gives to `made_by` and `asked_for_by`."""
    return {
        each.name: {edge for item in each.input for edge in getattr(item, "edges", ())}
        for each in workflow.rules
    }
