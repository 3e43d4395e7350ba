name: Город
description: Мирные, мафия и маньяк. Городу помогают комиссар с сержантом, доктор и путана. Лучше всего от 11 игроков.

sides:
  town: {name: мирные, member: мирный житель}
  mafia: {name: мафия, wins: parity, knows_team: true, abilities: [hit]}
  maniac: {name: маньяк, wins: parity}

roles:
  citizen: {name: Мирный житель, side: town, count: rest}
  commissar: {name: Комиссар, side: town, count: 1, abilities: [check]}
  sergeant: {name: Сержант, side: town, count: 1, succeeds: commissar}
  doctor: {name: Доктор, side: town, count: 1, abilities: [heal]}
  courtesan: {name: Путана, side: town, count: 1, abilities: [visit]}
  don: {name: Дон, side: mafia, count: 1, abilities: [seek]}
  mafioso: {name: Мафиози, side: mafia, count: 2, succeeds: don}
  maniac: {name: Маньяк, side: maniac, count: 1, abilities: [stab]}

abilities:
  hit: {name: выстрел, do: kill, by: don}
  check: {name: проверка, do: learn, what: side, tell: [self, sergeant]}
  heal: {name: лечение, do: protect, self: once, repeat: not_running}
  visit: {name: визит, do: block, self: false, also: [{do: ballot, weight: 0}], words: [соблазнять]}
  seek: {name: поиск комиссара, do: learn, what: is_role, role: commissar}
  stab: {name: убийство, do: kill, self: false}

day: {pass: counts, tie: nobody, reveal: role}
