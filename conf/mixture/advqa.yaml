description: Ordinary questions, distractors, and questions written to fool a model.
parts:
  - {source: "${roles.ordinary}", weight: 2}
  - {source: "${roles.distractor}"}
  - {source: "${roles.hard}"}
