"""The paper's comparison systems, PBMT-R, SBMT-SARI and Hybrid, over one phrase-based core."""
