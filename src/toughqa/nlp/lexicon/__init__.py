"""Context-independent word lists and regular expressions."""
