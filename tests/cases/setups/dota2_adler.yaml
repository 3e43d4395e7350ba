# dota2.ru, a closed game with a tourist: https://dota2.ru/forum/threads/mafija-s-adlerom-perezagruzka.1598381/
name: Закрытая с туристом
sides:
  town: {name: мирные}
  mafia: {name: мафия, wins: parity, knows_team: true, abilities: [hit]}
  neutral: {name: нейтралы, wins: never}
roles:
  don: {name: Дон, side: mafia, count: 1, abilities: [seek]}
  mafioso: {name: Маф, side: mafia, count: 2}
  sheriff: {name: Шериф, side: town, count: 1, abilities: [check]}
  actress: {name: Актриса, side: town, count: 1, abilities: [heal]}
  citizen: {name: Мирный, side: town, count: 5}
  tourist: {name: Турист, side: neutral, count: 1, vote_weight: 0, armour: always}
abilities:
  hit: {name: отстрел, do: kill}
  seek: {name: поиск шерифа, do: learn, what: is_role, role: sheriff}
  check: {name: проверка, do: learn, what: side}
  heal: {name: лечение, do: protect, self: false, repeat: not_running}
day: {reveal: nothing, vote_changes: 0, passes: 1, tie: all}
