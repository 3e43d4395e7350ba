# dota2.ru, game 52: https://dota2.ru/forum/threads/nabor-mafija-52-klassika.1607838/
name: Открытая классика
sides:
  town: {name: горожане}
  mafia: {name: мафия, wins: parity, knows_team: true, abilities: [hit], must_act: true}
roles:
  don: {name: Дон, side: mafia, count: 1, abilities: [seek]}
  henchman: {name: Подручный, side: mafia, count: 2}
  sheriff: {name: Шериф, side: town, count: 1, abilities: [check]}
  citizen: {name: Горожанин, side: town, count: 6}
abilities:
  hit: {name: отстрел, do: kill}
  seek: {name: поиск шерифа, do: learn, what: is_role, role: sheriff, dead: true}
  check: {name: проверка, do: learn, what: side, dead: true, answers: {town: красный, mafia: чёрный}}
day: {pass: neutral, vote_changes: 1}
night: {order: [[kill, learn]]}
