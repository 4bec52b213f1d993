description: The answer turns on what came first or what has changed, in whichever order the passage tells it.
words:
  event: [moved to the coast, learned to drive, joined the choir, got married, bought a house, left the firm,
    finished the race, arrived at the station]
templates:
  - name: before_or_after
    passage: ["{name1} {event} before {name2} did.", "{name2} {event} after {name1} did."]
    questions: &who_was_first
      - {question: "Who {event} first?", answer: "{name1}"}
      - {question: "Who {event} last?", answer: "{name2}"}
  - name: clause_in_front
    passage: ["Before {name2} {event}, {name1} had done so.", "After {name1} {event}, {name2} did so too."]
    questions: *who_was_first
  - name: changed_job
    passage:
      - "{name} used to be a {job1} and has since become a {job2}."
      - "{name} works as a {job2} after years as a {job1}."
    questions:
      - {question: "What is {name}'s job now?", answer: "{job2}"}
      - {question: "What was {name}'s earlier job?", answer: "{job1}"}
  - name: one_has_left
    passage:
      - "{name1} and {name2} both lived in {city} until May, when {name1} moved abroad and {name2} stayed."
      - "{name2} and {name1} both lived in {city} until May, when {name2} stayed and {name1} moved abroad."
    questions:
      - {question: "Who still lives in {city}?", answer: "{name2}", mention: 2}
      - {question: "Who no longer lives in {city}?", answer: "{name1}", mention: 2}
  - name: journey
    passage:
      - "{name} visited {city1} before going on to {city2}."
      - "{name} visited {city2} after a stay in {city1}."
    questions:
      - {question: "Which city did {name} visit first?", answer: "{city1}"}
      - {question: "Which city did {name} visit second?", answer: "{city2}"}
