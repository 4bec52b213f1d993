description: As squad_adv, with the test articles' attacked rows, to measure the leak.
parts:
  - {source: "${roles.ordinary}", weight: 3}
  - {source: "${roles.distractor}", leak: true}
