name: Классика
description: Мирные против мафии. Комиссар ищет мафию, дон ищет комиссара; мафии тем больше, чем больше стол.

sides:
  town: {name: мирные, member: мирный житель}
  mafia: {name: мафия, wins: parity, knows_team: true, abilities: [hit]}

roles:
  citizen: {name: Мирный житель, side: town, count: rest}
  commissar: {name: Комиссар, side: town, count: 1, abilities: [check]}
  don: {name: Дон, side: mafia, count: 1, abilities: [seek]}
  # Слева число игроков, справа — сколько мафиози, кроме дона, за столом такого размера или больше.
  mafioso:
    name: Мафиози
    side: mafia
    knows: [don]
    count: {7: 1, 10: 2, 14: 3, 18: 4, 22: 5, 26: 6, 30: 7, 34: 8, 38: 9, 45: 11, 55: 14}

abilities:
  hit: {name: выстрел, do: kill, kind: shot}
  check: {name: проверка, do: learn, what: side, self: false}
  seek: {name: поиск комиссара, do: learn, what: is_role, role: commissar, self: false}

day: {pass: counts, tie: nobody, missed_vote: strike, reveal: role, last_words: hanged}
