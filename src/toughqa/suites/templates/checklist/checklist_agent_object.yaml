description: Who did it and to whom, with the passage and the question each in the active or the passive.
words:
  # The past tense of each is also its participle, and none is symmetric, as "met" is.
  verbed: [praised, followed, hired, blamed, thanked, warned, interviewed, rescued, invited, trained, defeated]
templates:
  - name: active
    passage: "{name1} {verbed} {name2}."
    questions: &who_did_it
      - {question: "Who {verbed} someone?", answer: "{name1}", tags: {role: agent}}
      - {question: "Who was {verbed}?", answer: "{name2}", tags: {role: object}}
  - name: passive
    passage: "{name2} was {verbed} by {name1}."
    questions: *who_did_it
  - name: cleft
    passage: ["It was {name1} who {verbed} {name2}.", "It was {name2} whom {name1} {verbed}."]
    questions: *who_did_it
  - name: chain
    passage:
      - "{name1} {verbed} {name2}, and {name2} {verbed} {name3}."
      - "{name3} was {verbed} by {name2}, and {name2} was {verbed} by {name1}."
      - "{name2} {verbed} {name3} and was {verbed} by {name1}."
    questions:
      - {question: "Who {verbed} {name2}?", answer: "{name1}", tags: {role: agent}}
      - {question: "Who was {verbed} by {name2}?", answer: "{name3}", tags: {role: object}}
