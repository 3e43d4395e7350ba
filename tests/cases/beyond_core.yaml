# Adjudicator cases for the keys beyond the core; the expected outcomes are model-derived from docs/rulebooks.md.

- name: An immune player survives that kind of kill, poison too, and no other.
  rules: &book
    sides: &sides
      town: {}
      mafia: {wins: parity, knows_team: true, abilities: [hit]}
      loner: {wins: never}
    roles: &roles
      citizen: {side: town}
      goon: {side: mafia}
      monster: {side: loner, immune: [bite, poison], steals_win: true}
      hunter: {side: town, abilities: [shoot, poison]}
      gunner: {side: town, abilities: [fire]}
      judge: {side: town, abilities: [acquit]}
      child: {side: town, abilities: [confirm]}
      don: {side: mafia, abilities: [seek, frame]}
      cop: {side: town, abilities: [check, unmask, witness, listen, confess]}
      bomb: {side: town, takes_killer: true}
      cupid: {side: town, abilities: [bind]}
      harlot: {side: town, abilities: [visit]}
      sentry: {side: town, abilities: [ambush]}
      amnesiac: {side: town, becomes: {role: cop, night: 3}}
      traitor: {side: mafia, in_team: false, becomes: {role: goon, when_gone: [goon, don]}}
      backup: {side: town, inherits: true}
      cub: {side: mafia, bequeaths: rage}
      donor: {side: town, abilities: [give]}
      priest: {side: town, abilities: [raise]}
      jailer: {side: town, abilities: [jail]}
      hag: {side: mafia, abilities: [hex]}
      knight: {side: town, abilities: [stand_in]}
      lucky: {side: town, luck: 100}
    abilities: &abilities
      hit: {do: kill, kind: bite}
      shoot: {do: kill, kind: shot, charges: 1}
      poison: {do: kill, kind: poison, delay: 1}
      fire: {do: kill, when: day, public: true}
      acquit: {do: protect, from: hanging, when: day}
      confirm: {do: reveal, aim: self, when: day}
      seek: {do: learn, what: is_role, role: [cop, hunter]}
      frame: {do: disguise, as: goon, extra: true}
      check: {do: learn, what: side}
      unmask: {do: learn, what: card, sees_through: true}
      witness: {do: learn, what: attackers}
      listen: {do: learn, what: moved}
      confess: {do: learn, what: side, mutual: true}
      bind: {do: link, until_night: 1}
      visit: {do: follow, also: [{do: kill, aim: self, only_if: {side: [mafia]}}]}
      ambush: {do: protect, also: [{do: trap, against: [mafia]}]}
      rage: {do: kill}
      give: {do: lend, ability: peek}
      peek: {do: learn, what: role}
      raise: {do: revive}
      jail: {do: imprison}
      hex: {do: silence, of: [vote, orders]}
      stand_in: {do: bodyguard, from: hanging}
  players:
    <<: &crowd {Вера: {role: citizen}, Глеб: {role: citizen}, Даша: {role: citizen}, Егор: {role: citizen}, Марк: {role: goon}}
    Аня: {role: monster}
    Боря: {role: hunter}
  phases:
    - orders: [[Марк, hit, Аня], [Боря, poison, Аня]]
    - orders: []
    - orders: [[Боря, shoot, Аня]]
  expect: [{}, {}, {killed: [Аня]}]

- name: A survivor who steals the win takes it from the side that has earned it.
  rules: *book
  players: {<<: *crowd, Аня: {role: monster}}
  phases: [{votes: {Вера: Марк}}]
  expect: [{hanged: Марк, winner: loner}]

- name: A day shot lands at dusk, before the count, so the runner-up is hanged; by night it is refused.
  rules: *book
  players: {<<: *crowd, Аня: {role: gunner}}
  phases:
    - {votes: {Аня: Вера, Глеб: Вера, Даша: Егор}, orders: [[Аня, fire, Вера]]}
    - orders: [[Аня, fire, Глеб]]
  expect: [{hanged: Егор, killed: [Вера]}, {refused: [[Аня, fire]]}]

- name: A judge's acquittal by day covers that day's vote only, and an ability aimed at oneself takes no name.
  rules: *book
  players: {<<: *crowd, Аня: {role: judge}, Боря: {role: child}}
  phases:
    - {votes: {Глеб: Вера}, orders: [[Аня, acquit, Вера], [Боря, confirm]]}
    - {votes: {Глеб: Вера}, orders: [[Боря, confirm, Аня]]}
  expect: [{}, {hanged: Вера, refused: [[Боря, confirm]]}]

- name: A don checks and also frames in one night, and each order is withdrawn apart.
  rules: *book
  players: {<<: *crowd, Аня: {role: cop}, Нина: {role: don}}
  phases:
    - orders: [[Нина, seek, Аня], [Нина, frame, Вера], [Аня, check, Вера]]
    - orders: [[Нина, seek, Вера], [Нина, frame, Вера], [Нина, "pass:frame"], [Аня, check, Вера]]
    - orders: [[Нина, seek, Вера], [Нина, frame, Вера], [Нина, pass], [Аня, unmask, Вера]]
  expect:
    - {results: [[Нина, is_role, Аня, true], [Аня, side, Вера, mafia]]}
    - {results: [[Нина, is_role, Вера, false], [Аня, side, Вера, town]]}
    - {results: [[Аня, card, Вера, [citizen, town]]]}

- name: A witness sees only the attackers, a listener whether the target went out, and a mutual check tells both.
  rules: *book
  players: {<<: *crowd, Аня: {role: cop}, Нина: {role: don}}
  phases:
    - orders: [[Аня, witness, Вера], [Нина, seek, Вера], [Марк, hit, Вера]]
    - orders: [[Аня, listen, Нина]]
    - orders: [[Аня, confess, Нина]]
  expect:
    - {killed: [Вера], results: [[Аня, attackers, Вера, [Марк]], [Нина, is_role, Вера, false]]}
    - {results: [[Аня, moved, Нина, false]]}
    - {results: [[Аня, side, Нина, mafia], [Нина, side, Аня, town]]}

- name: A bomb takes his killer with him.
  rules: *book
  players: {<<: *crowd, Аня: {role: bomb}}
  phases: [{orders: [[Марк, hit, Аня]]}]
  expect: [{killed: [Аня, Марк], winner: town}]

- name: Lovers bound on the first night die together, at the hanging too.
  rules: *book
  players: {<<: *crowd, Аня: {role: cupid}}
  phases:
    - orders: [[Аня, bind, Вера, Глеб]]
    - {votes: {Аня: Вера}, orders: [[Аня, bind, Даша, Егор]]}
  expect: [{}, {hanged: Вера, killed: [Глеб], refused: [[Аня, bind]]}]

- name: A harlot dies with her host, or of visiting the mafia, and otherwise lives.
  rules: *book
  players: {<<: *crowd, Аня: {role: harlot}, Зоя: {role: harlot}, Юля: {role: harlot}}
  phases: [{orders: [[Аня, visit, Вера], [Зоя, visit, Марк], [Юля, visit, Глеб], [Марк, hit, Вера]]}]
  expect: [{killed: [Аня, Вера, Зоя]}]

- name: A trap kills an attacker of the side that it is set against, and no other.
  rules: *book
  players: {<<: *crowd, Аня: {role: sentry}, Боря: {role: hunter}}
  phases: [{orders: [[Аня, ambush, Вера], [Боря, shoot, Вера], [Марк, hit, Вера]]}]
  expect: [{killed: [Марк], winner: town}]

- name: A role that changes on night 3 has its new ability that night.
  rules: *book
  players: {<<: *crowd, Аня: {role: amnesiac}}
  phases:
    - votes: {}
    - {votes: {}, orders: [[Аня, check, Марк]]}
    - {votes: {}, orders: [[Аня, check, Марк]]}
  expect: [{}, {refused: [[Аня, check]]}, {became: [[Аня, cop]], results: [[Аня, side, Марк, mafia]]}]

- name: A traitor is outside the team until its killers are gone.
  rules: *book
  players: {<<: *crowd, Аня: {role: traitor}}
  phases:
    - orders: [[Аня, hit, Вера]]
    - {votes: {Вера: Марк}, orders: [[Аня, hit, Вера]]}
  expect: [{refused: [[Аня, hit]]}, {hanged: Марк, became: [[Аня, goon]], killed: [Вера]}]

- name: A backup takes the first fallen role that has an ability, with only the charges that are left.
  rules: *book
  players: {<<: *crowd, Аня: {role: backup}, Боря: {role: hunter}}
  phases:
    - orders: [[Боря, shoot, Вера]]
    - orders: [[Марк, hit, Боря]]
    - orders: [[Аня, shoot, Марк]]
  expect: [{killed: [Вера]}, {killed: [Боря], became: [[Аня, hunter]]}, {refused: [[Аня, shoot]]}]

- name: A cub's death gives a teammate a second kill for one night.
  rules: *book
  players: {<<: *crowd, Аня: {role: cub}, Зоя: {role: citizen}}
  phases:
    - {votes: {Вера: Аня}, orders: [[Марк, hit, Вера], [Марк, rage, Глеб]]}
    - orders: [[Марк, rage, Даша]]
  expect: [{hanged: Аня, killed: [Вера, Глеб]}, {refused: [[Марк, rage]]}]

- name: A lent ability is for the next night only, besides the borrower's own order.
  rules: *book
  players: {<<: *crowd, Аня: {role: donor}, Боря: {role: cop}}
  phases:
    - orders: [[Аня, give, Боря], [Боря, peek, Марк]]
    - {votes: {}, orders: [[Боря, peek, Марк], [Боря, check, Вера]]}
    - orders: [[Боря, peek, Марк]]
  expect:
    - {refused: [[Боря, peek]]}
    - {results: [[Боря, role, Марк, goon], [Боря, side, Вера, town]]}
    - {refused: [[Боря, peek]]}

- name: Only the dead can be brought back, and they play from the next day.
  rules: *book
  players: {<<: *crowd, Аня: {role: priest}}
  phases:
    - orders: [[Марк, hit, Вера], [Аня, raise, Вера]]
    - orders: [[Аня, raise, Вера]]
    - votes: {Вера: Марк}
  expect: [{killed: [Вера], refused: [[Аня, raise]]}, {}, {hanged: Марк, winner: town}]

- name: A prisoner is out until his jailer leaves.
  rules: *book
  players: {<<: *crowd, Аня: {role: jailer}}
  phases:
    - orders: [[Аня, jail, Вера]]
    - {votes: {Вера: Марк}, orders: [[Марк, hit, Аня]]}
    - votes: {Вера: Марк}
  expect: [{}, {killed: [Аня], refused: [[Вера, vote]]}, {hanged: Марк, winner: town}]

- name: A silenced player can neither vote nor move for one round, and is not punished for it.
  rules: {<<: *book, day: {missed_vote: strike}, removal_after: 1}
  players: {Аня: {role: cop}, Боря: {role: citizen}, Вера: {role: citizen}, Нина: {role: hag}}
  phases:
    - orders: [[Нина, hex, Аня]]
    - {votes: {Аня: Нина}, abstain: [Боря, Вера, Нина], orders: [[Аня, check, Нина]]}
    - orders: [[Аня, check, Нина]]
  expect: [{}, {refused: [[Аня, vote], [Аня, check]]}, {results: [[Аня, side, Нина, mafia]]}]

- name: A bodyguard from the hanging is hanged in his client's place, and certain luck never fails.
  rules: *book
  players: {<<: *crowd, Аня: {role: knight}, Боря: {role: lucky}}
  phases:
    - orders: [[Аня, stand_in, Вера], [Марк, hit, Боря]]
    - votes: {Глеб: Вера}
  expect: [{}, {hanged: Аня}]

- name: A tie goes to whoever reached the count first.
  rules: {<<: *book, day: {tie: first}}
  players: *crowd
  phases: [{votes: {Марк: Вера, Егор: Глеб, Вера: Глеб, Глеб: Вера}}]
  expect: [{hanged: Глеб}]

- name: Abstaining may be allowed once a game and not on the first day, and a sentence may need a majority.
  rules: {<<: *book, day: {passes: 1, pass_from: 2, majority: true}}
  players: *crowd
  phases:
    - {abstain: [Вера], votes: {Глеб: Даша, Марк: Даша}}
    - abstain: [Вера]
    - {abstain: [Вера], votes: {Глеб: Даша, Марк: Даша, Егор: Даша}}
  expect: [{refused: [[Вера, abstain]]}, {}, {hanged: Даша, refused: [[Вера, abstain]]}]

- name: Where a majority decides, the team shoots only whom more than half of it has named.
  rules: {<<: *book, night: {team_decides: majority}}
  players: &gang {<<: *crowd, Нина: {role: don}, Олег: {role: goon}, Зоя: {role: citizen}}
  phases:
    - orders: [[Марк, hit, Вера], [Нина, hit, Глеб]]
    - orders: [[Марк, hit, Вера], [Олег, hit, Вера], [Нина, hit, Глеб]]
  expect: [{}, {killed: [Вера]}]

- name: Where all must agree, one silent member stops the shot.
  rules: {<<: *book, night: {team_decides: all}}
  players: *gang
  phases:
    - orders: [[Марк, hit, Вера], [Олег, hit, Вера]]
    - orders: [[Марк, hit, Вера], [Олег, hit, Вера], [Нина, hit, Вера]]
  expect: [{}, {killed: [Вера]}]

- name: A performer who may not keep his own order loses it only when nobody else can go.
  rules:
    <<: *book
    sides: {<<: *sides, mafia: {wins: parity, abilities: [hit], performer_keeps_order: false}}
  players: {<<: *crowd, Нина: {role: don}, Зоя: {role: citizen}}
  phases:
    - orders: [[Нина, hit, Вера], [Нина, seek, Глеб]]
    - {votes: {Глеб: Марк}, orders: [[Нина, hit, Даша], [Нина, seek, Глеб]]}
  expect: [{killed: [Вера], results: [[Нина, is_role, Глеб, false]]}, {hanged: Марк, killed: [Даша]}]

- name: A compulsory shot cannot be withdrawn, and without one every member gets a miss.
  rules:
    <<: *book
    sides: {<<: *sides, mafia: {wins: parity, abilities: [hit], must_act: true}}
    removal_after: 1
  players: {<<: *crowd, Нина: {role: don}}
  phases:
    - orders: [[Нина, hit, Вера], [Марк, no_shot]]
    - orders: []
  expect: [{killed: [Вера], refused: [[Марк, no_shot]]}, {removed: [Марк, Нина], winner: town}]

- name: Parity does not count while a rival can kill.
  rules: {<<: *book, end: {parity: no_killers}}
  players: {Аня: {role: hunter}, Боря: {role: citizen}, Марк: {role: goon}, Нина: {role: goon}}
  phases: [{votes: {}}, {orders: [[Марк, hit, Аня]]}]
  expect: [{}, {killed: [Аня], winner: mafia}]

- name: Two rivals left alone may be a draw.
  rules: {<<: *book, end: {parity: no_killers, last_two: draw}}
  players: {Аня: {role: hunter}, Боря: {role: citizen}, Марк: {role: goon}}
  phases: [{votes: {Марк: Боря}}]
  expect: [{hanged: Боря, winner: draw}]

- name: A game in which nobody leaves for two rounds may be a draw.
  rules: {<<: *book, end: {stalemate: 2}}
  players: *crowd
  phases: [{votes: {Марк: Вера}}, {votes: {}}, {votes: {}}]
  expect: [{hanged: Вера}, {}, {winner: draw}]

- name: Where the master judges the end, the rules name no winner.
  rules: {<<: *book, end: {judged: master}}
  players: *crowd
  phases: [{votes: {Вера: Марк}}]
  expect: [{hanged: Марк}]

- name: In the usual order every name is an effect, even where an ability has the same key.
  rules:
    sides: {town: {}, mafia: {wins: parity, abilities: [block]}}
    roles: {citizen: {side: town}, doctor: {side: town, abilities: [kill]}, goon: {side: mafia}}
    abilities: {block: {do: kill}, kill: {do: protect}}
  players: {<<: *crowd, Аня: {role: doctor}}
  phases: [{orders: [[Марк, block, Вера], [Аня, kill, Вера]]}]
  expect: [{}]

- name: A check that goes with a swap is about the first target alone.
  rules:
    <<: *book
    abilities: {<<: *abilities, check: {do: swap, also: [{do: learn, what: side}]}}
  players: {<<: *crowd, Аня: {role: cop}}
  phases: [{orders: [[Аня, check, Марк, Вера]]}]
  expect: [{results: [[Аня, side, Марк, mafia]]}]
