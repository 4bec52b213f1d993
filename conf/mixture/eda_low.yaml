# @package _global_
eda_rate: 0.01
mixture:
  description: As fine_tuned, with EDA's copies in place of its second epoch.
  parts:
    - {source: duorc/train, size: 127, repeat: true}
    - {source: race/train, size: 127, repeat: true}
    - {source: relation_extraction/train, size: 381, repeat: true}
    - {source: duorc/train, size: 127, repeat: true, augment: eda, rate: "${eda_rate}"}
    - {source: race/train, size: 127, repeat: true, augment: eda, rate: "${eda_rate}"}
    - {source: relation_extraction/train, size: 381, repeat: true, augment: eda, rate: "${eda_rate}"}
training:
  epochs: 1
