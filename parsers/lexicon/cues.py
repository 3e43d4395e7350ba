"""The kinds of small words that change what a sentence means. Their lists are in words/common.yaml."""

from enum import StrEnum, auto


class Cue(StrEnum):
    # What joins words and clauses.
    PREPOSITION = auto()
    AND = auto()
    OR = auto()
    BUT = auto()  # Opens an independent clause: «но», «поэтому».
    BECAUSE = auto()
    THAT = auto()  # Opens a dependent one: «что», «который».
    IF = auto()
    ELSE = auto()
    WHETHER = auto()

    # Saying no.
    NOT = auto()
    NOBODY = auto()
    WITHOUT = auto()
    INSTEAD = auto()
    CANCEL = auto()  # Takes an order back: «снимаю».
    BACK = auto()  # So does «беру голос назад».
    DECLINE = auto()  # Gives none: «пропускаю».
    SAVE = auto()  # The same, if it is said of the action: «берегу» патрон.
    REST = auto()  # May mean the same, or only bedtime: «сплю».

    # Changing one's mind.
    RETRACT = auto()  # What was said no longer holds: «хотя нет».
    UNDECIDED = auto()  # Nor was it meant: «ещё подумаю», «шучу».
    PROMISE = auto()  # The real order will follow: «напишу».
    SORRY = auto()  # Before another name in the order's own case, a correction: «простите».
    TURN = auto()  # A change of mind may follow: «впрочем».
    AMEND = auto()  # What follows replaces it: «вернее».

    # Not an order, or not yet.
    WOULD = auto()
    SUPPOSE = auto()
    MAYBE = auto()
    LATER = auto()
    EARLIER = auto()
    REGRET = auto()  # «Зря» охраняю.
    TODAY = auto()  # Ends talk of another day.
    ANY_MORE = auto()  # With a denial, takes an order back: «больше» не голосую.
    FORMER = auto()  # «Прошлый» ход.
    ASKS = auto()
    TAG = auto()  # Ends a statement with a question mark: «ладно?»
    SAYS = auto()
    ECHO = auto()  # Opens a line of our own letters.
    GREETING = auto()  # The name beside it is a form of address: «здравствуйте».
    CHAT = auto()  # Talk about a player that is never an order: «верю».

    # Verbs and nouns that lean on another word.
    GENERIC = auto()  # Stands for whatever the sender can do: «иду», «мой ход».
    CHOICE = auto()  # Of those, one that may be said of a vote: «выбираю».
    MESSAGE = auto()  # May stand for the order in it: прошлое «письмо».
    LIGHT = auto()  # Carries an action's noun: «даю» противоядие.
    DATIVE = auto()  # Its person is in the dative, whatever the dictionary says: «отомщу» Яну.
    RECEIVES = auto()  # Its subject is the target: метку «получает» Олег.
    WISH = auto()  # Carries its infinitive: «хочу» проверить.
    INTEND = auto()  # Does so without deciding: «собираюсь».
    DECIDED = auto()  # Does so in the past tense: «решил».
    LET = auto()
    VEHICLE = auto()  # Stands for its owner: «в покои» Ибрагима.
    RELATION = auto()  # Is somebody else: «соседа» Олега.

    # Which order, and which player.
    TEAM = auto()
    OWN = auto()
    MY = auto()  # Of the OWN words, one that a shooter says of the team's shot too.
    NIGHT = auto()  # «Ночной» ход.
    DAY = auto()
    OTHERS = auto()  # «Твой» голос.
    REFLEXIVE = auto()  # The verb has the sender for its target: «отмазываюсь».
    ONESELF = auto()  # After «свой» or «мой» it is the sender: свою «шкуру».
    FIRST = auto()
    SAME = auto()
    EMPHASIS = auto()
    SEAT = auto()  # The number after it is a seat.
    COUNTER = auto()  # The number after it is not: «ночь 2».
    FILLER = auto()  # Changes nothing.


SECOND_THOUGHT = frozenset({Cue.AMEND, Cue.RETRACT})
