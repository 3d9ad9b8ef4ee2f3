"""The logistic model that scores a pair, fitted to Wiki-Manual (Jiang et al., 2020).

`python benchmarks/alignment.py --weights` prints these numbers.
"""

WORDING_ONLY = {
    "characters": 5.998,
    "stems": 2.414,
    "coverage": 2.09,
    "shared weight": 0.953,
    "word pairs": 2.4,
    "complex rival": -5.763,
    "simple rival": -1.117,
    "diagonal": 1.733,
    "split": 0.628,
    "links before": 1.323,
    "links after": 0.883,
    "both first": 3.915,
    "complex length": -0.916,
    "simple length": -1.019,
    "constant": -1.016,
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
