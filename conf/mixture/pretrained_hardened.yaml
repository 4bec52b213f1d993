# @package _global_
# For an encoder that already answers questions: it has no first phase, and is its own teacher.
mixture:
  description: The checkpoint, continued on generated distractors, hard questions, statements and BoolQ.
  size: ${hardened_size}
  parts:
    - {source: "${roles.ordinary}", weight: 4, repeat: true, continuation: true}
    - {source: "${roles.ordinary}", weight: 42, repeat: true, continuation: true, augment: hardening}
    - {source: "${roles.ordinary}", weight: 3, repeat: true, continuation: true, augment: distractor_high}
    - {source: "${roles.hard}", weight: 15, repeat: true, continuation: true}
    - {source: "${roles.unanswerable}", weight: 2, repeat: true, continuation: true, kind: none}
    - {source: "${roles.ordinary}", weight: 2, repeat: true, continuation: true, augment: negation}
    - source: ${roles.ordinary}
      weight: 5
      repeat: true
      continuation: true
      augment: statements
      tags: {false_value: [passage_entity, passage_phrase]}
    - {source: "${roles.ordinary}", weight: 5, repeat: true, continuation: true, augment: statements}
    # As many of each, since most of BoolQ's answers are yes.
    - {source: "${roles.yes_no}", weight: 11, repeat: true, continuation: true, kind: "yes"}
    - {source: "${roles.yes_no}", weight: 11, repeat: true, continuation: true, kind: "no"}
# Few unanswerable rows, so that the threshold keeps an unsure model answering.
tuning:
  size: ${hardened_tuning_size}
  parts:
    - {source: "${roles.ordinary_tuning}", weight: 55, repeat: true}
    - {source: "${roles.hard_tuning}", weight: 28, repeat: true}
    - {source: "${roles.unanswerable_tuning}", weight: 9, repeat: true, kind: none}
    - {source: "${roles.ordinary_tuning}", weight: 8, repeat: true, augment: statements}
