"""Span-extraction checkpoints. It needs only torch, transformers, accelerate and numpy."""
