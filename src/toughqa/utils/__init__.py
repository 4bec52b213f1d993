"""Small helpers that know nothing about question answering."""
