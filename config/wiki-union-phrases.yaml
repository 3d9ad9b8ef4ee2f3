# The paper's three comparison systems alone, on the study's corpus (docs/study.md).
scenario: wiki-union-phrases
datasets: [wiki-union]
systems: [PBMT-R, Hybrid, SBMT-SARI]
