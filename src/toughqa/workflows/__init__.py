"""Whole jobs, which the commands, the stages and the Python API call."""
