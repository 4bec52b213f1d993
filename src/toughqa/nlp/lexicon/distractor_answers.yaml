# Word lists for false answers and distractor sentences. Entries are separated by ", ".

# Pairs of mutually exclusive adjectives.
antonyms: >-
  first last, largest smallest, biggest tiniest, highest lowest, longest shortest, strongest weakest, best
  worst, richest poorest, fastest slowest, hottest coldest, larger smaller, higher lower, longer shorter,
  stronger weaker, better worse, large small, high low, strong weak, rich poor, hot cold, wet dry, major
  minor, maximum minimum, positive negative, public private, male female, northern southern, internal
  external, inner outer, modern medieval, foreign domestic, simple complex, permanent temporary, horizontal
  vertical, common rare, good bad, heavy lightweight, urban rural, wide narrow, thick thin, natural
  synthetic, liberal conservative, military civilian, primary secondary, oldest newest, earliest latest,
  eastern western, upper lower, hard soft, loud quiet, cheap costly, legal illegal, direct indirect, active
  passive, formal informal, left-wing right-wing

# Mutually exclusive members of a category. Each key lists the question nouns that select the category.
categories:
  color colour: red, blue, green, yellow, purple, pink, brown, black, white, orange
  material: plastic, wood, glass, steel, rubber, cotton, leather, wool, marble, brick, bamboo, silk, clay
  metal element: copper, iron, zinc, tin, nickel, gold, silver, cobalt
  gas: oxygen, nitrogen, hydrogen, helium, methane, argon, chlorine
  fuel: coal, diesel, peat, kerosene, charcoal
  sport: tennis, cricket, rugby, hockey, golf, baseball, basketball, volleyball
  food: rice, cheese, soup, pizza, pasta, bread, yogurt
  crop grain: wheat, barley, maize, millet
  drink beverage: coffee, tea, milk, beer, wine, juice, cider
  genre: jazz, reggae, opera, disco, techno, gospel
  subject discipline field: biology, geology, astronomy, economics, philosophy, chemistry, mathematics, physics
  industry sector: tourism, mining, banking, agriculture, forestry, fishing, advertising, shipbuilding
  disease illness condition: malaria, cholera, cancer, smallpox, asthma, tuberculosis, diabetes, pneumonia
  direction: north, south, east, west
  rank: second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth
  position: 4th, 5th, 6th, 7th, 9th, 10th, 12th, 13th, 14th, 15th, 16th, 17th, 19th, 20th, 2nd, 3rd
  season: summer, winter, spring

# Categories whose members take an article and have a regular plural.
countable categories:
  relative member: father, mother, brother, sister, son, daughter, uncle, aunt, cousin, nephew, niece, husband
  job profession occupation career: doctor, lawyer, teacher, farmer, soldier, pilot, baker, nurse, priest, architect
  animal creature pet species: dog, cat, horse, goat, rabbit, camel, pig, bird, frog, whale, snake
  instrument: piano, violin, guitar, flute, trumpet, cello, harp
  room: kitchen, bedroom, bathroom, garage, basement, attic, hallway
  vehicle: car, bicycle, tractor, ship, helicopter, tram
  building structure: hospital, museum, library, castle, prison, hotel, stadium, temple, factory, school
  organ: liver, kidney, lung, brain, stomach
  disaster: earthquake, flood, drought, famine, hurricane
  work: novel, film, poem, painting, sculpture
  landform: river, mountain, desert, island, forest, lake
  unit: minute, week, month

# Nouns that give the expected answer type, or are too generic to be a question's topic.
vague nouns: >-
  name, term, type, kind, sort, form, example, word, way, part, number, amount, percentage, percent, year,
  date, day, month, time, century, decade, season, period, thing, stuff, something, anything, one, use,
  order, result, reason, purpose, addition, regard, place, person, people, lot, case, fact, other,
  definition, meaning, title, point, respect, comparison, relation, response, total, end, beginning, course,
  extent, instance, level, range, variety, series, matter, effect, role, basis, behalf, front, top, side,
  rest, half, today, average, size, length, cause, goal, location, aspect, factor, issue, duration,
  majority, share, method, process, group, area, system, idea, concept, brand, rating, price, review,
  reviewer, user, writer, author, customer

# Countable, unrelated to most topics, and regular in the plural. All take "a".
nouns: >-
  harbour, vineyard, lantern, carnival, glacier, barn, canoe, carpet, canal, lighthouse, caravan, meadow,
  windmill, telescope, saddle, fountain, greenhouse, locomotive, pavilion, trumpet

# Every prefix combines with every suffix, so that no fictional name is frequent enough to leak the label.
name prefixes: >-
  Ald, Ash, Ask, Bel, Brack, Bram, Cal, Carn, Cor, Cran, Dal, Del, Dun, Eld, Elm, Fen, Gar, Hal, Har, Ing,
  Kel, Lark, Lin, Mar, Mel, Nor, Oak, Orm, Pen, Quil, Ros, Sel, Stan, Tal, Thorn, Var, Wen, Win, Wyn, Yar
name suffixes: >-
  borne, bourne, brook, bury, by, combe, cott, croft, dale, den, field, ford, gate, ham, holt, hurst, ley,
  mere, mont, ridge, stead, ston, vane, well, wick, worth

# Adjectives that can restrict almost any noun: "the coastal industry".
modifiers: coastal, seasonal, provincial, ceremonial, maritime, highland, nocturnal, portable

singular answers: >-
  the copper standard, the coastal survey, the winter tariff, the granite method, the postal reform, the
  lunar calendar, the textile trade, the salt tax, the relay system, the barter principle, the harvest
  charter, the signal process

plural answers: >-
  copper tokens, coastal surveys, wooden barges, glass beads, postal records, migrating herons, textile
  guilds, salt marshes, paper lanterns, clay tablets, mountain goats, silk banners

occupations: weaver, beekeeper, locksmith, glassblower, stonemason, innkeeper, shepherd, mapmaker

places: old harbour, eastern marshes, market square, upper valley, town hall, northern coast

# Sentences that mention a noun of the question and a false answer, and assert nothing about either.
mention templates:
  - An unrelated pamphlet about {topic} happens to mention {answer}.
  - A crossword once had one clue on {topic} and another on {answer}.
  - A forgotten notebook has a page on {topic} and a page on {answer}.
  - One quiz night moved from {topic} to {answer}.

# Sentences that quote a question with a swapped word. They report a reply, and do not assert it.
reply templates:
  - Asked "{question}", a quiz contestant answered with {answer}.
  - To the question "{question}", a caller replied with {answer}.
  - A puzzle book pairs the question "{question}" with {answer}.

# Sentences that quote the question itself, and so must reject the reply.
denial templates:
  - Asked "{question}", a quiz contestant lost a point for answering with {answer}.
  - To the question "{question}", a caller mistakenly replied with {answer}.
  - A misprint in a puzzle book pairs the question "{question}" with {answer}.

filler sentences:
  - A light drizzle kept the gardeners indoors.
  - Fresh bread tastes best with a little butter.
  - A grey cat slept on the windowsill.
  - Ripe pears bruise easily in a basket.
  - The kettle whistled softly on the stove.
  - A pair of mittens lay drying by the fireplace.
  - Swallows circled lazily above the barn.
  - Someone had left an umbrella in the hallway.
  - A sparrow perched on the garden gate.
  - The porch smelled like fresh paint.
  - A wicker chair stood near the pantry.
  - The teapot was on the top shelf.
# For training rows only: in some sentences, one of a pair does not exclude the other.
loose antonyms: >-
  new old, early late, earlier later, earliest latest, easy difficult, good bad, better worse, best worst,
  more less, most least, greater lesser, large small, larger smaller, big little, long short, high low,
  young old, strong weak, rich poor, fast slow, heavy light, hot cold, wet dry, deep shallow, wide narrow,
  first last, next previous, former current, original final, initial final, main secondary, primary secondary,
  common rare, popular unpopular, famous unknown, important unimportant, official unofficial, formal informal,
  legal illegal, direct indirect, possible impossible, similar different, same different, simple complex,
  natural artificial, local global, national regional, foreign domestic, international domestic, full empty,
  modern ancient, traditional modern, general specific, total partial, permanent temporary, open closed,
  active passive, successful unsuccessful, effective ineffective, positive negative, free costly, real fake,
  start end, starts ends, started ended, begin end, began ended, beginning ending, opening closing,
  opened closed, rise fall, rose fell, rising falling, increase decrease, increased decreased,
  increases decreases, growth decline, win lose, won lost, victory defeat, success failure, gain loss,
  buy sell, bought sold, import export, imports exports, send receive, sent received, give take, gave took,
  join leave, joined left, enter exit, arrive depart, accept reject, accepted rejected, support oppose,
  supported opposed, allow forbid, allowed forbidden, include exclude, included excluded, add remove,
  added removed, create destroy, created destroyed, built demolished, attack defend, attacked defended,
  birth death, war peace, friend enemy, allies enemies, majority minority, advantage disadvantage,
  cause effect, input output, top bottom, front back, inside outside, above below, before after, day night
