# How words that the dictionary may lack are inflected.

# What the word ends in: how many letters to cut, and the endings from the genitive to the locative.
declensions:
  # Nouns.
  - [ия$, 1, и и|е ю ей и|е]
  - ["[гкхжчшщ]а$", 1, и е у ой|ей|ою е]
  - [а$, 1, ы е у ой|ей|ою е]
  - [я$, 1, и е ю ей|ею е]
  - [й$, 1, я ю я ем е|и]
  - [ь$, 1, я ю я ем е]
  - [ь$, 1, и и ь ью и]
  - [..о$, 1, а у о|а ом е]
  - ["[иьц]е$", 1, я|а ю|у е ем и|е]
  - ["[жчшщц]$", 0, а у а ем|ом е]
  - [(ов|ев|ин)$, 0, а у а ым е]
  - ["[бвгдзклмнпрстфх]$", 0, а у а ом е]
  # Adjectives.
  - ["..[ыо]й$|[гкх]ий$", 2, ого ому ого ым|им ом]
  - ["[жчшщн]ий$", 2, его ему его им ем]
  - [..ая$, 2, ой|ей ой|ей ую ой|ей ой|ей]
  - [..яя$, 2, ей ей юю ей ей]
  - [..ое$, 2, ого ому ое ым|им ом]
  - ["..(ова|ева|[кчшхгп]ина)$", 1, ой ой у ой ой]

# The infinitive's ending, and the endings for I, we, you, he, they and the two commands.
conjugations:
  овать: ую уем уешь ует уют уй уйте
  нуть: ну нем нешь нет нут ни ните
  ать: аю аем аешь ает ают ай айте
  ять: яю яем яешь яет яют яй яйте
  ить: ю|у|лю им ишь ит ят и|ь ите|ьте

# Which form of a verb an unknown word is, by its end.
verb_forms:
  mine: ..([аяу]ю|ну|[бвмп]лю)(сь)?$
  ours: ..([аяу]ем|нем)(ся)?$
  theirs: ..([аяун]ет|ит|[аяу]ют)(ся)?$
  past: ...[аиуя]л[аи]?(с[яь])?$
  infinitive: ..[аиуя]ть(ся)?$

# The cases of an ending on a Latin nick or a number: «Nord-у», «5-го».
cases:
  а я: nom gen acc
  у ю: dat acc
  ом ем ым м: ins loc
  ой ей: gen dat ins loc
  е: dat loc
  ы: gen
  и: gen dat loc
  ого го: gen acc
  ому му: dat
  ый й ая: nom
  ую: acc

prefixes: пере, под, при, про, раз, рас, вос, воз, об, от, за, на, по, вы, из, ис, до, у, с, о
