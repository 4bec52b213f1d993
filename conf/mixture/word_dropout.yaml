description: With questions that have lost a word or two.
parts:
  - {source: "${roles.ordinary}"}
  - {source: "${roles.ordinary}", augment: word_dropout}
