"""A person's matches, imported or played here, as they go in and come out."""

from gammonry.store.library.importing import Added, Outcome, add
from gammonry.store.library.listed import Entry, Listing, listing
from gammonry.store.library.transcripts import delete, find, transcript

__all__ = ["Added", "Entry", "Listing", "Outcome", "add", "delete", "find", "listing", "transcript"]
