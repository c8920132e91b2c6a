"""Python processes that start at once, as forks of one that has already imported `warm.py`.

A fork ends without the interpreter's tidying up. So a test of how a program starts or ends needs a real one.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

# A fork has the solver loaded, for which a worker's process would take a second.
JOBS_IN_A_THREAD = """
from bot.service.capacity.worker import Worker
Worker._hand_over = lambda self, job, args, kwargs: job(*args, **kwargs)
"""
_context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_context.set_forkserver_preload(["tests.support.warm"])


class Fork:
    """Like a `Popen` of `python -c statements arguments`, with all its output added to a file."""

    def __init__(self, statements, *arguments, folder, environment, output):
        output.touch()
        given = statements, arguments, folder, environment, output
        self._process = _context.Process(target=_run, args=given, daemon=True)
        self._process.start()
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("a fork", timeout)
        return self.poll()


def printed(statements, *arguments, **settings):
    """By a fork that must succeed, with these settings added to its environment."""
    with tempfile.TemporaryDirectory() as folder:
        output, environment = Path(folder, "output"), os.environ | settings
        status = Fork(
            statements, *arguments, folder=Path.cwd(), environment=environment, output=output
        ).wait()
        assert status == 0, output.read_text()
        return output.read_text()


def _run(statements, arguments, folder, environment, output):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with output.open("ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    sys.argv = ["-c", *arguments]
    exec(statements, {"__name__": "__main__"})
