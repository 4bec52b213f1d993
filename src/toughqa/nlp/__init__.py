"""Rule-based processing of English, in three layers: generation, analysis and lexicon."""
