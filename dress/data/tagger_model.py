"""The `tagger_model` stage: fetches a pretrained model, so that later stages need no network."""

from dress.provenance.job import Job


def run(job: Job) -> None:
    raise NotImplementedError("fetching a tagger's model is not written yet")
