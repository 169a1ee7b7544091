"""Work for the engine, away from the event loop. Private.

`worker.py` takes jobs from the store's queue, and gives each to the handler for its kind. A new
kind of job needs an entry in `store/jobs/kinds.py` and a handler, listed in `background.py`.
"""
