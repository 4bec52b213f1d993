"""Text generation from analyzed text: statements, paraphrases, negations and entity substitutes."""
