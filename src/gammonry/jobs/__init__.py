"""Work for the engine, away from the event loop. Private."""
