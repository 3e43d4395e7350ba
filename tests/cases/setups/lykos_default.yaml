# lykos, the default mode: https://github.com/lykoss/lykos (21beca2)
# The totems are too many to be effects, so the two shamans are the master's to judge.
name: Оборотни
sides:
  village: {name: деревня, member: селянин}
  wolves: {name: волки, wins: parity, knows_team: true, abilities: [maul]}
  loners: {name: одиночки, wins: never}
roles:
  villager: {name: Селянин, side: village, count: rest}
  wolf: {name: Волк, side: wolves, count: {6: 1, 12: 2}}
  seer: {name: Провидец, side: village, count: 1, abilities: [see]}
  augur: {name: Авгур, side: village, count: {15: 1}, abilities: [divine]}
  cursed: {name: Проклятый, side: village, count: 1, looks_like: wolf}
  cultist: {name: Культист, side: wolves, count: {7: 1}, in_team: false, looks_like: villager}
  traitor:
    name: Предатель
    side: wolves
    count: {8: 1}
    looks_like: villager
    becomes: {role: wolf, when_gone: [wolf, werecrow, tough_wolf, cub]}
  harlot: {name: Блудница, side: village, count: {8: 1}, abilities: [visit]}
  matchmaker: {name: Сваха, side: village, count: {13: 1}, abilities: [match]}
  werecrow: {name: Ворон, side: wolves, count: {17: 1}, abilities: [observe]}
  detective: {name: Детектив, side: village, count: {13: 1}, abilities: [investigate]}
  tough_wolf: {name: Матёрый волк, side: wolves, count: {20: 1}, pardons: 1, immune: [shot]}
  hunter: {name: Охотник, side: village, count: {14: 1}, abilities: [hunt]}
  monster: {name: Монстр, side: loners, count: {16: 1}, immune: [bite], steals_win: true}
  bodyguard: {name: Телохранитель, side: village, count: {18: 1}, abilities: [guard]}
  sorcerer: {name: Колдун, side: wolves, count: {19: 1}, looks_like: villager, abilities: [sense]}
  gunner: {name: Стрелок, side: village, count: {10: 1}, abilities: [gun]}
  sharpshooter: {name: Снайпер, side: village, count: {22: 1}, abilities: [rifle]}
  amnesiac: {name: Беспамятный, side: village, count: {23: 1}, becomes: {role: [seer, hunter, wolf], night: 3}}
  mayor: {name: Мэр, side: village, count: {21: 1}, pardons: 1, revealed: [pardoned]}
  hag: {name: Ведьма, side: wolves, count: {24: 1}, looks_like: villager, abilities: [hex]}
  cub: {name: Волчонок, side: wolves, count: {24: 1}, bequeaths: rage, becomes: {role: wolf, when_gone: [wolf]}}
  shaman: {name: Шаман, side: village, count: {7: 1}, abilities: [totem]}
  crazed_shaman: {name: Безумный шаман, side: loners, count: {9: 1}, goal: survives, abilities: [totem]}
abilities:
  maul: {name: охота, do: kill, kind: bite}
  rage: {name: ярость, do: kill, kind: bite, self: false}
  see: {name: видение, do: learn, what: role, self: false}
  divine: {name: гадание, do: learn, what: side, sees_through: true, self: false}
  visit: {name: визит, do: follow, self: false, also: [{do: kill, aim: self, only_if: {role: [wolf, werecrow, tough_wolf]}}]}
  match: {name: сватовство, do: link, until_night: 1}
  observe: {name: полёт, do: learn, what: moved, self: false}
  investigate:
    name: расследование
    when: day
    do: learn
    what: role
    sees_through: true
    self: false
    also: [{do: reveal, aim: self, chance: 40}]
  hunt: {name: выстрел, do: kill, charges: 1, self: false}
  guard: {name: охрана, do: bodyguard}
  sense: {name: чутьё, do: learn, what: is_role, role: [seer, augur], self: false}
  gun:
    name: пальба
    when: day
    public: true
    charges: 2
    self: false
    do: kill
    kind: shot
    only_if: {side: [wolves]}
    also: [{do: kill, kind: shot, chance: 20, only_if: {not_side: [wolves]}}]
  rifle: {name: винтовка, when: day, public: true, charges: 1, self: false, do: kill, kind: shot, chance: 95}
  hex: {name: сглаз, do: silence, of: [orders], self: false, repeat: not_running}
  totem: {name: тотем, do: manual, repeat: not_running}
day: {first: false, majority: true, passes: 1, pass_from: 2, reveal: role}
end: {stalemate: 10}
