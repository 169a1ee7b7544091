"""The route that a proxy or a monitor asks."""
