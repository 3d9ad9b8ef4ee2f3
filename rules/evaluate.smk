rule outputs:
    """Take in a baseline's or another system's output."""
    input:
        split=made_by("prepare"),
        released=made_by("download"),
    output:
        artifact("outputs"),
    log:
        log_file("outputs"),
    priority: 1  # a file of the wrong length should stop the run before any training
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


rule score:
    """SARI, BLEU, FKGL and any further metrics of one output."""
    input:
        rewrites=made_by("decode", "outputs"),
        split=made_by("prepare"),
        models=made_by("download", "fetch"),
        yours=asked_for_by("metric", "judge"),
    output:
        artifact("score"),
    log:
        log_file("score"),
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


rule edits:
    """TER and edit operations of one output."""
    input:
        rewrites=made_by("decode", "outputs"),
        split=made_by("prepare"),
    output:
        artifact("edits"),
    log:
        log_file("edits"),
    localrule: True
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs(megabytes=1000, minutes=30),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE
