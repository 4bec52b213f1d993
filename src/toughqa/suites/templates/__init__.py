"""Suites that are written in YAML: templates with slots, and curated rows."""
