# @package _global_
# Trained on three domains and tested on three others, for one GPU.
defaults:
  - /encoder: distilbert
  - /training: full
  - /suites: robustqa
  - _self_

params:
  mixtures: [in_domain, in_domain_eda]
  reference: in_domain
articles: {test: []}
training:
  learning_rate: 8.0e-5
tuning:
  parts:
    - {source: duorc/train}
    - {source: race/train}
    - {source: relation_extraction/train}
explain: {size: 100, failures: 3}
