description: RobustQA's training set, with a third of its rows changed by EDA.
parts:
  - {source: squad/train, size: 33000}
  - {source: squad/train, size: 17000, augment: eda, rate: 0.01}
  - {source: newsqa/train, size: 33000}
  - {source: newsqa/train, size: 17000, augment: eda, rate: 0.01}
  - {source: natural_questions/train, size: 33000}
  - {source: natural_questions/train, size: 17000, augment: eda, rate: 0.01}
