"""Suites that a language model writes."""
