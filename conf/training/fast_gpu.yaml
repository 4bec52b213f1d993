# For a GPU, where cropping the passages would take longer than reading them whole.
epochs: 1
batch_size: 64
learning_rate: 3.0e-4
warmup_share: 0.1
weight_decay: 0.01
dropout: 0.0
freeze_word_embeddings: true
cropped_share: 0.0
window: 384
overlap: 128
optimiser: adamw
schedule: linear
layer_decay: 1.0
trained: everything
save_seconds: 120
