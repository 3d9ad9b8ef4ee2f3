# Snakemake reads this on every run, on a laptop and on a cluster, and lets it override --profile.
__use_yte__: true
__definitions__:
  - import os, sys
  - from importlib import import_module, util
  - util.find_spec("dress") and import_module("dress.pipeline.command_line").check(sys.argv[1:])
  - flags = ("--profile", "--executor", "-e", "--jobs", "-j")

rerun-triggers: [mtime] # an artifact's path holds its key, which covers settings, code and inputs
ignore-incomplete: true # outputs appear whole or not at all, so one that exists is finished
nolock: true # each job takes its own lock, which does not outlive a killed run
scheduler: greedy
quiet: [reason, host] # a job's message gives its reason in plainer words

# On a cluster, the login node's cores would cap every job's threads.
?if "SNAKEMAKE_PROFILE" not in os.environ and not any(word.startswith(flags) for word in sys.argv):
  cores: all
