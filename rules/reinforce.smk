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
    threads: model_threads("reinforce", "model")
    resources:
        **costs("reinforce", megabytes=6000, minutes=1440),
    params:
        title=title("reinforce"),
    message:
        MESSAGE
    shell:
        STAGE
