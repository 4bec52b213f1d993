# Word lists for proper names. Each list is one string, with entries separated by ", ".
places:
  country: >-
    Afghanistan, Albania, Algeria, Angola, Argentina, Armenia, Australia, Austria, Bangladesh, Belgium, Bolivia,
    Brazil, Britain, Bulgaria, Cambodia, Canada, Chile, China, Colombia, Croatia, Cuba, Denmark, Ecuador, Egypt,
    England, Estonia, Ethiopia, Finland, France, Germany, Ghana, Greece, Hungary, Iceland, India, Indonesia, Iran,
    Iraq, Ireland, Italy, Japan, Kenya, Korea, Latvia, Malaysia, Mexico, Morocco, Nepal, Nigeria, Norway,
    Pakistan, Persia, Peru, Poland, Portugal, Prussia, Romania, Russia, Scotland, Senegal, Spain, Sweden,
    Switzerland, Thailand, Tibet, Tunisia, Uganda, Uruguay, Vietnam, Wales
  country with article: >-
    Bahamas, Czech Republic, Dominican Republic, Maldives, Netherlands, Philippines, Soviet Union, U.K., U.S.,
    UK, US, USA, USSR, United Arab Emirates, United Kingdom, United States
  continent: >-
    Africa, Asia, Europe, North America, Oceania, South America
  city: >-
    Adelaide, Amsterdam, Antwerp, Athens, Atlanta, Baltimore, Barcelona, Beijing, Berlin, Birmingham, Bologna,
    Bordeaux, Boston, Bristol, Brussels, Budapest, Cairo, Calgary, Cambridge, Chicago, Cleveland, Copenhagen,
    Dallas, Delhi, Denver, Detroit, Dresden, Dubai, Dublin, Edinburgh, Frankfurt, Geneva, Glasgow, Hamburg,
    Helsinki, Hong Kong, Houston, Istanbul, Las Vegas, Leeds, Leipzig, Lisbon, Liverpool, London, Los Angeles,
    Madrid, Manchester, Marseille, Melbourne, Miami, Milan, Montreal, Moscow, Mumbai, Munich, Nairobi, Naples,
    Nashville, New Orleans, New York, New York City, Osaka, Oslo, Oxford, Paris, Philadelphia, Pittsburgh,
    Portland, Prague, Rome, Rotterdam, San Diego, San Francisco, Seattle, Seville, Shanghai, Stockholm, Sydney,
    Tokyo, Toronto, Turin, Vancouver, Venice, Vienna, Warsaw, Zurich
  state: >-
    Alabama, Arizona, California, Colorado, Florida, Idaho, Kansas, Michigan, Montana, Nevada, Ohio, Oregon, Texas,
    Utah, Vermont, Wyoming
  province: >-
    Alberta, Andalusia, Bavaria, Manitoba, Normandy, Nova Scotia, Ontario, Quebec, Queensland, Saxony, Tasmania,
    Tuscany
# Groups of words that refer to the same location but have dissimilar spellings.
related:
  - Britain, Great Britain, British, England, English, Scotland, Scottish, Wales, Welsh, UK, U.K., United Kingdom
  - America, American, North America, U.S., USA, United States
  - Russia, Russian, Soviet, Soviet Union, USSR
  - Iran, Iranian, Persia, Persian
  - Germany, German, Prussia, Prussian
  - Netherlands, Holland, Dutch
  - New York, New York City, NYC, NY
  - Los Angeles, LA, L.A.
  - Denmark, Danish, Danes
  - Finland, Finnish, Finns
  - France, French
  - Greece, Greek
  - Ireland, Irish
  - Poland, Polish, Poles
  - Rome, Roman
  - Spain, Spanish
  - Switzerland, Swiss
# The words for a place's people that no regular suffix gives.
demonyms:
  Afghanistan: Afghan
  Britain: British, Briton
  Denmark: Danish, Dane
  England: English
  Finland: Finnish, Finn
  France: French
  Germany: German
  Greece: Greek
  Ireland: Irish
  Lebanon: Lebanese
  Norway: Norwegian
  Peru: Peruvian
  Poland: Polish, Poles
  Portugal: Portuguese
  Scotland: Scottish, Scot
  Spain: Spanish, Spaniard
  Switzerland: Swiss
  Thailand: Thai
  Wales: Welsh
nationalities: >-
  African, American, Arab, Arabic, Asian, Australian, Austrian, Belgian, Brazilian, British, Bulgarian, Canadian,
  Chinese, Cuban, Czech, Danish, Dutch, Egyptian, English, European, Finnish, French, German, Greek, Hebrew,
  Hungarian, Indian, Iranian, Iraqi, Irish, Israeli, Italian, Japanese, Kenyan, Korean, Latin, Mexican, Norwegian,
  Persian, Peruvian, Polish, Portuguese, Roman, Romanian, Russian, Scottish, Soviet, Spanish, Swedish, Swiss,
  Turkish, Welsh
religions: Anglican, Baptist, Buddhist, Catholic, Christian, Hindu, Jewish, Lutheran, Methodist, Muslim, Protestant
titles: >-
  Admiral, Archbishop, Bishop, Capt, Captain, Cardinal, Chairman, Chancellor, Col, Colonel, Commander, Count, Dame,
  Dr, Duchess, Duke, Earl, Emperor, Empress, Gen, General, Gov, Governor, Judge, King, Lady, Lieutenant, Lord, Lt,
  Marshal, Mayor, Minister, Miss, Mr, Mrs, Ms, Pope, President, Prince, Princess, Prof, Professor, Queen, Rep, Rev,
  Reverend, Secretary, Sen, Senator, Sgt, Sheriff, Sir, Sultan, Tsar
place words: >-
  Airport, Avenue, Basin, Bay, Beach, Boulevard, Bridge, Building, Canal, Canyon, Cape, Castle, Cathedral, Center,
  Centre, City, Coast, County, Creek, Desert, District, Falls, Forest, Fort, Garden, Gardens, Gulf, Hall, Harbor,
  Harbour, Heights, Hill, Hills, Hotel, Island, Islands, Isles, Lake, Mount, Mountain, Mountains, Ocean, Palace,
  Park, Peninsula, Plaza, Port, Province, Region, River, Road, Sea, Springs, Square, Stadium, Station, Strait,
  Street, Tower, Town, Valley, Village
organization words: >-
  Academy, Administration, Agency, Airlines, Airways, Alliance, Army, Assembly, Association, Authority, Bank, Board,
  Bureau, Church, Club, Co, College, Commission, Committee, Company, Conference, Congress, Corp, Corporation, Corps,
  Council, Court, Department, Entertainment, Federation, Force, Foundation, Fund, Group, Hospital, Inc, Industries,
  Institute, Journal, Laboratory, League, Library, Ltd, Ministry, Motors, Museum, Navy, Network, News, Office,
  Orchestra, Organisation, Organization, Parliament, Party, Pictures, Press, Records, School, Senate, Service,
  Society, Studios, Systems, Times, Trust, Union, University
# Names with no well-known referent: substitutes for entity types that have no dedicated list.
fictional names: >-
  Alderney, Ashcombe, Belmora, Brackwell, Calloway, Corvane, Delmont, Dunmere, Eastwick, Elmhurst, Fenwick,
  Galloway, Halvern, Harwick, Ingleby, Kelmore, Kestrel, Larkfield, Lindale, Marlowe, Merriton, Norcott, Oakridge,
  Orwick, Pendle, Quillon, Redmere, Rosedale, Selwick, Stanmore, Thornby, Tavistock, Varden, Westmere, Winslow
