"""Readers: whatever answers questions. `reader` has the protocol, and `loading` opens a model by name."""
