# «Форумная Мафия flg»: http://babylon.wiki-wiki.ru/b/index.php/Форумная_Мафия_flg
# The commissar's even odds of being attributed are a chance that the victim's role is shown.
# The doctor's limit on exposing holds at any table, not only below 15 players.
name: Форумная мафия
sides:
  town: {name: мирные}
  mafia: {name: мафия, wins: parity, knows_team: true, abilities: [hit]}
  maniac: {name: маньяк, wins: parity}
roles:
  maniac: {name: Маньяк, side: maniac, count: 1, abilities: [quiet, loud]}
  commissar: {name: Комиссар, side: town, count: 1, abilities: [check, shoot]}
  doctor: {name: Доктор, side: town, count: 1, abilities: [heal, expose]}
  mafioso: {name: Мафиози, side: mafia, count: 3}
  citizen: {name: Мирный, side: town, count: rest}
abilities:
  hit: {name: выстрел, do: kill}
  quiet: {name: удушение, do: kill, self: false}
  loud: {name: резня, do: kill, self: false, signed: true, reveal: role}
  check: {name: проверка, do: learn, what: is_role, role: mafioso, answers: {"yes": мафия, "no": не мафия}}
  shoot: {name: выстрел, do: kill, self: false, also: [{do: reveal, chance: 50}]}
  heal: {name: лечение, do: protect}
  expose: {name: разоблачение, do: reveal, self: false, nights: odd, also: [{do: reveal, aim: self, chance: 50}]}
day: {reveal: nothing}
