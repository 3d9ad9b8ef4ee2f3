rule download:
    """Fetch one entry of the catalog."""
    input:
        needs("download"),
    output:
        artifact("download"),
    log:
        log_file("download"),
    benchmark:
        timing_file("download")
    localrule: True
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs("download", megabytes=1000, minutes=240),
    params:
        title=title("download"),
    message:
        MESSAGE
    shell:
        STAGE


rule fetch:
    """Fetch a pretrained model."""
    input:
        needs("fetch"),
    output:
        artifact("fetch"),
    log:
        log_file("fetch"),
    localrule: True
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs("fetch", megabytes=2000, minutes=60),
    params:
        title=title("fetch"),
    message:
        MESSAGE
    shell:
        STAGE


rule generate:
    """Write a corpus with the project's grammar."""
    input:
        needs("generate"),
    output:
        artifact("generate"),
    log:
        log_file("generate"),
    localrule: True
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs("generate", megabytes=1000, minutes=10),
    params:
        title=title("generate"),
    message:
        MESSAGE
    shell:
        STAGE


rule align:
    """Pair the sentences of paired documents."""
    input:
        needs("align"),
    output:
        artifact("align"),
    log:
        log_file("align"),
    benchmark:
        timing_file("align")
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs("align", megabytes=4000, minutes=120),
    params:
        title=title("align"),
    message:
        MESSAGE
    shell:
        STAGE


rule prepare:
    """Read, tokenise, clean and split a corpus."""
    input:
        needs("prepare"),
    output:
        artifact("prepare"),
    log:
        log_file("prepare"),
    benchmark:
        timing_file("prepare")
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs("prepare", megabytes=4000, minutes=30),
    params:
        title=title("prepare"),
    message:
        MESSAGE
    shell:
        STAGE


rule anonymize:
    """Replace names and numbers with placeholders."""
    input:
        needs("anonymize"),
    output:
        artifact("anonymize"),
    log:
        log_file("anonymize"),
    benchmark:
        timing_file("anonymize")
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs("anonymize", megabytes=8000, minutes=240),
    params:
        title=title("anonymize"),
    message:
        MESSAGE
    shell:
        STAGE


rule vocab:
    """Count the words of each side."""
    input:
        needs("vocab"),
    output:
        artifact("vocab"),
    log:
        log_file("vocab"),
    localrule: True
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs("vocab", megabytes=1000, minutes=10),
    params:
        title=title("vocab"),
    message:
        MESSAGE
    shell:
        STAGE


rule select:
    """Choose the training pairs, and measure their control values."""
    input:
        needs("select"),
    output:
        artifact("select"),
    log:
        log_file("select"),
    benchmark:
        timing_file("select")
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs("select", megabytes=4000, minutes=30),
    params:
        title=title("select"),
    message:
        MESSAGE
    shell:
        STAGE


rule embeddings:
    """Pick the vocabularies' rows out of GloVe."""
    input:
        needs("embeddings"),
    output:
        artifact("embeddings"),
    log:
        log_file("embeddings"),
    benchmark:
        timing_file("embeddings")
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs("embeddings", megabytes=2000, minutes=30),
    params:
        title=title("embeddings"),
    message:
        MESSAGE
    shell:
        STAGE
