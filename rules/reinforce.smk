rule reinforce:
    """Train DRESS from EncDecA and the rewards."""
    input:
        data=made_by("prepare", "anonymize", "select", "vocab"),
        policy=made_by("pretrain"),
        models=made_by("sae", "lm", "fetch"),
        yours=asked_for_by("policy", "reward", "judge"),
    output:
        artifact("reinforce"),
    log:
        log_file("reinforce"),
    benchmark:
        timing_file("reinforce")
    conda:
        "../envs/dress.yaml"
    threads: model_threads
    resources:
        **costs(megabytes=6000, minutes=1440),
    params:
        title=title,
    message:
        MESSAGE
    shell:
        STAGE
