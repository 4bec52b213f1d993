# @package _global_
# It learns to abstain, and loses more on ordinary questions than hardened does.
defaults:
  - hardened
  - _self_

mixture:
  description: The kinds of row that hardened has, mixed into one phase with no teacher.
  parts:
    - {source: "${roles.ordinary}", weight: 35, repeat: true}
    - {source: "${roles.hard}", weight: 5, repeat: true}
    # The rows that `toughqa harden` trains on.
    - {source: "${roles.ordinary}", weight: 35, repeat: true, augment: hardening}
    - {source: "${roles.ordinary}", weight: 4, repeat: true, augment: distractor_high}
    # Without a teacher, it takes more of these to keep a model from distrusting every short sentence.
    - {source: "${roles.ordinary}", weight: 5, repeat: true, augment: added_fact}
    - {source: "${roles.unanswerable}", weight: 3, repeat: true, kind: none}
    - {source: "${roles.ordinary}", weight: 1, repeat: true, augment: negation}
    # A false value from elsewhere in the passage is the hard kind, and would otherwise be rare.
    - source: ${roles.ordinary}
      weight: 5
      repeat: true
      augment: statements
      tags: {false_value: [passage_entity, passage_phrase]}
    - {source: "${roles.ordinary}", weight: 4, repeat: true, augment: statements}
    - {source: "${roles.yes_no}", weight: 3, repeat: true}
