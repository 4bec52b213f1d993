description: RobustQA's training set.
parts:
  - {source: squad/train, size: 50000}
  - {source: newsqa/train, size: 50000}
  - {source: natural_questions/train, size: 50000}
