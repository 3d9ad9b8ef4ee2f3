# The paper's three comparison systems beside its own. Give it after a scenario (docs/phrases.md).
systems: [EncDecA, DRESS, DRESS-LS, PBMT-R, Hybrid, SBMT-SARI]
