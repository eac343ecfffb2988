from random import Random

import pytest

from copilot_eval.stats import bootstrap, paired_difference, percentile


@pytest.mark.parametrize(
    ("share", "expected"), [(0, 1), (0.07, 7), (0.5, 50), (0.99, 99), (1, 100)]
)
def test_percentiles_are_by_nearest_rank(share, expected):
    assert percentile(range(100, 0, -1), share) == expected


def test_a_coins_interval_is_the_binomials():
    # Of 100 fair tosses, 40 and 60 heads are the 2.5% and 97.5% points.
    assert bootstrap([0, 1] * 50) == pytest.approx((0.5, 0.4, 0.6), abs=0.011)


def test_equal_values_have_no_spread():
    assert bootstrap([0.75] * 9) == (0.75, 0.75, 0.75)


def test_an_interval_depends_on_the_seed_and_not_on_the_order():
    values = [Random(number).random() for number in range(30)]
    assert bootstrap(values, 1) == bootstrap(values[::-1], 1) != bootstrap(values, 2)


def test_pairing_finds_a_small_gain_among_large_differences_between_sessions():
    before = [number / 50 for number in range(50)]
    estimate, helped, harmed = paired_difference(before, [value + 0.01 for value in before])
    assert estimate == pytest.approx((0.01, 0.01, 0.01))
    assert (helped, harmed, estimate.spans_zero) == (50, 0, False)


def test_gains_that_cancel_span_zero():
    estimate, helped, harmed = paired_difference([0, 1, 1] * 10, [1, 0, 1] * 10)
    assert (estimate.mean, helped, harmed, estimate.spans_zero) == (0, 10, 10, True)


def test_intervals_hold_the_true_mean_about_as_often_as_they_claim():
    random = Random(0)
    samples = [[random.gauss(0, 1) for _ in range(40)] for _ in range(100)]
    assert 88 <= sum(bootstrap(sample).spans_zero for sample in samples) < 100
