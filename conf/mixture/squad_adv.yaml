description: Ordinary questions, and passages with a distracting sentence.
parts:
  - {source: "${roles.ordinary}", weight: 3}
  - {source: "${roles.distractor}"}
