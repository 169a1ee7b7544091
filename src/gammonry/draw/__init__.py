"""A position as a picture or as plain text, for pages, exports and decks. Private."""
