rule pretrain:
    """Train the policy by maximum likelihood: EncDecA, an LSTM, or a pretrained model."""
    input:
        data=made_by("prepare", "anonymize", "select", "vocab"),
        start=made_by("embeddings", "fetch"),
        yours=asked_for_by("policy"),
    output:
        artifact("pretrain"),
    log:
        log_file("pretrain"),
    benchmark:
        timing_file("pretrain")
    conda:
        "../envs/dress.yaml"
    threads: model_threads
    resources:
        **costs(megabytes=6000, minutes=720),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule sae:
    """Train the sequence auto-encoder."""
    input:
        data=made_by("prepare", "anonymize", "vocab"),
    output:
        artifact("sae"),
    log:
        log_file("sae"),
    benchmark:
        timing_file("sae")
    conda:
        "../envs/dress.yaml"
    threads: model_threads
    resources:
        **costs(megabytes=6000, minutes=720),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule lm:
    """Train the language model."""
    input:
        data=made_by("prepare", "anonymize", "vocab"),
    output:
        artifact("lm"),
    log:
        log_file("lm"),
    benchmark:
        timing_file("lm")
    conda:
        "../envs/dress.yaml"
    threads: model_threads
    resources:
        **costs(megabytes=4000, minutes=240),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule lexical:
    """Train the lexical model on EncDecA's attention."""
    input:
        data=made_by("anonymize", "select", "vocab"),
        policy=made_by("pretrain"),
    output:
        artifact("lexical"),
    log:
        log_file("lexical"),
    benchmark:
        timing_file("lexical")
    conda:
        "../envs/dress.yaml"
    threads: model_threads
    resources:
        **costs(megabytes=6000, minutes=480),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule judge:
    """Tune an entailment model to judge whether an output keeps its source's meaning."""
    input:
        examples=made_by("download"),
        base=made_by("fetch"),
    output:
        artifact("judge"),
    log:
        log_file("judge"),
    benchmark:
        timing_file("judge")
    conda:
        "../envs/dress.yaml"
    threads: model_threads
    resources:
        **costs(megabytes=4000, minutes=240),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE
