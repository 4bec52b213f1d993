"""Suites that run only when they are named, since they cost more or suit only some systems."""
