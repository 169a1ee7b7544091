"""The one queue of work for the engine, which all processes share."""
