# The paper's tables from the outputs that its authors and others released. Nothing is trained.
#   snakemake --configfile config/released.yaml
scenario: released
datasets: [newsela, wikismall, wikilarge]
systems: []
released: true
