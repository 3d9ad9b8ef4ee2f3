# One stage that calls Snakemake, so that there is one graph. See docs/reruns.md.
stages:
  dress:
    cmd:
      - mkdir -p results/licensed
      - python -m dress publish restore
      - snakemake ${targets} dvc --configfile params.yaml
      - rm -rf results/unversioned # spare links to artifacts that DVC is about to record
    # Only the config knows which of your files are read, so Snakemake decides what is outdated.
    always_changed: true
    deps: [Snakefile, rules]
    params:
      - params.yaml:
      - config/config.yaml:
      - ${configfile}:
    # Without `persist`, DVC would delete these before each run.
    outs:
      - results/store:
          persist: true
      - results/licensed:
          persist: true
          cache: false # delete this line only if all who can read the remote hold the licence
    metrics:
      - results/dvc/scores.json
    plots:
      - results/dvc/perplexity: {x: epoch, y: valid_perplexity}
      - results/dvc/reward: {x: epoch, y: valid_reward}
