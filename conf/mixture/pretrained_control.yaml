# @package _global_
defaults:
  - pretrained_hardened
  - _self_

mixture:
  description: The checkpoint, continued on ordinary questions alone, with the same recipe and size.
  parts:
    - {source: "${roles.ordinary}", repeat: true, continuation: true}
