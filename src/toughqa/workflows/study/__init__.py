"""What a study keeps on disk, and how it is put together."""
