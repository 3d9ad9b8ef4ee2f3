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
        mem_mb=growing(1000),
        runtime=growing(240),
    shell:
        STAGE


rule tagger_model:
    """Fetch a neural tagger's model."""
    input:
        needs("tagger_model"),
    output:
        artifact("tagger_model"),
    log:
        log_file("tagger_model"),
    localrule: True
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        mem_mb=growing(2000),
        runtime=growing(60),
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
        mem_mb=growing(1000),
        runtime=growing(10),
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
        mem_mb=growing(4000),
        runtime=growing(120),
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
        mem_mb=growing(4000),
        runtime=growing(30),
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
        mem_mb=growing(8000),
        runtime=growing(240),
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
        mem_mb=growing(1000),
        runtime=growing(10),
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
        mem_mb=growing(2000),
        runtime=growing(30),
    shell:
        STAGE
