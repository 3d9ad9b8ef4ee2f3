"""The `align` stage: two folders of documents become sentence pairs."""

from dress.provenance.job import Job


def run(job: Job) -> None:
    raise NotImplementedError("alignment is not written yet")
