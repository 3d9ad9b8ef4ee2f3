rule train:
    """One step of PBMT-R, SBMT-SARI or Hybrid, such as aligning words or tuning weights."""
    input:
        data=made_by("prepare", "download"),
        steps=made_by("train"),
    output:
        artifact("train"),
    log:
        log_file("train"),
    benchmark:
        timing_file("train")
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
