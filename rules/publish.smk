# From the store to the readable paths. One run at a time may publish in a folder.


rule publish:
    """Copy a file from the store to its readable path."""
    input:
        publishing_needs,
    output:
        "results/{path}",
    log:
        "results/logs/publish/{path}.log",
    wildcard_constraints:
        path=readable_paths(folders=False),
    localrule: True
    conda:
        "../envs/dress.yaml"
    params:
        artifact=lambda wildcards: origin(wildcards).artifact,
        source=lambda wildcards: origin(wildcards).path,
    message:
        "publish {output}"
    shell:
        dress("publish --log {log:q} copy {params.artifact:q} {params.source:q} {output:q}")


use rule publish as publish_model with:
    output:
        directory("results/{path}"),
    wildcard_constraints:
        path=readable_paths(folders=True),
    localrule: True


rule dvc:
    """Write the scores and curves that dvc.yaml names."""
    input:
        summaries_need(PLAN),
    log:
        "results/logs/dvc.log",
    localrule: True
    conda:
        "../envs/dress.yaml"
    params:
        plan=str(PLAN_FILE),
    message:
        "write results/dvc"
    shell:
        dress("publish --log {log:q} dvc {params.plan:q}")


rule publish_turn:
    """Hold the copies back while a run with other settings is going in this folder."""
    output:
        temp(touch(TURN)),
    log:
        "results/logs/turn.log",
    localrule: True
    conda:
        "../envs/dress.yaml"
    threads: 0
    params:
        plan=str(PLAN_FILE),
    message:
        "wait for the other run"
    shell:
        dress("publish --log {log:q} turn {params.plan:q}")
