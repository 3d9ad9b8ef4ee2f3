# Snakemake reads this on every run, on a laptop and on a cluster, and lets it override --profile.
__use_yte__: true
__definitions__:
  - import importlib.util, os, sys
  - |
    def chooses_its_own_cores():
        flags = ("--profile", "--executor", "-e", "--jobs", "-j")
        return "SNAKEMAKE_PROFILE" in os.environ or any(w.startswith(flags) for w in sys.argv)
  - |
    def check_scenario_files():
        """Snakemake reads them before the Snakefile does, and names no line when it cannot."""
        from pathlib import Path
        from dress.config.load import read_yaml
        from dress.errors import UserError
        is_scenario = False
        for word in sys.argv:
            if word.startswith("-"):
                is_scenario = word in ("--configfile", "--configfiles")
            elif is_scenario:
                try:
                    read_yaml(Path(word))
                except UserError as error:
                    print(f"error: {error}", file=sys.stderr)
                    sys.exit(2)
        # That was the installed copy. The Snakefile must be free to import the one beside it.
        for name in [name for name in sys.modules if name.partition(".")[0] == "dress"]:
            del sys.modules[name]
  - importlib.util.find_spec("dress") and check_scenario_files()

rerun-triggers: [mtime] # an artifact's path holds its key, which covers settings, code and inputs
ignore-incomplete: true # outputs appear whole or not at all, so one that exists is finished
nolock: true # each job takes its own lock, which does not outlive a killed run
scheduler: greedy
quiet: [reason, host] # a job's message gives its reason in plainer words

# On a cluster, the login node's cores would cap every job's threads.
?if not chooses_its_own_cores():
  cores: all
