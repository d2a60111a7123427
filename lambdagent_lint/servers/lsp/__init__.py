"""The language server. `server` speaks the protocol, and `session` decides what is linted and when."""
