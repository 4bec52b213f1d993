# @package _global_
# RobustQA for two cores: a model that knows SQuAD is fine-tuned on the three small training splits.
defaults:
  - /encoder: distilbert_squad
  - /training: fast
  - /suites: robustqa
  - _self_

params:
  mixtures: [untouched, fine_tuned, eda_low, eda_high]
  reference: untouched
articles: {test: []}
training:
  epochs: 2
  learning_rate: 6.0e-5
  layer_decay: 0.85
  cropped_share: 0.0
tuning: {parts: []}  # too few rows to spare any; benchmarks/robustqa_folds.py scores a recipe
explain: {size: 5, failures: 1}
