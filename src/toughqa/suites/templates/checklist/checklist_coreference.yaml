description: The fact is told of "he", "her" or "the latter", and the answer is the person meant.
words:
  pair: [neighbours, friends, cousins, old classmates]
  pet: [rabbit, parrot, hamster, tortoise, dog, cat]
templates:
  - name: he_or_she
    passage:
      - "{woman} and {man} are {pair}. She is a {job1}, and he is a {job2}."
      - "{woman} and {man} are {pair}. He is a {job2}, and she is a {job1}."
      - "{man} and {woman} are {pair}. She is a {job1}, and he is a {job2}."
      - "{man} and {woman} are {pair}. He is a {job2}, and she is a {job1}."
    questions:
      - {question: "Who is a {job1}?", answer: "{woman}"}
      - {question: "Who is a {job2}?", answer: "{man}"}
  - name: his_or_her
    passage:
      - "{woman} and {man} each have a pet. Her pet is a {pet1}, and his is a {pet2}."
      - "{woman} and {man} each have a pet. His pet is a {pet2}, and hers is a {pet1}."
      - "{man} and {woman} each have a pet. Her pet is a {pet1}, and his is a {pet2}."
      - "{man} and {woman} each have a pet. His pet is a {pet2}, and hers is a {pet1}."
    questions:
      - {question: "Who has a {pet1}?", answer: "{woman}"}
      - {question: "Who has a {pet2}?", answer: "{man}"}
  - name: former_or_latter
    passage:
      - "{name1} and {name2} are {pair}. The former lives in {city1}, and the latter lives in {city2}."
      - "{name1} and {name2} are {pair}. The latter lives in {city2}, and the former lives in {city1}."
    questions:
      - {question: "Who lives in {city1}?", answer: "{name1}"}
      - {question: "Who lives in {city2}?", answer: "{name2}"}
  - name: by_profession
    passage:
      - "{name1} is a {job1}, and {name2} is a {job2}. The {job1} has just moved to {city}."
      - "{name2} is a {job2}, and {name1} is a {job1}. The {job1} has just moved to {city}."
    questions:
      - {question: "What is the name of the person who moved to {city}?", answer: "{name1}"}
