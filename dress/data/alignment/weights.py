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
    "characters": 3.758,
    "stems": 2.294,
    "coverage": 1.8,
    "meaning": 7.626,
    "shared weight": 0.751,
    "word pairs": 2.438,
    "complex rival": -7.524,
    "simple rival": -1.354,
    "diagonal": 1.048,
    "split": 0.621,
    "links before": 1.471,
    "links after": 1.123,
    "both first": 3.674,
    "complex length": -0.69,
    "simple length": -0.973,
    "constant": -4.186,
}
