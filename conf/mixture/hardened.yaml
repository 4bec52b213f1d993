# @package _global_
# Against distractors, hard questions, negation and false statements, with no text of Adversarial SQuAD.
mixture:
  description: Ordinary and hard questions, with generated distractors, unanswerable questions and statements.
  size: ${hardened_size}
  parts:
    - {source: "${roles.ordinary}", weight: 400, repeat: true}
    - {source: "${roles.ordinary}", weight: 16, repeat: true, continuation: true}
    # The rows that `toughqa harden` trains on, with the first phase's model as their teacher.
    - {source: "${roles.ordinary}", weight: 63, repeat: true, continuation: true, augment: hardening}
    - {source: "${roles.ordinary}", weight: 4, repeat: true, continuation: true, augment: distractor_high}
    - {source: "${roles.hard}", weight: 8, repeat: true, continuation: true}
    - {source: "${roles.unanswerable}", weight: 3, repeat: true, continuation: true, kind: none}
    - {source: "${roles.ordinary}", weight: 2, repeat: true, continuation: true, augment: negation}
    # A false value from elsewhere in the passage is the hard kind, and would otherwise be rare.
    - source: ${roles.ordinary}
      weight: 9
      repeat: true
      continuation: true
      augment: statements
      tags: {false_value: [passage_entity, passage_phrase]}
    - {source: "${roles.ordinary}", weight: 7, repeat: true, continuation: true, augment: statements}
    - {source: "${roles.yes_no}", weight: 8, repeat: true, continuation: true}
training:
  learning_rate: 3.0e-4
  layer_decay: 0.8
# Mostly answerable rows, some of them hard, so that the threshold keeps an unsure model answering.
tuning:
  size: ${hardened_tuning_size}
  parts:
    - {source: "${roles.ordinary_tuning}", weight: 55, repeat: true}
    - {source: "${roles.hard_tuning}", weight: 25, repeat: true}
    - {source: "${roles.unanswerable_tuning}", weight: 8, repeat: true, kind: none}
    - {source: "${roles.ordinary_tuning}", weight: 4, repeat: true, augment: negation}
    - {source: "${roles.ordinary_tuning}", weight: 8, repeat: true, augment: statements}
