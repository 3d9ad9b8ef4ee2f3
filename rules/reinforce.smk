rule reinforce:
    """Train DRESS from EncDecA and the rewards."""
    input:
        needs("reinforce"),
    output:
        artifact("reinforce"),
    log:
        log_file("reinforce"),
    benchmark:
        timing_file("reinforce")
    conda:
        "../envs/dress.yaml"
    threads: model_threads("model")
    resources:
        mem_mb=growing(6000),
        runtime=growing(1440),
    shell:
        STAGE
