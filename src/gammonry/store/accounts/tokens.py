"""Secrets for links and cookies. Only their hashes are stored."""

import hashlib
import secrets


def new_token() -> str:
    """Return 192 random bits, fit for a URL."""
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    """A fast hash is enough for a secret that cannot be guessed."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
