# @package _global_
# hardened's second phase on a checkpoint that already answers well. It is slower, so the suites are smaller.
defaults:
  - laptop
  - override /encoder: tinyroberta_squad2
  - _self_

params:
  mixtures: [pretrained_control, pretrained_hardened]
  reference: pretrained_control
hardened_size: 7000
hardened_tuning_size: 600
continuation:
  learning_rate: 7.0e-5
suites:
  sets:
    original: {size: 1000}
    squad_v2: {size: 400}
    addsent: {size: 300}
    addsent_worst: {size: 300}
    addsent_first_worst: {size: 300}
    addonesent: {size: 50}
    addonesent_worst: {size: 50}
    quoref: {size: 50}
    disfl_qa: {size: 100}
    boolq_contrast: {size: 100}
    new_wiki: {size: 100}
    reddit: {size: 500}
    amazon: {size: 500}
  generated:
    names:
      - negation
      - true_false_reworded
      - checklist_agent_object
      - checklist_comparatives
      - checklist_coreference
      - checklist_fairness
      - checklist_intensifiers
      - checklist_negation
      - checklist_synonyms
      - checklist_taxonomy
      - checklist_time_order
explain: {size: 5, failures: 1}
