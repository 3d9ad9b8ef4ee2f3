# Snakemake reads this on every run, on a laptop and on a cluster, and lets it override --profile.
__use_yte__: true
__definitions__:
  - import os, sys
  - |
    def chooses_its_own_cores():
        flags = ("--profile", "--executor", "-e", "--jobs", "-j")
        return "SNAKEMAKE_PROFILE" in os.environ or any(w.startswith(flags) for w in sys.argv)

rerun-triggers: [mtime] # an artifact's path holds its key, which covers settings, code and inputs
ignore-incomplete: true # outputs appear whole or not at all, so one that exists is finished
nolock: true # each job takes its own lock, which does not outlive a killed run
scheduler: greedy
quiet: [reason, host] # a job's message gives its reason in plainer words

# On a cluster, the login node's cores would cap every job's threads.
?if not chooses_its_own_cores():
  cores: all
