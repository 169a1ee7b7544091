"""A person's matches, imported or played here, as they go in and come out."""
