# RelationExtraction's rows are short, so they cost little.
description: Fine-tuned on RobustQA's three small training splits.
parts:
  - {source: duorc/train, size: 127, repeat: true}
  - {source: race/train, size: 127, repeat: true}
  - {source: relation_extraction/train, size: 381, repeat: true}
