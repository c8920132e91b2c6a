"""Tests that try many cases of one kind try a tenth of them, unless pytest is given `--full`."""

import math

full = False  # set by conftest.py before any test is collected


def sample_size(whole):
    return whole if full else math.ceil(whole / 10)
