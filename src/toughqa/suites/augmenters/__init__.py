"""Data augmentation: generate training rows from existing ones."""
