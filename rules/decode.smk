rule bundle:
    """Gather a system into one folder, and choose its offset for unknown words."""
    input:
        needs("bundle"),
    output:
        artifact("bundle"),
    log:
        log_file("bundle"),
    benchmark:
        timing_file("bundle")
    conda:
        "../envs/dress.yaml"
    threads: model_threads("bundle", "model")
    resources:
        **costs("bundle", megabytes=4000, minutes=30),
    params:
        title=title("bundle"),
    message:
        MESSAGE
    shell:
        STAGE


rule controls:
    """Search for the best control values on a sample of the validation data."""
    input:
        needs("controls"),
    output:
        artifact("controls"),
    log:
        log_file("controls"),
    benchmark:
        timing_file("controls")
    conda:
        "../envs/dress.yaml"
    threads: model_threads("controls", "model")
    resources:
        **costs("controls", megabytes=4000, minutes=120),
    params:
        title=title("controls"),
    message:
        MESSAGE
    shell:
        STAGE


rule decode:
    """Simplify a held-out split."""
    input:
        needs("decode"),
    output:
        artifact("decode"),
    log:
        log_file("decode"),
    benchmark:
        timing_file("decode")
    conda:
        "../envs/dress.yaml"
    threads: model_threads("decode", "model")
    resources:
        **costs("decode", megabytes=4000, minutes=30),
    params:
        title=title("decode"),
    message:
        MESSAGE
    shell:
        STAGE
