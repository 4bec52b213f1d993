defaults:
  - _self_
  - study: ???  # from params.yaml
  - mixture: squad
  - search: recipe
  - override hydra/job_logging: none

seed: 0
mixture:
  seed: ${seed}

continuation:  # the recipe of a mixture's second phase, if it has one
  epochs: ${training.epochs}
  batch_size: ${training.batch_size}
  learning_rate: 2.0e-4
  warmup_share: 0.1
  weight_decay: 0.0
  dropout: ${training.dropout}
  freeze_word_embeddings: true
  cropped_share: ${training.cropped_share}
  trained: upper_half
  save_seconds: ${training.save_seconds}

params:  # what `toughqa use` puts back in params.yaml after a study that has its own
  mixtures: [baseline, squad, squad_adv, squad_v2, advqa, control, hardened]
  reference: squad

reference: ${param:reference}
demonstration: false  # whether to say that the scores mean nothing
may_be_partial: []  # sources of which a mirror may hold only a part

hydra:
  output_subdir: null
  run:
    dir: artifacts/experiments/${start_time:}
  sweep:  # in full, since a cluster's workers start elsewhere
    dir: ${hydra.runtime.cwd}/artifacts/experiments/${start_time:}
