# Lists that every template file can use. A list of the same name in a template file overrides it.
name: [Aisha, Alice, Amara, Anna, Beatriz, Carmen, Chloe, Diana, Elena, Emma, Fatima, Hannah, Ingrid, Julia,
  Keiko, Laura, Leila, Maria, Nadia, Olga, Priya, Rosa, Sofia, Teresa, Ahmed, Andrew, Boris, Carlos, Daniel,
  David, Diego, Edward, Felix, George, Hassan, Henry, Hiroshi, Ivan, Kwame, Marco, Omar, Pablo, Peter, Rahul,
  Samuel, Thomas, Victor, William]
woman: [Aisha, Alice, Amara, Anna, Beatriz, Carmen, Chloe, Diana, Elena, Emma, Fatima, Hannah, Ingrid, Julia,
  Keiko, Laura, Leila, Maria, Nadia, Olga, Priya, Rosa, Sofia, Teresa]
man: [Ahmed, Andrew, Boris, Carlos, Daniel, David, Diego, Edward, Felix, George, Hassan, Henry, Hiroshi, Ivan,
  Kwame, Marco, Omar, Pablo, Peter, Rahul, Samuel, Thomas, Victor, William]
# Each starts with a consonant sound, so that "a" can precede it.
job: [baker, banker, chemist, dentist, farmer, gardener, journalist, lawyer, musician, painter, pharmacist,
  photographer, pilot, sculptor, tailor, teacher, translator, vet]
thing: [basket, bench, bowl, box, chair, clock, lamp, mirror, shelf, stool, table, tray, vase]
city: [Athens, Cairo, Dublin, Lagos, Lima, Lisbon, Madrid, Mumbai, Nairobi, Osaka, Oslo, Prague, Seoul, Toronto]
