# The study with the paper's whole schedule and vocabulary, for a GPU (docs/gpu.md).
# Its sweep says what the rewards add: each is off in turn, and a control has none at all.
scenario: wiki-union-full
datasets: [wiki-union]
seeds: [1, 2, 3]
vary: in_turn
reward: {simplicity: [1.0, 0.0], relevance: [0.25, 0.0], fluency: [0.5, 0.0]}
reinforce: {by_likelihood: [false, true]}
