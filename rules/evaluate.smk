rule outputs:
    """Take in a baseline's or another system's output."""
    input:
        needs("outputs"),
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
        **costs("outputs", megabytes=1000, minutes=10),
    params:
        title=title("outputs"),
    message:
        MESSAGE
    shell:
        STAGE


rule score:
    """SARI, BLEU and FKGL of one output."""
    input:
        needs("score"),
    output:
        artifact("score"),
    log:
        log_file("score"),
    localrule: True
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs("score", megabytes=1000, minutes=10),
    params:
        title=title("score"),
    message:
        MESSAGE
    shell:
        STAGE


rule edits:
    """TER and edit operations of one output."""
    input:
        needs("edits"),
    output:
        artifact("edits"),
    log:
        log_file("edits"),
    localrule: True
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs("edits", megabytes=1000, minutes=30),
    params:
        title=title("edits"),
    message:
        MESSAGE
    shell:
        STAGE
