rule pretrain:
    """Train EncDecA by maximum likelihood."""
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
    threads: model_threads("model")
    resources:
        mem_mb=growing(6000),
        runtime=growing(720),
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
    threads: model_threads("sae")
    resources:
        mem_mb=growing(6000),
        runtime=growing(720),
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
    threads: model_threads("lm")
    resources:
        mem_mb=growing(4000),
        runtime=growing(240),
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
    threads: model_threads("lexical")
    resources:
        mem_mb=growing(6000),
        runtime=growing(480),
    shell:
        STAGE
