# Whole windows, with the encoder's own dropout, in batches that keep a GPU busy.
epochs: 3
batch_size: 128
learning_rate: 2.0e-4
warmup_share: 0.1
weight_decay: 0.01
dropout: null
freeze_word_embeddings: false
cropped_share: 0.0
window: 384
overlap: 128
optimiser: adamw
schedule: linear
layer_decay: 1.0
trained: everything
save_seconds: 120
