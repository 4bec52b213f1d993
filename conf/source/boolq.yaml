credit: BoolQ, by Clark et al. (2019) and their annotators, CC BY-SA 3.0
hub: google/boolq
splits:
  train: {rows: 9427}
  validation: {rows: 3270}
