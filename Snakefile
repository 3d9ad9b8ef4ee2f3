# DRESS, from raw data to tables. `dress/` plans the artifacts; rules say what each reads and costs.

from snakemake.utils import min_version

min_version("9.27")

# What a job prints in place of a list of its files, under the heading that scripts look for.
MESSAGE = "\nrule {rule}:\n    {params.title}"


include: "rules/engine.smk"
include: "rules/common.smk"
include: "rules/start.smk"
include: "rules/slurm.smk"
include: "rules/data.smk"
include: "rules/pretrain.smk"
include: "rules/reinforce.smk"
include: "rules/phrases.smk"
include: "rules/decode.smk"
include: "rules/evaluate.smk"
include: "rules/report.smk"
include: "rules/publish.smk"


rule all:
    default_target: True
    input:
        PLAN.by_default,
    message:
        "all results are in place"


or_stop(require_named_edges, PLAN, named_edges())


onstart:
    start_run()
