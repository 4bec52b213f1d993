"""The implementations of the encoder's forward and backward pass: tokenized windows in, logits out."""
