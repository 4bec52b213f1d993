# @package _global_
defaults:
  - eda_low
  - _self_

eda_rate: 0.1
mixture:
  description: As eda_low, with ten times as many words changed.
