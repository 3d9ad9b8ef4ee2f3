rule bundle:
    """Gather a system into one folder, and choose its offset for unknown words."""
    input:
        weights=made_by("pretrain", "reinforce", "lexical", "train", "fetch"),
        data=made_by("anonymize", "vocab"),
        # A system with controls has two bundles: one to search with, then one with the result.
        chosen=made_by("controls"),
        yours=asked_for_by("policy", "system", "tagger"),
    output:
        artifact("bundle"),
    log:
        log_file("bundle"),
    benchmark:
        timing_file("bundle")
    conda:
        "../envs/dress.yaml"
    threads: model_threads
    resources:
        **costs(megabytes=4000, minutes=30),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule controls:
    """For a model with controls, such as length: search for their best values on validation data."""
    input:
        model=made_by("bundle", "fetch"),
        split=made_by("prepare", "anonymize"),
        yours=asked_for_by("policy", "judge"),
    output:
        artifact("controls"),
    log:
        log_file("controls"),
    benchmark:
        timing_file("controls")
    conda:
        "../envs/dress.yaml"
    threads: model_threads
    resources:
        **costs(megabytes=4000, minutes=120),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE


rule decode:
    """Simplify a held-out split."""
    input:
        model=made_by("bundle", "fetch"),
        split=made_by("prepare", "anonymize"),
        yours=asked_for_by("policy", "judge"),
    output:
        artifact("decode"),
    log:
        log_file("decode"),
    benchmark:
        timing_file("decode")
    conda:
        "../envs/dress.yaml"
    threads: model_threads
    resources:
        **costs(megabytes=4000, minutes=30),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE
