description: Two or three people are compared, and the question often turns the comparison round.
words:
  comparison:
    - {plain: tall, more: taller, most: tallest, less: shorter, least: shortest}
    - {plain: short, more: shorter, most: shortest, less: taller, least: tallest}
    - {plain: old, more: older, most: oldest, less: younger, least: youngest}
    - {plain: young, more: younger, most: youngest, less: older, least: oldest}
    - {plain: fast, more: faster, most: fastest, less: slower, least: slowest}
    - {plain: slow, more: slower, most: slowest, less: faster, least: fastest}
    - {plain: rich, more: richer, most: richest, less: poorer, least: poorest}
    - {plain: strong, more: stronger, most: strongest, less: weaker, least: weakest}
    - {plain: loud, more: louder, most: loudest, less: quieter, least: quietest}
    - {plain: heavy, more: heavier, most: heaviest, less: lighter, least: lightest}
  trait: [careful, patient, curious, generous, ambitious, talkative, stubborn, cheerful, punctual]
templates:
  - name: opposite
    passage: "{name1} is {more} than {name2}."
    questions:
      - {question: "Who is {more}?", answer: "{name1}"}
      - {question: "Who is {less}?", answer: "{name2}"}
  - name: more_or_less
    passage: ["{name1} is more {trait} than {name2}.", "{name2} is less {trait} than {name1}."]
    questions:
      - {question: "Who is more {trait}?", answer: "{name1}"}
      - {question: "Who is less {trait}?", answer: "{name2}"}
  - name: not_as
    passage: "{name1} is not as {plain} as {name2}."
    questions:
      - {question: "Who is {more}?", answer: "{name2}"}
      - {question: "Who is {less}?", answer: "{name1}"}
  - name: chain
    passage:
      - "{name1} is {more} than {name2}, and {name2} is {more} than {name3}."
      - "{name2} is {more} than {name3}, but {name1} is {more} than {name2}."
      - "{name3} is {less} than {name2}, and {name2} is {less} than {name1}."
    questions:
      - {question: "Who is the {most} of the three?", answer: "{name1}"}
      - {question: "Who is the {least} of the three?", answer: "{name3}"}
