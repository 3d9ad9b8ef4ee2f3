"""The logistic model that scores a pair, fitted to Wiki-Manual (Jiang et al., 2020).

`python benchmarks/alignment.py --weights` prints these numbers.
"""

WORDING_ONLY = {
    "characters": 5.985,
    "stems": 2.444,
    "coverage": 2.063,
    "shared weight": 0.933,
    "word pairs": 2.41,
    "complex rival": -5.793,
    "simple rival": -1.119,
    "diagonal": 1.721,
    "split": 0.63,
    "links before": 1.324,
    "links after": 0.882,
    "both first": 3.89,
    "complex length": -0.907,
    "simple length": -1.015,
    "constant": -0.981,
}

# With --embeddings sentence-transformers/all-MiniLM-L6-v2.
WITH_EMBEDDINGS = {
    "characters": 3.76,
    "stems": 2.298,
    "coverage": 1.806,
    "meaning": 7.611,
    "shared weight": 0.745,
    "word pairs": 2.439,
    "complex rival": -7.508,
    "simple rival": -1.354,
    "diagonal": 1.05,
    "split": 0.618,
    "links before": 1.47,
    "links after": 1.123,
    "both first": 3.677,
    "complex length": -0.689,
    "simple length": -0.967,
    "constant": -4.193,
}
