# Ready roles. It is a rulebook in which nothing is dealt: a role is taken from it together with its
# abilities, its side and the roles that it mentions. A description says what the role is for; what it
# can do is worded from its keys.
name: Библиотека ролей

sides:
  town: {name: мирные, member: мирный житель}
  mafia: {name: мафия, wins: parity, knows_team: true, abilities: [hit]}
  yakuza: {name: якудза, wins: parity, knows_team: true, abilities: [katana]}
  maniac: {name: маньяк, wins: parity}
  cult: {name: секта, member: сектант, wins: parity, knows_team: true}
  neutral: {name: нейтралы, member: нейтрал, wins: never}

roles:
  # Мирные: те, кто узнаёт.
  citizen: {name: Мирный житель, side: town, description: Ваше оружие — слово и голос.}
  commissar: {name: Комиссар, side: town, abilities: [check], description: Главный сыщик города.}
  sergeant: {name: Сержант, side: town, succeeds: commissar, description: Правая рука комиссара.}
  cattani: {name: Комиссар Каттани, side: town, abilities: [inquiry, service_gun], description: "Сыщик, которому разрешено стрелять."}
  detective: {name: Детектив, side: town, abilities: [dossier], description: От вас не скрыть ничьё занятие.}
  journalist: {name: Журналист, side: town, abilities: [interview], description: Вы ловите людей на общих словах.}
  tramp: {name: Бомж, side: town, abilities: [doorstep], description: Вы ночуете под чужими окнами.}
  tracker: {name: Следопыт, side: town, abilities: [shadow], description: Вы ходите за людьми по пятам.}
  witness: {name: Свидетель, side: town, abilities: [lookout], description: Вы запоминаете лица убийц.}
  priest: {name: Священник, side: town, abilities: [confession], description: На исповеди откровенны оба.}
  coroner: {name: Патологоанатом, side: town, abilities: [autopsy], description: Мёртвые рассказывают вам больше живых.}
  paparazzi: {name: Папарацци, side: town, abilities: [scoop], description: Один снимок — и тайны больше нет.}

  # Мирные: те, кто спасает.
  doctor: {name: Доктор, side: town, abilities: [heal], description: Вы успеваете раньше убийц.}
  nurse: {name: Медсестра, side: town, succeeds: doctor, knows: [doctor], description: Вы учитесь у доктора.}
  bodyguard: {name: Телохранитель, side: town, abilities: [cover], description: Чужая жизнь вам дороже своей.}
  watchman: {name: Охранник, side: town, abilities: [ambush], description: К вашему подопечному лучше не соваться.}
  jailer: {name: Тюремщик, side: town, abilities: [lock_up], description: В камере не навредишь и не пострадаешь.}
  judge: {name: Судья, side: town, abilities: [acquit], description: Приговор города ещё не последнее слово.}
  reanimator: {name: Реаниматор, side: town, abilities: [resurrect], description: Однажды вы можете сотворить чудо.}

  # Мирные: те, кто мешает и бьёт.
  courtesan: {name: Путана, side: town, abilities: [visit], description: "С вами забывают и о делах, и о выборах."}
  lover: {name: Любовница, side: town, abilities: [date], description: Вашему гостю ночью не до дел.}
  sheriff: {name: Шериф, side: town, abilities: [revolver], description: Вы вершите правосудие сами.}
  sniper: {name: Снайпер, side: town, abilities: [rifle], description: "Одна пуля, зато без ошибки."}
  gunner: {name: Стрелок, side: town, abilities: [duel], description: Вы стреляете у всех на виду.}
  kamikaze: {name: Камикадзе, side: town, abilities: [blast], description: В одиночку вы на виселицу не пойдёте.}
  bomb: {name: Бомба, side: town, takes_killer: true, description: Трогать вас опасно.}
  paranoid: {name: Параноик, side: town, abilities: [alarm], description: Вы не ждёте гостей.}
  mirror: {name: Зеркало, side: town, abilities: [looking_glass], description: "Кто с чем придёт, то и получит."}
  driver: {name: Таксист, side: town, abilities: [ride], description: После вашей смены все ночуют не дома.}
  thief: {name: Вор, side: town, abilities: [pickpocket], description: Вы крадёте самое ценное — голос.}
  cupid: {name: Купидон, side: town, abilities: [arrows], description: Ваши стрелы соединяют навсегда.}
  donor: {name: Донор, side: town, abilities: [donation], description: Вы делитесь чутьём с честными людьми.}

  # Мирные без ночного хода.
  mayor: {name: Мэр, side: town, vote_weight: 2, description: К вам прислушивается весь город.}
  elder: {name: Старейшина, side: town, pardons: 1, revealed: [pardoned], description: Город помнит ваши заслуги.}
  immortal: {name: Бессмертный, side: town, armour: always, description: Ночь вам не страшна.}
  armoured: {name: Броник, side: town, armour: 1, description: Вы спите в бронежилете.}
  lucky: {name: Счастливчик, side: town, luck: 50, description: Вы родились в рубашке.}
  mason: {name: Масон, side: town, room: true, description: "Вам есть кому верить, если масонов хотя бы двое."}
  suspect: {name: Подозреваемый, side: town, looks_like: mafioso, description: "Вы чисты, но прошлое говорит против вас."}
  celebrity: {name: Знаменитость, side: town, revealed: [start], description: Вас знают в лицо.}
  understudy: {name: Дублёр, side: town, inherits: true, description: Вы готовы заменить любого.}

  # Мафия.
  mafioso: {name: Мафиози, side: mafia, description: "Днём вы обычный горожанин, а ночью решаете, кому не проснуться."}
  don: {name: Дон, side: mafia, abilities: [seek], description: Глава семьи.}
  godfather: {name: Крёстный отец, side: mafia, looks_like: citizen, description: Ваша репутация безупречна.}
  lawyer: {name: Адвокат, side: mafia, abilities: [alibi], description: У ваших клиентов всегда есть алиби.}
  framer: {name: Провокатор, side: mafia, abilities: [frame], description: Вы подбрасываете улики невиновным.}
  consigliere: {name: Консильери, side: mafia, abilities: [bribe], description: Советник семьи знает всё обо всех.}
  hitman: {name: Киллер, side: mafia, abilities: [contract], description: Для особых случаев у семьи есть вы.}
  ninja: {name: Ниндзя, side: mafia, abilities: [shuriken], description: Вас никто никогда не видел.}
  poisoner: {name: Отравитель, side: mafia, abilities: [poison, antidote], description: Вы не любите шума.}
  blackmailer: {name: Шантажист, side: mafia, abilities: [blackmail], description: Вы умеете просить о молчании.}
  kidnapper: {name: Похититель, side: mafia, abilities: [kidnap], description: Ваш гость проводит ночь в подвале.}
  hypnotist: {name: Гипнотизёр, side: mafia, abilities: [hypnosis], description: "Люди делают то, что нужно вам."}
  recruiter: {name: Вербовщик, side: mafia, abilities: [recruit], description: От вашего предложения не отказываются.}
  werewolf:
    name: Оборотень
    side: mafia
    in_team: false
    looks_like: citizen
    becomes: {role: mafioso, when_gone: [don, mafioso]}
    description: Вы ждёте своего часа среди мирных.

  # Остальные.
  yakuza: {name: Якудза, side: yakuza, description: "Вашему клану мешают и мирные, и мафия."}
  maniac: {name: Маньяк, side: maniac, abilities: [stab], description: Вы один против всех.}
  arsonist: {name: Поджигатель, side: maniac, abilities: [petrol, fire], description: "Вы долго готовитесь, зато горит всё разом."}
  preacher: {name: Проповедник, side: cult, abilities: [sermon], description: "Вы не убиваете, а убеждаете."}
  cultist: {name: Сектант, side: cult, description: Вы уверовали.}
  suicide: {name: Самоубийца, side: neutral, goal: hanged, description: Ведите себя как можно подозрительнее.}
  martyr: {name: Мученик, side: neutral, goal: killed, description: "Сделайте так, чтобы убийцы сочли вас опасным."}
  survivor: {name: Выживший, side: neutral, goal: survives, abilities: [vest], description: "Вам всё равно, кто победит."}
  tourist: {name: Турист, side: neutral, vote_weight: 0, armour: always, description: Вы здесь проездом.}
  double: {name: Двойник, side: neutral, abilities: [mimicry], description: Своего лица у вас пока нет.}
  amnesiac:
    name: Потерявший память
    side: neutral
    becomes: {role: [citizen, doctor, mafioso], night: 3}
    description: "Скоро вы вспомните, кто вы такой."

abilities:
  hit: {name: выстрел, do: kill, kind: shot}
  katana: {name: удар катаной, do: kill, kind: blade, words: [зарубить]}
  check: {name: проверка, do: learn, what: side, self: false}
  inquiry: {name: проверка, do: learn, what: side, self: false}
  service_gun: {name: выстрел, do: kill, kind: shot, self: false, words: [стрелять]}
  dossier: {name: расследование, do: learn, what: role, self: false, words: [досье]}
  interview: {name: интервью, do: learn, what: same_side, self: false}
  doorstep: {name: ночёвка, do: learn, what: visitors, words: [ночевать]}
  shadow: {name: слежка, do: learn, what: visited, self: false}
  lookout: {name: наблюдение, do: learn, what: attackers, self: false}
  confession: {name: исповедь, do: learn, what: side, mutual: true, self: false, words: [исповедовать]}
  autopsy: {name: вскрытие, do: learn, what: role, dead: true, self: false, charges: 3, words: [вскрывать]}
  scoop: {name: разоблачение, do: reveal, charges: 1, self: false, words: [фотографировать, снимок]}
  heal: {name: лечение, do: protect, self: once, repeat: not_running}
  cover: {name: прикрытие, do: bodyguard}
  ambush: {name: охрана, do: protect, also: [{do: trap}], self: false, repeat: not_running, charges: 2}
  lock_up: {name: арест, do: block, also: [{do: protect}], self: false, repeat: not_running, words: [посадить, камера]}
  acquit: {name: оправдание, do: protect, from: hanging, when: day, charges: 1, words: [оправдать]}
  resurrect: {name: воскрешение, do: revive, charges: 1, words: [реанимировать]}
  visit: {name: визит, do: block, self: false, also: [{do: ballot, weight: 0}], words: [соблазнять]}
  date: {name: свидание, do: block, self: false, repeat: not_running, words: [соблазнять]}
  revolver: {name: выстрел, do: kill, kind: shot, self: false, words: [стрелять]}
  rifle: {name: выстрел, do: kill, kind: shot, self: false, charges: 1, only_if: {not_side: [town]}, words: [стрелять]}
  duel: {name: выстрел, do: kill, kind: shot, self: false, charges: 1, when: day, public: true, words: [стрелять]}
  blast: {name: взрыв, do: kill, kind: blast, when: hanged, words: [взорвать]}
  ride: {name: поездка, do: swap, words: [подвезти]}
  pickpocket: {name: кража голоса, do: ballot, weight: 0, self: false, repeat: not_running, words: [красть]}
  arrows: {name: стрелы любви, do: link, until_night: 1, words: [влюбить, поженить]}
  donation: {name: донорство, do: lend, ability: hunch, self: false, repeat: never, only_if: {side: [town]}, words: [кровь]}
  hunch: {name: чутьё, do: learn, what: side, self: false}
  seek: {name: поиск комиссара, do: learn, what: is_role, role: commissar, self: false}
  alibi: {name: алиби, do: disguise, as: citizen, words: [защищать]}
  frame: {name: подстава, do: disguise, as: mafioso, self: false, words: [подставить, улики]}
  bribe: {name: подкуп, do: learn, what: role, tell: [team], self: false, words: [подкупить]}
  contract: {name: заказ, do: kill, kind: shot, charges: 1, self: false}
  poison: {name: яд, do: kill, kind: poison, delay: 1, charges: 2, self: false, words: [отравить]}
  antidote: {name: противоядие, do: antidote}
  blackmail: {name: шантаж, do: silence, of: [posts, vote], announced: true, self: false, repeat: not_running, words: [шантажировать]}
  kidnap: {name: похищение, do: block, self: false, repeat: not_running, words: [похитить]}
  hypnosis: {name: гипноз, do: redirect, words: [гипнотизировать]}
  recruit: {name: вербовка, do: convert, to: mafioso, charges: 1, self: false, only_if: {role: [citizen]}}
  stab: {name: убийство, do: kill, kind: blade, self: false}
  sermon: {name: проповедь, do: convert, to: cultist, nights: odd, self: false, only_if: {side: [town]}, words: [обратить]}
  vest: {name: бронежилет, do: protect, aim: self, charges: 2}
  alarm: {name: оборона, do: repel, aim: self, charges: 2}
  looking_glass: {name: отражение, do: reflect, aim: self, charges: 2}
  shuriken: {name: сюрикэн, do: kill, kind: blade, unseen: true, charges: 1, self: false, words: [сюрикен]}
  petrol: {name: бензин, do: douse, self: false}
  fire: {name: поджог, do: ignite}
  mimicry: {name: перевоплощение, do: copy, dead: true, self: false, from_night: 2}
