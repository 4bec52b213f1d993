# For a CPU.
epochs: 1
batch_size: 16
learning_rate: 2.0e-4
warmup_share: 0.1
weight_decay: 0.01
dropout: 0.0
freeze_word_embeddings: true
cropped_share: 0.85
window: 384
overlap: 128
optimiser: adamw
schedule: linear
layer_decay: 1.0
trained: everything
save_seconds: 120
