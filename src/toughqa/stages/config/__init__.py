"""Hydra's configuration, converted to typed values."""
