"""Input formats: each reader yields records, and `conversion` converts the records to examples."""
