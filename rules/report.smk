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
        ratings=made_by("download"),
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
        rated=made_by("decode", "outputs", "download"),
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
