description: Ordinary and unanswerable questions, so it learns to abstain.
parts:
  - {source: "${roles.ordinary}", weight: 3}
  - {source: "${roles.unanswerable}", kind: none}
