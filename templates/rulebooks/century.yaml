name: Великолепный век
credit: Автор правил — Оливка.
sides:
  town: {name: мирные, member: мирный житель, count: rest}
  mafia:
    name: мафия
    member: мафия
    wins: parity
    knows_team: true
    abilities: [mafia_shot]
    # Трое из одиннадцати. Слева — с какого числа игроков, справа — сколько мафии.
    count: {3: 1, 6: 2, 10: 3, 13: 4, 17: 5, 21: 6, 24: 7, 28: 8, 32: 9, 35: 10, 39: 11}
# У ролей нет стороны: спецроль достаётся каждому по жребию, и мирным, и мафии.
roles:
  concubine: {name: Наложница, abilities: [block]}
  guard: {name: Страж, abilities: [guard]}
  hypnotist: {name: Гипнотизёр, abilities: [hypnotize]}
  executioner: {name: Палач, abilities: [execute]}
  advocate: {name: Адвокат, abilities: [defend]}
  avenger: {name: Мститель, abilities: [avenge]}
  vizier: {name: Визирь, abilities: [check]}
  poisoner: {name: Отравитель, abilities: [poison, antidote]}
  mamluk: {name: Мамалюк, abilities: [shoot]}
  pickpocket: {name: Щипач, abilities: [steal]}
  spy: {name: Шпион, abilities: [spy]}
  judge: {name: Судья, vote_weight: 2}
  armored: {name: Броник, armour: 1, armour_against: [shot], armour_blockable: true}
abilities:
  block: {name: блокировка, do: block, self: false, repeat: not_running, mandatory: true}
  guard: {name: охрана, do: protect, from: orders, self: false, repeat: not_running, mandatory: true}
  hypnotize: {name: гипноз, do: move_ballot, charges: 2}
  execute: {name: выбор при равенстве голосов, do: break_tie, mandatory: true}
  defend: {name: защита от казни, do: protect, from: hanging, repeat: not_running}
  avenge: {name: месть, do: kill, kind: revenge, when: hanged}
  check: {name: проверка, do: learn, what: side, tell: [named], to_self: false, tell_failure: false, mandatory: true}
  poison: {name: яд, do: kill, kind: poison, delay: 1}
  antidote: {name: противоядие, do: antidote}
  shoot: {name: личный выстрел, do: kill, kind: shot, charges: 1}
  steal: {name: кража голоса, do: ballot, weight: 0, repeat: never}
  spy: {name: слежка, do: learn, what: role, mandatory: true}
  mafia_shot: {name: выстрел мафии, do: kill, kind: shot, by: named}
pools:
  - draw: rest
    copies: 3
    roles: [concubine, guard, hypnotist, executioner, advocate, avenger, vizier, poisoner, mamluk, pickpocket, spy,
            judge, armored]
day: {hanging: night, pass: forbidden, missed_vote: own_goal, self_vote: strike}
night:
  victims_act: false
  order: [block, guard, hypnotize, execute, defend, hanging, avenge, check, antidote, poison, shoot, steal, spy,
          mafia_shot]
