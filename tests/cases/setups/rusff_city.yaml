# A rusff.me board's city line-up: https://alterationtest.rusff.me/viewtopic.php?id=38&p=21
name: Городская мафия
sides:
  town: {name: мирные}
  mafia: {name: мафия, wins: parity, knows_team: true, abilities: [hit]}
  maniac: {name: маньяк}
roles:
  don: {name: Дон, side: mafia, count: 1}
  mafioso: {name: Мафия, side: mafia, count: 2}
  maniac: {name: Маньяк, side: maniac, count: 1, abilities: [stab]}
  doctor: {name: Доктор, side: town, count: 1, abilities: [heal]}
  cop: {name: Коп, side: town, count: 1, abilities: [check]}
  courtesan: {name: Путана, side: town, count: 1, abilities: [visit]}
  citizen: {name: Мирный, side: town, count: rest}
abilities:
  hit: {name: выстрел, do: kill, by: don}
  stab: {name: убийство, do: kill, self: false}
  heal: {name: лечение, do: protect}
  check: {name: проверка, do: learn, what: role}
  visit: {name: визит, do: block, only_if: {role: [don, maniac]}, self: false, also: [{do: ballot, weight: 0}]}
end: {parity: no_killers, last_two: draw}
