# By action, and for an ability by its first effect. service/demo/script.py describes the keys.
# Besides these phrases a player uses the example on his card, so an effect that is missing here is played too.
vote:
  aims: [foe]
  weight: 4
  in_public: 0.92
  say:
    - Голосую против {a.gen}
    - Голосую за {a.acc}
    - Мой голос — против {a.gen}
    - Голосую против **{a.gen}**
    - Отдаю голос за {a.acc}
    - "Голос: **{a.nom}**"
abstain: {weight: 0.3, in_public: 0.92, say: [Воздерживаюсь, Голосую против казни]}
pass: {weight: 0.1, say: [Сегодня пропускаю, Этой ночью я пас]}

effect_kill: {weight: 3}
effect_protect: {aims: [friend]}
effect_bodyguard: {aims: [friend]}
effect_trap: {aims: [friend]}
effect_disguise: {aims: [friend]}
effect_lend: {aims: [friend]}
effect_antidote: {aims: [anyone], weight: 0.5}
effect_revive: {aims: [gone]}
effect_learn:
  say:
    - Этой ночью проверяю {a.acc}
    - Проверьте, пожалуйста, {a.acc}
effect_block:
  say:
    - Иду к {a.dat}
    - Сегодня блокирую {a.acc}
