# Mafia Universe, a semi-open game of 13: https://www.mafiauniverse.com/forums/threads/27007
name: Полуоткрытая
sides:
  town: {name: город, member: горожанин}
  mafia: {name: мафия, wins: parity, knows_team: true, abilities: [hit]}
roles:
  vanilla: {name: Горожанин, side: town, count: rest}
  goon: {name: Громила, side: mafia, count: 1}
  vigilante: {name: Мститель, abilities: [shoot]}
  side_cop: {name: Коп, abilities: [check]}
  role_cop: {name: Дознаватель, abilities: [probe]}
  full_cop: {name: Следователь, abilities: [dossier]}
  watcher: {name: Наблюдатель, abilities: [watch]}
  tracker: {name: Следопыт, abilities: [track]}
  bodyguard: {name: Телохранитель, side: town, abilities: [cover]}
  doctor: {name: Доктор, side: town, abilities: [heal]}
  backup: {name: Дублёр, side: town, inherits: true}
  child: {name: Невинное дитя, side: town, abilities: [confirm]}
  blocker: {name: Блокировщик, side: town, abilities: [block]}
  jailor: {name: Тюремщик, side: town, abilities: [jail]}
  neighbour: {name: Сосед, side: town, count: 2, room: true}
  mason: {name: Масон, side: town, count: 2, room: true}
pools:
  - side: town
    draw: 4
    roles: [vigilante, side_cop, role_cop, full_cop, watcher, tracker, bodyguard, doctor, backup, child, blocker, jailor]
  - {side: mafia, draw: 2, roles: [vigilante, side_cop, role_cop, full_cop, watcher, tracker]}
abilities:
  hit: {name: убийство, do: kill}
  shoot: {name: выстрел, do: kill, self: false}
  check: {name: проверка, do: learn, what: side}
  probe: {name: дознание, do: learn, what: role}
  dossier: {name: досье, do: learn, what: card}
  watch: {name: наблюдение, do: learn, what: visitors}
  track: {name: слежка, do: learn, what: visited}
  cover: {name: прикрытие, do: bodyguard}
  heal: {name: лечение, do: protect, self: false, repeat: not_running}
  confirm: {name: вскрытие, do: reveal, aim: self, when: day, charges: 1}
  block: {name: блокировка, do: block, self: false, repeat: not_running}
  jail: {name: арест, do: block, self: false, repeat: not_running, also: [{do: protect, from: orders}]}
day: {reveal: role}
