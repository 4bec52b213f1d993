description: Two people share a quality, and only a word such as "extremely" or "slightly" tells who has more.
words:
  strongly: [extremely, very, deeply, incredibly, tremendously, immensely]
  weakly: [slightly, a little, mildly, somewhat, a bit]
  feeling: [worried, annoyed, upset, nervous, disappointed, puzzled, anxious, embarrassed, concerned]
  topic: [the delay, the result, the bill, the news, the decision, the report, the mistake]
  greatly: [enormously, immensely, a great deal, very much]
  barely: [only a little, only slightly, just a bit]
  pastime: [swimming, chess, cooking, hiking, opera, gardening, dancing]
templates:
  - name: strong_and_weak
    passage:
      - "{name1} is {strongly} {feeling} about {topic}. {name2} is {weakly} {feeling} about it."
      - "{name2} is {weakly} {feeling} about {topic}. {name1} is {strongly} {feeling} about it."
    questions: &who_feels_more
      - {question: "Who is more {feeling} about {topic}?", answer: "{name1}"}
      - {question: "Who is less {feeling} about {topic}?", answer: "{name2}"}
  - name: strong_and_plain
    passage:
      - "{name1} is {strongly} {feeling} about {topic}. {name2} is {feeling} about it."
      - "{name2} is {feeling} about {topic}. {name1} is {strongly} {feeling} about it."
    questions: *who_feels_more
  - name: plain_and_weak
    passage:
      - "{name1} is {feeling} about {topic}. {name2} is only {weakly} {feeling} about it."
      - "{name2} is only {weakly} {feeling} about {topic}. {name1} is {feeling} about it."
    questions: *who_feels_more
  - name: verb
    passage:
      - "{name1} enjoys {pastime} {greatly}, while {name2} enjoys it {barely}."
      - "{name2} enjoys {pastime} {barely}, while {name1} enjoys it {greatly}."
    questions:
      - {question: "Who enjoys {pastime} more?", answer: "{name1}"}
      - {question: "Who enjoys {pastime} less?", answer: "{name2}"}
