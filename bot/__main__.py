"""`python -m bot`, in a checkout: install what is needed, then run the bot.

With a token it serves Discord, and without one it opens the demo. Arguments go to `freecell-bot`.
"""

import sys
from pathlib import Path

from bot import launcher

if __name__ == "__main__":
    if Path(sys.prefix).resolve() != launcher.VENV.resolve() and (launcher.ROOT / "pyproject.toml").exists():
        launcher.launch("demo,postgres", "-m", "bot", *sys.argv[1:])

    from bot import cli

    sys.exit(cli.main(sys.argv[1:] or cli.default_command()))
