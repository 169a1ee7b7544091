"""What each forked server would otherwise load for itself. See launching.py."""

import gc

import psycopg  # noqa: F401
import pytest  # noqa: F401 (multiprocessing imports the main script into each process)

import gammonry.web.app
import gammonry.web.server

gammonry.Engine(0, 1).warm_up()
gc.collect()
gc.freeze()
