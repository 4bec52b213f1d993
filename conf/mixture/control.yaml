# @package _global_
defaults:
  - hardened
  - _self_

mixture:
  description: Ordinary questions alone, with hardened's recipe and size.
  parts:
    - {source: "${roles.ordinary}", weight: 400, repeat: true}
    - {source: "${roles.ordinary}", weight: 120, repeat: true, continuation: true}
