# What each reward does: DRESS with all three, and with each switched off in turn, under 3 seeds.
# Give it after another scenario to use that one's data and schedule (docs/reruns.md).
scenario: ablation
systems: [EncDecA, DRESS]
seeds: [1, 2, 3]
decode: {eta: 0.1, mix: linear} # in place of any sweep of the other scenario's
vary: in_turn
reward: {simplicity: [1.0, 0.0], relevance: [0.25, 0.0], fluency: [0.5, 0.0]}
