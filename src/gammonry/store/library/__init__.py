"""A person's matches, imported or played here, as they go in and come out."""

from gammonry.store.library.listed import Entry, Listing, listing
from gammonry.store.library.transcripts import Added, add, delete, find, transcript

__all__ = ["Added", "Entry", "Listing", "add", "delete", "find", "listing", "transcript"]
