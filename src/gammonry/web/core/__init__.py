"""What all subjects share: who is asking, rights, errors, sockets and templates."""
