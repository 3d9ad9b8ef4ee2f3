rule pretrain:
    """Train EncDecA, or tune a pretrained policy, by maximum likelihood."""
    input:
        needs("pretrain"),
    output:
        artifact("pretrain"),
    log:
        log_file("pretrain"),
    benchmark:
        timing_file("pretrain")
    conda:
        "../envs/dress.yaml"
    threads: model_threads("pretrain", "model")
    resources:
        **costs("pretrain", megabytes=6000, minutes=720),
    params:
        title=title("pretrain"),
    message:
        MESSAGE
    shell:
        STAGE


rule sae:
    """Train the sequence auto-encoder."""
    input:
        needs("sae"),
    output:
        artifact("sae"),
    log:
        log_file("sae"),
    benchmark:
        timing_file("sae")
    conda:
        "../envs/dress.yaml"
    threads: model_threads("sae", "sae")
    resources:
        **costs("sae", megabytes=6000, minutes=720),
    params:
        title=title("sae"),
    message:
        MESSAGE
    shell:
        STAGE


rule lm:
    """Train the language model."""
    input:
        needs("lm"),
    output:
        artifact("lm"),
    log:
        log_file("lm"),
    benchmark:
        timing_file("lm")
    conda:
        "../envs/dress.yaml"
    threads: model_threads("lm", "lm")
    resources:
        **costs("lm", megabytes=4000, minutes=240),
    params:
        title=title("lm"),
    message:
        MESSAGE
    shell:
        STAGE


rule lexical:
    """Train the lexical model on EncDecA's attention."""
    input:
        needs("lexical"),
    output:
        artifact("lexical"),
    log:
        log_file("lexical"),
    benchmark:
        timing_file("lexical")
    conda:
        "../envs/dress.yaml"
    threads: model_threads("lexical", "lexical")
    resources:
        **costs("lexical", megabytes=6000, minutes=480),
    params:
        title=title("lexical"),
    message:
        MESSAGE
    shell:
        STAGE
