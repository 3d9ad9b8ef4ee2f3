rule metrics:
    """Gather all scores."""
    input:
        scores=made_by("score"),
    output:
        artifact("metrics"),
    log:
        log_file("metrics"),
    localrule: True
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs(megabytes=1000, minutes=10),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule table:
    """Write a table as LaTeX, Markdown and CSV."""
    input:
        numbers=made_by("score", "edits"),
        examples=made_by("decode", "outputs"),
        sizes=made_by("prepare", "vocab"),
    output:
        artifact("table"),
    log:
        log_file("table"),
    localrule: True
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs(megabytes=2000, minutes=10),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule figure:
    """Draw figures as PDF and PNG."""
    input:
        numbers=made_by("score", "edits"),
        curves=made_by("pretrain", "sae", "lm", "lexical", "reinforce"),
        attention=made_by("decode"),
        rated=made_by("decode", "outputs"),
    output:
        artifact("figure"),
    log:
        log_file("figure"),
    localrule: True
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs(megabytes=2000, minutes=10),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule report:
    """Write the HTML report."""
    input:
        results=made_by("metrics", "table", "figure"),
        sentences=made_by("prepare", "decode", "outputs", "score"),
    output:
        artifact("report"),
    log:
        log_file("report"),
    localrule: True
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs(megabytes=2000, minutes=10),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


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
        dress("publish copy {params.artifact:q} {params.source:q} {output:q} 2> {log:q}")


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
        dress("publish dvc {params.plan:q} 2> {log:q}")
