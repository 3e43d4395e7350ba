# ne-kurim.ru, game 119: https://ne-kurim.ru/threads/mafija-119-svetkiny-kolenki-na-lazurnom-beregu.69072/page-5
name: Классическая десятка
sides:
  town: {name: мирные}
  mafia: {name: мафия, wins: parity, knows_team: true, abilities: [hit]}
roles:
  don: {name: Дон, side: mafia, count: 1, abilities: [seek]}
  mafioso: {name: Маф, side: mafia, count: 2}
  commissar: {name: Комиссар, side: town, count: 1, abilities: [check]}
  citizen: {name: Мирный, side: town, count: 6}
abilities:
  hit: {name: выстрел, do: kill}
  seek: {name: поиск комиссара, do: learn, what: is_role, role: commissar}
  check: {name: проверка, do: learn, what: side}
day: {deadline_inclusive: false}
