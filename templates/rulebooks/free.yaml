name: Свободная игра
description: Для игры по своим правилам. Ночник считает голоса и собирает ночные письма, а итоги ночи подводит ведущий.

sides:
  town: {name: мирные, member: мирный житель}
  mafia: {name: мафия, knows_team: true}
  others: {name: одиночки, member: одиночка}

roles:
  citizen:
    name: Мирный житель
    side: town
    count: rest
    abilities: [letter]
    description: Если у вас есть особые способности, о них расскажет ведущий.
  mafioso:
    name: Мафиози
    side: mafia
    count: {3: 1, 7: 2, 10: 3, 14: 4, 18: 5, 22: 6, 26: 7, 30: 8, 34: 9, 38: 10}
    abilities: [letter]
    description: О том, как ходит мафия, расскажет ведущий.
  # Эту роль ведущий раздаёт вручную.
  loner:
    name: Одиночка
    side: others
    abilities: [letter]
    description: О вашей цели и способностях расскажет ведущий.

abilities:
  letter: {name: ночное письмо, do: manual, takes: text}

day: {reveal: nothing}
night: {by_master: true}
end: {judged: master}
