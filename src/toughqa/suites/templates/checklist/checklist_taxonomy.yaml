description: The question names a class, such as colour or vehicle, and the passage names only a member of it.
words:
  colour: [red, blue, green, yellow, purple, pink, brown, grey]
  shape: [round, square, oval, triangular, rectangular, hexagonal]
  size: [tiny, small, large, huge, big]
  material: [oak, steel, plastic, glass, bamboo, copper, marble]
  animal: [rabbit, parrot, hamster, goat, tortoise, dog, cat, duck]
  vehicle: [truck, van, tractor, motorcycle, car, bus, jeep]
  fruit: [peaches, cherries, plums, apples, bananas, pears, mangoes]
  tool: [hammers, screwdrivers, chisels, saws, wrenches, drills]
  nationality: [Brazilian, Canadian, Kenyan, Mexican, Nigerian, Norwegian, Peruvian, Swedish, Turkish]
templates:
  - name: colour_or_shape
    passage:
      - "The {thing} that {name} bought is {colour} and {shape}."
      - "The {thing} that {name} bought is {shape} and {colour}."
    questions:
      - {question: "What colour is the {thing}?", answer: "{colour}"}
      - {question: "What shape is the {thing}?", answer: "{shape}"}
  - name: size_or_material
    passage:
      - "{name} keeps a {size} {material} {thing} in the hall."
      - "The {material} {thing} that {name} keeps in the hall is {size}."
    questions:
      - {question: "What size is the {thing}?", answer: "{size}"}
      - {question: "What material is the {thing} made of?", answer: "{material}"}
  - name: animal_or_vehicle
    passage: ["{name} owns a {animal} and a {vehicle}.", "{name} owns a {vehicle} and a {animal}."]
    questions:
      - {question: "What animal does {name} own?", answer: "{animal}"}
      - {question: "What vehicle does {name} own?", answer: "{vehicle}"}
  - name: job_or_nationality
    passage: ["{name} is a {nationality} {job}.", "{name}, a {job}, is {nationality}."]
    questions:
      - {question: "What is {name}'s profession?", answer: "{job}"}
      - {question: "What is {name}'s nationality?", answer: "{nationality}"}
  - name: fruit_or_tools
    passage:
      - "{name1} sells {fruit}, and {name2} sells {tool}."
      - "{name2} sells {tool}, and {name1} sells {fruit}."
    questions:
      - {question: "Who sells fruit?", answer: "{name1}"}
      - {question: "Who sells tools?", answer: "{name2}"}
