# game-paradox.ucoz.ru, roles offered to a host: https://game-paradox.ucoz.ru/forum/230-4147-3
name: Парадокс
sides:
  town: {name: честные}
  mafia: {name: мафия, wins: parity, knows_team: true, abilities: [hit]}
roles:
  jailer: {name: Тюремщик, side: town, abilities: [arrest]}
  priest: {name: Священник, side: town, abilities: [confess]}
  donor: {name: Донор, side: town, abilities: [donate]}
  judge: {name: Судья, side: town, abilities: [acquit]}
  prosecutor: {name: Прокурор, side: town, description: "Вы открываете день, обвиняя кого-нибудь."}
  guard: {name: Охранник, side: town, abilities: [heal]}
  sheriff: {name: Шериф, side: town, abilities: [shoot]}
  witness: {name: Свидетель, side: town, abilities: [watch]}
  elder: {name: Старик, side: town, pardons: always}
  bodyguard: {name: Телохранитель, side: town, abilities: [cover]}
  mafioso: {name: Мафиози, side: mafia, count: 4}
pools:
  - {draw: rest, roles: [jailer, priest, donor, judge, prosecutor, guard, sheriff, witness, elder, bodyguard]}
abilities:
  hit: {name: выстрел, do: kill}
  arrest: {name: арест, do: imprison, only_if: {side: [mafia]}, self: false}
  confess: {name: исповедь, do: learn, what: side, mutual: true, self: false}
  donate: {name: донорство, do: lend, ability: check, only_if: {side: [town]}, self: false}
  check: {name: чутьё, do: learn, what: side}
  # He names the player before the count, not after it.
  acquit: {name: оправдание, do: protect, from: hanging, when: day}
  heal: {name: охрана, do: protect, also: [{do: trap, against: [mafia]}]}
  shoot: {name: выстрел, do: kill, only_if: {side: [mafia]}, self: false}
  watch: {name: наблюдение, do: learn, what: attackers}
  cover: {name: прикрытие, do: bodyguard, also: [{do: bodyguard, from: hanging}]}
