# @package _global_
# Bown's study at full size, for one GPU. His mixtures have no size, so each takes every row that it may.
defaults:
  - /encoder: electra_small
  - /training: full
  - /articles: squad
  - /suites: squad
  - _self_

roles:
  ordinary: squad/train
  ordinary_tuning: squad/validation
  distractor: addsent/validation
  unanswerable: squad_v2/train
  unanswerable_tuning: squad_v2/validation
  hard: adversarial_qa/train
  hard_tuning: adversarial_qa/validation
  yes_no: boolq/train
hardened_size: 195000
hardened_tuning_size: 3000
tuning:
  parts:
    - {source: squad_v2/validation, kind: span, size: 800}
    - {source: squad_v2/validation, kind: none, size: 400}
suites:
  sets:
    nyt: {source: squadshifts_nyt/test, family: Other domains, description: Questions on New York Times articles.}
  generated: {size: 1000}
explain: {size: 500, failures: 30}
