import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from dress.evaluation.agreement import agreement, auc, pearson

ROWS = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 1), st.integers(0, 3)), max_size=20)


@given(ROWS)
def test_a_weight_is_as_many_copies_in_scipy(rows):
    scores, labels, weights = np.array([(0, 0, 1), (3, 1, 1), *rows]).T
    x, y = np.repeat(scores, weights), np.repeat(labels, weights)
    pairs = (y == 1).sum() * (y == 0).sum()
    assert pearson(weights[None], scores, labels) == pytest.approx(stats.pearsonr(x, y)[0])
    wins = stats.mannwhitneyu(x[y == 1], x[y == 0], method="asymptotic").statistic
    assert auc(weights[None], scores, labels) == pytest.approx(wins / pairs)


def test_the_interval_is_near_fishers_and_repeating_a_sources_rows_does_not_narrow_it():
    x, noise = np.random.default_rng(1).normal(size=(2, 200))
    rows = x, x + noise, np.arange(200).astype(str)
    once = agreement(pearson, *rows, 2000, 1)
    assert once.interval == pytest.approx(stats.pearsonr(*rows[:2]).confidence_interval(), abs=0.02)
    repeated = agreement(pearson, *(np.tile(each, 9) for each in rows), 2000, 1)
    assert repeated.interval == pytest.approx(once.interval)


@pytest.mark.parametrize("statistic", [pearson, auc])
def test_what_does_not_vary_has_no_value_and_such_resamples_are_left_out(statistic):
    assert agreement(statistic, [0.1, 0.2, 0.7], [1, 1, 1], list("abc"), 50, 1) is None
    found = agreement(statistic, [0.1, 0.7], [0, 1], list("ab"), 50, 1)
    assert [found.value, *found.interval] == pytest.approx([1, 1, 1])
