"""Runs the `gammonry` command as a user does."""

import subprocess
import sys

GAMMONRY = [sys.executable, "-m", "gammonry"]


def gammonry(*arguments, stdin=b""):
    """The finished process, with its output as text."""
    done = subprocess.run([*GAMMONRY, *arguments], input=stdin, capture_output=True, timeout=300)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done
