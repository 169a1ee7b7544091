"""One reader for each kind of match file, and the writers."""
