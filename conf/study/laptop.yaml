# @package _global_
# Real data, subsampled for two cores. The training articles of the validation sets supply the added rows.
defaults:
  - /encoder: minilm
  - /training: fast
  - /articles: squad
  - /suites: squad
  - _self_

may_be_partial: [squad/train, quoref/validation, disfl_qa/test]
roles:
  ordinary: squad/train
  ordinary_tuning: squad/validation
  distractor: addsent/validation
  unanswerable: squad_v2/validation
  unanswerable_tuning: squad_v2/validation
  hard: adversarial_qa/validation
  hard_tuning: adversarial_qa/validation
  yes_no: boolq/train
mixture:
  size: 4000
hardened_size: 39000
hardened_tuning_size: 1000
tuning:
  parts:
    - {source: squad_v2/validation, kind: span, size: 600}
    - {source: squad_v2/validation, kind: none, size: 300}
suites:
  sets:
    original: {size: 1500}
    squad_v2: {size: 500}
    adversarial_qa: {size: 600}
    quoref: {size: 100}
    disfl_qa: {size: 200}
    boolq: {size: 400}
    new_wiki: {size: 300}
    reddit: {size: 600}
    amazon: {size: 600}
  generated: {size: 100}
explain: {size: 30, failures: 5}
