import pytest

from appledial.decks.cards import BrownCard
from appledial.decks.reading import builtin
from appledial.decks.sentence import Part, fill, plain
from appledial.decks.vocabulary import is_english


def filled(text, *answers):
    return plain(fill(BrownCard(text, text.count("____") or max(len(answers), 1)), answers))


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        ("A sad goose.", "a sad goose"),
        ("Wasps.", "wasps"),
        ("Forty geese", "forty geese"),
        ("Soggy toast.", "soggy toast"),
        ("Meeting Napoleon.", "meeting Napoleon"),
        ("Being on Mars.", "being on Mars"),
        ("The Queen.", "the Queen"),
        ("A Roman soldier.", "a Roman soldier"),
        ("My Aunt Sally.", "my Aunt Sally"),
        ("Self-loathing.", "self-loathing"),
        ("Unexpected guests.", "unexpected guests"),
        ("Newton's bruise.", "Newton's bruise"),
        ("Beyoncé.", "Beyoncé"),
        ("NASA.", "NASA"),
        ("I", "I"),
        ("Big Ben.", "Big Ben"),
        ("New York pizza.", "New York pizza"),
        ("The Lord of the Rings.", "The Lord of the Rings"),
        ("Spider-Man.", "Spider-Man"),
        ("James.", "James"),
        ("Shoes.", "shoes"),
        ("Potatoes.", "potatoes"),
        ("Puppies.", "puppies"),
        ("Beijing.", "Beijing"),
        ("Alfred's hat.", "Alfred's hat"),
        ("A-levels.", "A-levels"),
        ("A SAD GOOSE.", "A SAD GOOSE"),
        ("Dr. Who.", "Dr. Who"),
        ("Baker St.", "Baker St."),
        ("The U.S.A.", "the U.S.A."),
        ("Waiting...", "waiting..."),
        ('Saying "no."', 'saying "no"'),
        ('"Hello."', '"Hello"'),
        ("Bees!", "bees!"),
    ],
)
def test_mid_sentence_a_habit_goes_and_a_name_stays(answer, shown):
    assert filled("I like ____ a lot.", answer) == f"I like {shown} a lot."


@pytest.mark.parametrize(
    ("card", "answer", "sentence"),
    [
        ("____ won.", "a goose", "A goose won."),
        ("____ won.", "éclairs", "Éclairs won."),
        ("____ won.", "iPhones", "iPhones won."),
        ("____ won.", "3 geese", "3 geese won."),
        ("____ won.", '"art"', '"Art" won.'),
        ("Oh no! ____.", "geese", "Oh no! Geese."),
        ('He said "Go." ____ went.', "geese", 'He said "Go." Geese went.'),
        ('She said, "____."', "geese", 'She said, "Geese."'),
        ("“____,” he said.", "geese", "“Geese,” he said."),
        ('It is called "____".', "geese", 'It is called "Geese".'),
        ('The so-called "____" problem.', "A goose.", 'The so-called "a goose" problem.'),
        ('"Bring me ____," she said.', "A goose.", '"Bring me a goose," she said.'),
        ("Ask Dr. ____.", "geese", "Ask Dr. geese."),
        ("And then... ____.", "A goose.", "And then... a goose."),
        ("Menu: ____.", "A goose.", "Menu: a goose."),
        ("Roses are red,\n____ too.", "A goose.", "Roses are red,\na goose too."),
        ("Chapter One\n____", "a goose", "Chapter One\nA goose"),
        ("I like ____.", "A goose.", "I like a goose."),
        ("I like ____", "A goose.", "I like a goose."),
        ("I like ____.", "Baker St.", "I like Baker St."),
        ("Is it ____?", "Baker St.", "Is it Baker St.?"),
        ("I like ____.", "waiting...", "I like waiting..."),
        ("I like ____...", "waiting...", "I like waiting..."),
        ("I like ____...", "Baker St.", "I like Baker St..."),
        ("I like ____...", "A goose.", "I like a goose..."),
        ("I like ____.", "Bees!", "I like bees!"),
        ("Is it ____?", "Bees?", "Is it bees?"),
        ("Is it ____?", "Bees!", "Is it bees?"),
        ("Take ____, then go.", "Bees!", "Take bees, then go."),
        ('"Get ____," I said.', "Bees!", '"Get bees!" I said.'),
        ('I said "____".', "Bees!", 'I said "Bees!"'),
        ("I like ____.", 'saying "what?"', 'I like saying "what?"'),
        ("I like ____.", "bees (angry!)", "I like bees (angry!)."),
        ("I like ____.", "geese,", "I like geese."),
        ("I like ____.", "____", "I like ____."),
        ("Why?", "a goose", "Why? A goose."),
        ("Why?", "A goose.", "Why? A goose."),
        ("Why?", "bees!", "Why? Bees!"),
        ("梯子上站着谁？", "一只生气的鹅。", "梯子上站着谁？一只生气的鹅。"),
        ("梯子上站着谁？", "一只生气的鹅", "梯子上站着谁？一只生气的鹅。"),
        ("梯子上站着谁?", "NASA.", "梯子上站着谁?NASA。"),
        ("梯子上站着谁？", "鹅！", "梯子上站着谁？鹅！"),
        ("だれ？", "「ガチョウ。」", "だれ？「ガチョウ」。"),
        ("Who?", "一只生气的鹅。", "Who? 一只生气的鹅。"),
        ("我用____换了钱。", "一只鹅。", "我用一只鹅换了钱。"),
        ("我要____，谢谢。", "鹅！", "我要鹅，谢谢。"),
        ("कौन है?", "एक हंस।", "कौन है? एक हंस।"),
        ("मुझे ____ पसंद है।", "एक हंस।", "मुझे एक हंस पसंद है।"),
    ],
)
def test_capitals_and_punctuation(card, answer, sentence):
    assert filled(card, answer) == sentence


@pytest.mark.parametrize(
    ("card", "answer", "sentence"),
    [
        ("Er rief: „____!“", "ein Igel", "Er rief: „Ein Igel!“"),
        ("Er rief: »____!«", "ein Igel", "Er rief: »Ein Igel!«"),
        ("Das Wort „____“ fehlt.", "ein Igel", "Das Wort „ein Igel“ fehlt."),
        ("Nach dem „Hallo“ ____.", "ein Igel", "Nach dem „Hallo“ ein Igel."),
        ("Nach dem »Hallo« ____.", "ein Igel", "Nach dem »Hallo« ein Igel."),
        ("»Halt!« ____ kam.", "ein Igel", "»Halt!« Ein Igel kam."),
        ("Titel: „____“.", "Bienen!", "Titel: „Bienen!“"),
        ("„____“, rief er.", "Bienen!", "„Bienen!“, rief er."),
        ("____ hilft.", "»nein« sagen", "»Nein« sagen hilft."),
        ("Ich mag ____.", "ein lautes „Nein!“", "Ich mag ein lautes „Nein!“"),
        ("Ich mag ____ sehr.", "ein leises »Nein.«", "Ich mag ein leises »Nein« sehr."),
        ("Heute: ____.", "ein Igel", "Heute: ein Igel."),
        ("Nimm z. B. ____.", "ein Igel", "Nimm z. B. ein Igel."),
        ("¿____? ¡Nunca!", "un ganso", "¿Un ganso? ¡Nunca!"),
        ("Dime, ¿____?", "un ganso", "Dime, ¿un ganso?"),
        ("¡Mira! ¡____!", "¡abejas!", "¡Mira! ¡Abejas!"),
        ("¿Quieres ____?", "gritar ¡socorro!", "¿Quieres gritar socorro?"),
        ("¿Por qué?", "¡abejas!", "¿Por qué? ¡Abejas!"),
        ("Il crie~: «~____~!~»", "une oie", "Il crie~: «~Une oie~!~»"),
        ("Le mot «~____~» manque.", "une oie", "Le mot «~une oie~» manque."),
        ("«~Stop~!~» ____ arrive.", "l’oie", "«~Stop~!~» L’oie arrive."),
        ("Après «~bonjour~» ____.", "une oie", "Après «~bonjour~» une oie."),
        ("Au menu~: ____.", "une oie", "Au menu~: une oie."),
        ("Tu veux ____~?", "des abeilles~!", "Tu veux des abeilles~?"),
        ("Prends ____, vite.", "des abeilles~!", "Prends des abeilles, vite."),
        ("Titre~: «~____~».", "des abeilles~!", "Titre~: «~Des abeilles~!~»"),
        ("J’aime ____.", "crier «~non~!~»", "J’aime crier «~non~!~»"),
        ("Pourquoi~?", "«~œuf~»", "Pourquoi~? «~Œuf~»."),
    ],
)
def test_german_spanish_and_french_punctuation(card, answer, sentence):
    for space in " \xa0\u202f":  # "~" stands for each of the spaces that French is typed with.
        brown_card = BrownCard(card.replace("~", space), 1)
        parts = fill(brown_card, [answer.replace("~", space)], english=False)
        assert plain(parts) == sentence.replace("~", space)


def test_in_another_language_no_capital_goes_and_a_sentence_still_gets_one():
    card = BrownCard("____ mag ____.", 2)
    parts = fill(card, ["die Gans", "Butter auf dem Sofa."], english=False)
    assert plain(parts) == "Die Gans mag Butter auf dem Sofa."


@pytest.mark.parametrize(
    ("cards", "english"),
    [
        (["Ich mag ____.", "Butter auf dem Sofa"], False),
        (["Was ist in der Tasche?", "Ein Hamster", "Der Wind", "Finger in der Nase"], False),
        (["Je n'aime pas ____.", "Une table dans la cave"], False),
        (["果园里最吓人的是____。"], False),
        (["Dave's kayak", "A sad goose", "Gary"], True),
        (["A very damp Gerald.", "Kayaks", "Enid's trifle", "Prosecco"], True),
        (["The office microwave", "Brexit", "Gerald", "Sourdough"], True),
        (["Butter auf dem Sofa"], False),
        (["Wasps."], True),
        (["What is in the barrel?"], True),
        *((pack.answers, True) for pack in builtin()),
        *(([card.text for card in pack.prompts], True) for pack in builtin()),
    ],
)
def test_a_packs_language_is_told_from_its_words(cards, english):
    assert is_english(cards) == english


def test_two_answers_keep_their_order():
    assert filled("____ beats ____.", "a goose.", "An owl.") == "A goose beats an owl."
    assert filled("Name two.", "a goose", "an owl") == "Name two. A goose. An owl."


def test_a_preview_leaves_the_rest_blank():
    card = BrownCard("____ beats ____.", 2)
    assert fill(card, []) == (Part("____ beats ____.", False),)
    assert fill(card, ["a goose"]) == (Part("A goose", True), Part(" beats ____.", False))
    assert fill(BrownCard("Why?", 1), []) == (Part("Why?", False),)
    assert plain(fill(BrownCard("Name two.", 2), ["owls"])) == "Name two. Owls. ____."


def test_too_many_answers_are_a_fault_of_the_caller():
    with pytest.raises(ValueError, match="2 answers for 1"):
        fill(BrownCard("Why?", 1), ["a", "b"])
