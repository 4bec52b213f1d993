description: The question uses a synonym or an antonym of the passage's word.
words:
  # No entry is close in meaning to another, or its opposite, so a question fits only one person.
  quality:
    - {quality: wealthy, synonym: rich}
    - {quality: clever, synonym: intelligent}
    - {quality: courageous, synonym: brave}
    - {quality: truthful, synonym: honest}
    - {quality: slender, synonym: slim}
    - {quality: exhausted, synonym: tired}
    - {quality: furious, synonym: angry}
    - {quality: modest, synonym: humble}
    - {quality: talkative, synonym: chatty}
    - {quality: tidy, synonym: neat}
  deed:
    - {did: purchased, did_too: bought}
    - {did: mended, did_too: repaired}
    - {did: concealed, did_too: hid}
    - {did: examined, did_too: inspected}
    - {did: lifted, did_too: raised}
    - {did: misplaced, did_too: lost}
  opposites:
    - {trait: polite, antonym: impolite}
    - {trait: generous, antonym: selfish}
    - {trait: optimistic, antonym: pessimistic}
    - {trait: careful, antonym: reckless}
    - {trait: hardworking, antonym: idle}
    - {trait: humble, antonym: arrogant}
    - {trait: nervous, antonym: relaxed}
    - {trait: cheerful, antonym: gloomy}
    - {trait: timid, antonym: daring}
templates:
  - name: adjective_synonym
    tags: {relation: synonym}
    passage: "{name1} is {quality1}. {name2} is {quality2}."
    questions:
      - {question: "Who is {synonym1}?", answer: "{name1}"}
      - {question: "Who is {synonym2}?", answer: "{name2}"}
  - name: verb_synonym
    tags: {relation: synonym}
    passage: "{name1} {did1} a {thing}, and {name2} {did2} another one."
    questions:
      - {question: "Who {did_too1} a {thing}?", answer: "{name1}"}
      - {question: "Who {did_too2} a {thing}?", answer: "{name2}"}
  - name: compared_antonym
    tags: {relation: antonym}
    passage: ["{name1} is more {trait} than {name2}.", "{name2} is less {trait} than {name1}."]
    questions:
      - {question: "Who is more {antonym}?", answer: "{name2}"}
      - {question: "Who is less {antonym}?", answer: "{name1}"}
  - name: stated_opposite
    tags: {relation: antonym}
    passage:
      - "{name1} is {trait}, but {name2} is just the opposite."
      - "{name2} is just the opposite of {name1}, who is {trait}."
    questions:
      - {question: "Who is {antonym}?", answer: "{name2}"}
