# The script for any rulebook that has none of its own. A table takes as many of the cast as it needs.
title: Тихий омут
any_ability: true

# A name in the nominative, genitive, dative, accusative and instrumental; once, if it does not decline.
cast:
  - {name: Марго, note: Марина, email: margo@gmail.test, client: gmail}
  - {name: "Граф, Графа, Графу, Графа, Графом", note: Антон, email: graf@yandex.test, client: yandex}
  - {name: "Белка, Белки, Белке, Белку, Белкой", note: Света, email: belka@mail.test, client: mailru}
  - {name: "Тимофей, Тимофея, Тимофею, Тимофея, Тимофеем", note: Костя, email: timofey@outlook.test, client: outlook}
  - {name: "Рыжая Лиса, Рыжей Лисы, Рыжей Лисе, Рыжую Лису, Рыжей Лисой", note: Алиса, email: fox@icloud.test, client: iphone}
  - {name: Nord, note: Дима, email: nord@home.test, client: thebat}
  - {name: "Снежок, Снежка, Снежку, Снежка, Снежком", note: Оля, email: snezhok@gmail.test, client: gmail}
  - {name: "Варвара, Варвары, Варваре, Варвару, Варварой", note: Тамара Ивановна, email: varvara@yandex.test, client: yandex}
  - {name: "Пингвин, Пингвина, Пингвину, Пингвина, Пингвином", note: Паша, email: penguin@mail.test, client: mailru}
  - {name: "Юля, Юли, Юле, Юлю, Юлей", note: Люба, email: yulia@outlook.test, client: outlook}
  - {name: "Звездочёт, Звездочёта, Звездочёту, Звездочёта, Звездочётом", note: Игорь, email: stars@icloud.test, client: iphone}
  - {name: "Аркадий, Аркадия, Аркадию, Аркадия, Аркадием", email: guest12@home.test, client: thebat}
  - {name: "Борис, Бориса, Борису, Бориса, Борисом", email: guest13@gmail.test, client: gmail}
  - {name: "Ефим, Ефима, Ефиму, Ефима, Ефимом", email: guest14@yandex.test, client: yandex}
  - {name: "Жанна, Жанны, Жанне, Жанну, Жанной", email: guest15@mail.test, client: mailru}
  - {name: "Зинаида, Зинаиды, Зинаиде, Зинаиду, Зинаидой", email: guest16@outlook.test, client: outlook}
  - {name: "Иннокентий, Иннокентия, Иннокентию, Иннокентия, Иннокентием", email: guest17@icloud.test, client: iphone}
  - {name: "Клавдия, Клавдии, Клавдии, Клавдию, Клавдией", email: guest18@home.test, client: thebat}
  - {name: "Леонид, Леонида, Леониду, Леонида, Леонидом", email: guest19@gmail.test, client: gmail}
  - {name: "Матвей, Матвея, Матвею, Матвея, Матвеем", email: guest20@yandex.test, client: yandex}
  - {name: "Нина, Нины, Нине, Нину, Ниной", email: guest21@mail.test, client: mailru}
  - {name: "Олег, Олега, Олегу, Олега, Олегом", email: guest22@outlook.test, client: outlook}
  - {name: "Прохор, Прохора, Прохору, Прохора, Прохором", email: guest23@icloud.test, client: iphone}
  - {name: "Раиса, Раисы, Раисе, Раису, Раисой", email: guest24@home.test, client: thebat}
  - {name: "Степан, Степана, Степану, Степана, Степаном", email: guest25@gmail.test, client: gmail}
  - {name: "Ульяна, Ульяны, Ульяне, Ульяну, Ульяной", email: guest26@yandex.test, client: yandex}
  - {name: "Фёдор, Фёдора, Фёдору, Фёдора, Фёдором", email: guest27@mail.test, client: mailru}
  - {name: "Харитон, Харитона, Харитону, Харитона, Харитоном", email: guest28@outlook.test, client: outlook}
  - {name: "Эдуард, Эдуарда, Эдуарду, Эдуарда, Эдуардом", email: guest29@icloud.test, client: iphone}
  - {name: "Яна, Яны, Яне, Яну, Яной", email: guest30@home.test, client: thebat}
  - {name: "Ангелина, Ангелины, Ангелине, Ангелину, Ангелиной", email: guest31@gmail.test, client: gmail}
  - {name: "Богдан, Богдана, Богдану, Богдана, Богданом", email: guest32@yandex.test, client: yandex}
  - {name: "Демьян, Демьяна, Демьяну, Демьяна, Демьяном", email: guest33@mail.test, client: mailru}
  - {name: "Егор, Егора, Егору, Егора, Егором", email: guest34@outlook.test, client: outlook}
  - {name: "Захар, Захара, Захару, Захара, Захаром", email: guest35@icloud.test, client: iphone}
  - {name: "Кира, Киры, Кире, Киру, Кирой", email: guest36@home.test, client: thebat}
  - {name: "Лариса, Ларисы, Ларисе, Ларису, Ларисой", email: guest37@gmail.test, client: gmail}
  - {name: "Никита, Никиты, Никите, Никиту, Никитой", email: guest38@yandex.test, client: yandex}
  - {name: "Оксана, Оксаны, Оксане, Оксану, Оксаной", email: guest39@mail.test, client: mailru}
  - {name: "Платон, Платона, Платону, Платона, Платоном", email: guest40@outlook.test, client: outlook}
  - {name: "Руслан, Руслана, Руслану, Руслана, Русланом", email: guest41@icloud.test, client: iphone}
  - {name: "Софья, Софьи, Софье, Софью, Софьей", email: guest42@home.test, client: thebat}
  - {name: "Трофим, Трофима, Трофиму, Трофима, Трофимом", email: guest43@gmail.test, client: gmail}
  - {name: "Элла, Эллы, Элле, Эллу, Эллой", email: guest44@yandex.test, client: yandex}
  - {name: "Ярослав, Ярослава, Ярославу, Ярослава, Ярославом", email: guest45@mail.test, client: mailru}
  - {name: "Инга, Инги, Инге, Ингу, Ингой", email: guest46@outlook.test, client: outlook}
  - {name: "Гордей, Гордея, Гордею, Гордея, Гордеем", email: guest47@icloud.test, client: iphone}
  - {name: "Дарья, Дарьи, Дарье, Дарью, Дарьей", email: guest48@home.test, client: thebat}
  - {name: "Вадим, Вадима, Вадиму, Вадима, Вадимом", email: guest49@gmail.test, client: gmail}
  - {name: "Римма, Риммы, Римме, Римму, Риммой", email: guest50@yandex.test, client: yandex}

spared: [partners]

talk:
  - "Всем доброго дня! Как спалось?"
  - "Что-то {a.nom} сегодня подозрительно молчит."
  - "{a.nom}, объяснись, пожалуйста: что это было?"
  - "Не верю я {a.dat}, ни единому слову."
  - "У {a.gen} слишком честные глаза. Так не бывает."
  - "Весь город только и шепчется, что про {a.acc}."
  - "Не торопитесь, до вечера ещё уйма времени."
  - "Кто-нибудь понимает, что вообще происходит?"
  - "Чай остыл, а ясности всё нет."
  - "Чем дольше я слушаю {a.acc}, тем мне тревожнее."
  - "> Мне скрывать нечего\n\nИменно так обычно и говорят."
  - "Совесть моя чиста, как улица ~~после дождя~~ поутру."

posts:
  - "{order}"
  - "{order}."
  - "{order}. Ничего личного."
  - "Уж больно гладкие речи. {order}."
  - "{order}. Интуиция меня редко подводит."
  - "> Давайте без спешки\n\nНекогда. {order}."

room:
  - "{a.nom} слишком много понимает."
  - "Днём держимся порознь и друг другу не поддакиваем."
  - "Кажется, {a.nom} о чём-то догадывается."
  - "Пока всё по плану. Главное — не суетиться."
  - "Не нравится мне, как {a.nom} задаёт вопросы."
  - "Пишите в тему почаще, молчунов подозревают первыми."
  - "{a.nom} нам пока верит, это пригодится."
