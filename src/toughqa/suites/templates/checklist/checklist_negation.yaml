description: A "not" or "never" in the passage, the question or both decides between two answers.
words:
  habit:
    - {do: eat meat, does: eats meat}
    - {do: drink coffee, does: drinks coffee}
    - {do: play chess, does: plays chess}
    - {do: wear a hat, does: wears a hat}
    - {do: watch television, does: watches television}
    - {do: cycle to work, does: cycles to work}
templates:
  - name: is_not
    passage: ["{name1} is not a {job}, but {name2} is.", "{name2} is a {job}, but {name1} is not."]
    questions:
      - {question: "Who is a {job}?", answer: "{name2}"}
      - {question: "Who is not a {job}?", answer: "{name1}"}
  - name: never
    passage: ["{name1} never {does}. {name2} often does.", "{name2} often {does}. {name1} never does."]
    questions:
      - {question: "Who {does}?", answer: "{name2}"}
      - {question: "Who doesn't {do}?", answer: "{name1}"}
  - name: question_only
    passage: "{name1} was born in {city1}, and {name2} was born in {city2}."
    questions:
      - {question: "Who was not born in {city1}?", answer: "{name2}"}
      - {question: "Who was not born in {city2}?", answer: "{name1}"}
  - name: not_this_but_that
    passage: ["{name} bought a {thing1}, not a {thing2}.", "{name} did not buy a {thing2} but a {thing1}."]
    questions:
      - {question: "What did {name} buy?", answer: "{thing1}"}
      - {question: "What did {name} not buy?", answer: "{thing2}"}
