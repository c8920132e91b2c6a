"""`python -m tests`: install what the tests need, then run them. Arguments go to pytest."""

import sys

from bot.launcher import launch

launch("dev", "-m", "pytest", *sys.argv[1:])
