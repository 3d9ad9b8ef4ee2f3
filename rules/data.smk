rule download:
    """Fetch one entry of the catalog."""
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
        **costs(megabytes=1000, minutes=240),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule fetch:
    """Fetch a pretrained model."""
    output:
        artifact("fetch"),
    log:
        log_file("fetch"),
    localrule: True
    conda:
        "../envs/dress.yaml"
    threads: 1
    resources:
        **costs(megabytes=2000, minutes=60),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule generate:
    """Write a corpus with the project's grammar."""
    output:
        artifact("generate"),
    log:
        log_file("generate"),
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


rule align:
    """Pair the sentences of paired documents."""
    input:
        documents=made_by("download"),
        model=made_by("fetch"),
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
        **costs(megabytes=4000, minutes=120),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule prepare:
    """Read, tokenise, clean and split a corpus."""
    input:
        corpus=made_by("download", "generate", "align"),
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
        **costs(megabytes=4000, minutes=30),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule anonymize:
    """Replace names and numbers with placeholders."""
    input:
        text=made_by("prepare"),
        tagger_model=made_by("fetch"),
        yours=asked_for_by("tagger"),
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
        **costs(megabytes=8000, minutes=240),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule vocab:
    """Count the words of each side."""
    input:
        text=made_by("prepare", "anonymize"),
    output:
        artifact("vocab"),
    log:
        log_file("vocab"),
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


rule select:
    """Choose the training pairs and measure their control values, if a scenario asks for either."""
    input:
        text=made_by("prepare", "anonymize"),
        judges=made_by("fetch"),
        yours=asked_for_by("judge"),
    output:
        artifact("select"),
    log:
        log_file("select"),
    benchmark:
        timing_file("select")
    conda:
        "../envs/dress.yaml"
    threads: judging_threads
    resources:
        **costs(megabytes=4000, minutes=30),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule embeddings:
    """Pick the vocabularies' rows out of GloVe."""
    input:
        glove=made_by("download"),
        words=made_by("vocab"),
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
        **costs(megabytes=2000, minutes=30),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE
