"""Searches, with a model in the loop, for label-preserving edits that break its answers."""
