"""Fine-tunes a checkpoint. It needs only torch, transformers, accelerate and numpy."""
