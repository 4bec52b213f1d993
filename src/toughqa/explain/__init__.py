"""Model interpretation methods, one module per method."""
