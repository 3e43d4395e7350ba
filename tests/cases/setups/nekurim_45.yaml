# ne-kurim.ru, game 45: https://ne-kurim.ru/goto/post?id=10084920
name: С шерифом и доктором
sides:
  town: {name: мирные}
  mafia: {name: мафия, wins: parity, knows_team: true, abilities: [hit]}
roles:
  commissar: {name: Комиссар, side: town, count: 1, abilities: [check]}
  sheriff: {name: Шериф, side: town, count: 1, abilities: [shoot]}
  doctor: {name: Доктор, side: town, count: 1, abilities: [heal]}
  mafioso: {name: Мафиози, side: mafia, count: 3}
  citizen: {name: Мирный, side: town, count: 6}
abilities:
  hit: {name: убийство, do: kill}
  check: {name: проверка, do: learn, what: side}
  shoot: {name: выстрел, do: kill, self: false}
  heal: {name: лечение, do: protect, repeat: not_running}
