"""Tests that try many cases of one kind try a tenth of them, unless pytest is given `--full`."""

import math

import pytest

full = False  # set by conftest.py before any test is collected


def sample_size(whole):
    return whole if full else math.ceil(whole / 10)


def first_then_full(first, *others):
    """Parameters of a slow test, of which the plain command tries only the first."""
    return [first, *(pytest.param(other, marks=pytest.mark.full) for other in others)]
