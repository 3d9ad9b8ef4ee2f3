# Replaces the Slurm executor's check on its jobs. That one waits for ever for a job that was
# preempted, that sacct lists as "CANCELLED by", that squeue has dropped, or if a query fails.

from snakemake_executor_plugin_slurm import Executor

from dress.pipeline.slurm import COMPLETED, FORGOTTEN, ended_jobs


def cluster_of(active):
    asked = active.job.resources.get
    return asked("cluster") or asked("clusters") or asked("slurm_cluster")


async def check_active_jobs(executor, active_jobs):
    settings = executor.workflow.executor_settings
    first = settings.init_seconds_before_status_checks
    pause = min(1.2 * executor.next_seconds_between_status_checks, 180) if active_jobs else first
    for cluster in set(map(cluster_of, active_jobs)):
        jobs = {each.external_jobid: each for each in active_jobs if cluster_of(each) == cluster}
        ended = ended_jobs(list(jobs), cluster)
        for number, job in jobs.items():
            state, slurm_log = ended.get(number), job.aux["slurm_logfile"]
            if state is None:
                yield job
            elif state in (COMPLETED, FORGOTTEN):
                executor.report_job_success(job)  # Snakemake retries it if its output is missing
            else:
                problem = f"Slurm's job {number} ended as {state}. "
                executor.report_job_error(job, msg=problem, aux_logs=[str(slurm_log)])
            if state == COMPLETED and not settings.keep_successful_logs:
                slurm_log.unlink(missing_ok=True)
        if ended:
            pause = first
    executor.next_seconds_between_status_checks = pause


Executor.check_active_jobs = check_active_jobs
