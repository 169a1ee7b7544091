"""Connections, migrations, backups and repair."""
