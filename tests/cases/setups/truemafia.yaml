# The True Mafia bot: https://truemafia.ru/en/roles
name: Настоящая мафия
sides:
  town: {name: мирные}
  mafia: {name: мафия, wins: parity, knows_team: true, abilities: [hit]}
  maniac: {name: маньяк, wins: parity}
  suicide: {name: самоубийца, wins: never}
roles:
  citizen: {name: Мирный, side: town, count: rest}
  don: {name: Дон, side: mafia, count: 1}
  mafioso: {name: Мафия, side: mafia, count: 2, succeeds: don}
  commissar: {name: Комиссар, side: town, count: 1, abilities: [check, shoot]}
  sergeant: {name: Сержант, side: town, count: 1, succeeds: commissar}
  doctor: {name: Доктор, side: town, count: 1, abilities: [heal]}
  maniac: {name: Маньяк, side: maniac, count: 1, abilities: [stab]}
  lover: {name: Любовница, side: town, count: 1, abilities: [visit]}
  lawyer: {name: Адвокат, side: mafia, count: 1, in_team: false, abilities: [alibi]}
  suicide: {name: Самоубийца, side: suicide, count: 1, goal: hanged}
  tramp: {name: Бомж, side: town, count: 1, abilities: [watch]}
  lucky: {name: Счастливчик, side: town, count: 1, luck: 50}
  kamikaze: {name: Камикадзе, side: town, count: 1, abilities: [blast]}
abilities:
  hit: {name: убийство, do: kill, by: don}
  check: {name: проверка, do: learn, what: role, tell: [self, sergeant]}
  shoot: {name: выстрел, do: kill, self: false}
  heal: {name: лечение, do: protect, self: once}
  stab: {name: убийство, do: kill, self: false}
  visit: {name: визит, do: block, self: false, also: [{do: silence, of: [posts, vote]}]}
  alibi: {name: защита, do: disguise, as: citizen}
  watch: {name: ночёвка, do: learn, what: visitors}
  blast: {name: взрыв, do: kill, when: hanged}
day: {first: false, reveal: role}
end: {last_two: draw}
