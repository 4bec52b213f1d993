# @package _global_
# The whole pipeline in minutes, on the project's own corpus.
defaults:
  - /encoder: minilm
  - /training: fast
  - /articles: sample
  - _self_

demonstration: true
roles:
  ordinary: sample/ordinary
  ordinary_tuning: sample/ordinary
  distractor: sample/distractor
  unanswerable: sample/unanswerable
  unanswerable_tuning: sample/unanswerable
  hard: sample/hard
  hard_tuning: sample/hard
  yes_no: sample/hard  # the corpus has no yes-or-no questions
mixture:
  size: 448
hardened_size: 800
hardened_tuning_size: 150
tuning:
  parts:
    - {source: sample/ordinary}
    - {source: sample/unanswerable}
training:
  epochs: 2
suites:
  sets:
    original: {source: sample/ordinary, description: "The sample corpus's questions, unchanged."}
  curated: data/challenges/sample
  generated: {size: 25}
explain: {size: 5, failures: 3}
