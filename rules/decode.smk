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
    threads: model_threads("model")
    resources:
        mem_mb=growing(4000),
        runtime=growing(30),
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
    threads: model_threads("model")
    resources:
        mem_mb=growing(4000),
        runtime=growing(30),
    shell:
        STAGE
