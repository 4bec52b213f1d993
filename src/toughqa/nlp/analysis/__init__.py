"""Text analysis: sentence splitting, tagging, entity recognition and question parsing."""
