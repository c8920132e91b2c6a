"""`python -m tests`: install what the tests need, then run them. Arguments go to pytest."""

import os
import sys

from bot.launcher import launch

# Without bytecode, each of the many processes that the tests start would compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
launch("dev", "-m", "pytest", *sys.argv[1:])
