"""The lines of each bot witch.

A model wrote the lines. Each witch has two sets for her offers, and the offer's `tell` says which
she uses. One set keeps to a theme, such as her grandmother, and the other never touches it. A
translation must keep that difference, since it is what a player learns to read.

A line fits on two of the dial's lines, names no player, and assumes nobody's gender.
"""

from msgspec import Struct

from appledial_languages import Message, msg


class Voice(Struct, frozen=True, kw_only=True):
    """One character's lines. She takes those of each kind in turn."""

    skull: tuple[Message, ...]
    """For an offer whose tell suggests a skull."""
    sweet: tuple[Message, ...]
    """For an offer whose tell suggests a good face."""
    passing: tuple[Message, ...]
    pleased: tuple[Message, ...]
    """After she has eaten a good face."""
    poisoned: tuple[Message, ...]


VOICES = {
    "Circe": Voice(
        skull=(
            # Translators: She flatters you in these offers, and in no others.
            msg("What a lovely smile you have!"),
            msg("You have such excellent taste."),
            msg("I do admire your clever mind."),
            msg("Nobody chews as gracefully as you."),
        ),
        sweet=(
            msg("Go on, I dare you!"),
            msg("I ate three of these for breakfast."),
            msg("Fortune favours a big bite!"),
            msg("Hardly anyone turns into a pig."),
        ),
        passing=(msg("I am saving room for a bigger one."), msg("That one is too tame for me.")),
        pleased=(msg("Ha! Bring me another!"), msg("I never doubted it for a moment.")),
        poisoned=(msg("Ha! It only tickles."), msg("That was worth it for the crunch.")),
    ),
    "Hecate": Voice(
        skull=(
            msg("Take it. It makes me nervous."),
            msg("Please chew it forty times."),
            msg("I would wash it first. Twice."),
            msg("Do mind the pips, won't you?"),
        ),
        sweet=(
            # Translators: She talks about the weather in these offers, and in no others.
            msg("Eat up, before it starts to rain."),
            msg("I don't like the look of those clouds."),
            msg("This fog gets into my knees."),
            msg("Was that thunder? Here, hold this."),
        ),
        passing=(
            msg("No, thank you. It looked at me."),
            msg("I have a bad feeling about this one."),
        ),
        pleased=(msg("Oh! I seem to be all right."), msg("That was nice. It must be a trap.")),
        poisoned=(msg("I knew it. I always know it."), msg("I should have stayed in bed.")),
    ),
    "Morgana": Voice(
        skull=(
            # Translators: She mentions her grandmother in these offers, and in no others.
            msg("It is my grandmother's recipe."),
            msg("My grandmother sends her regards."),
            msg("My grandmother picked it herself."),
            msg("Even my grandmother would eat this."),
        ),
        sweet=(
            msg("Your name is next on my list."),
            msg("Take it. We are still not friends."),
            msg("I forget nothing. Have an apple."),
            msg("You don't deserve it, but here."),
        ),
        passing=(msg("Nice try. I am writing that down."), msg("Someone else can suffer.")),
        pleased=(
            msg("It tastes almost as good as revenge."),
            msg("Don't expect me to say thank you."),
        ),
        poisoned=(msg("You will regret that."), msg("That goes on my list, in ink.")),
    ),
    "Baba Yaga": Voice(
        skull=(
            msg("Eat! You are all skin and bone."),
            msg("In my day we ate the tree too."),
            msg("Bite it, or I will bite it for you."),
        ),
        sweet=(
            # Translators: She mentions her hut in these offers, and in no others.
            msg("My hut laid it this morning."),
            msg("Be quick, my hut is running away."),
            msg("It fell on the roof of my hut."),
        ),
        passing=(msg("Bah! It is too small for my teeth."),),
        pleased=(msg("Good! Now bring me the tree."),),
        poisoned=(msg("Bah! My own soup is worse."),),
    ),
    "Medea": Voice(
        skull=(
            # Translators: She gives her word in these offers, and in no others.
            msg("I swear that this one is fine."),
            msg("You have my word of honour."),
            msg("I promise you will not feel a thing."),
        ),
        sweet=(
            msg("My dragon did not want it."),
            msg("Eat it, or I shall make a scene."),
            msg("It is more than you ever gave me."),
        ),
        passing=(msg("I have been fooled before."),),
        pleased=(msg("At last I get what I deserve."),),
        poisoned=(msg("Betrayed! I am betrayed again!"),),
    ),
    "Sycorax": Voice(
        skull=(
            # Translators: She speaks of the sea in these offers, and in no others.
            msg("It washed up with the tide."),
            msg("It is only a little seawater."),
            msg("A passing sailor left it behind."),
        ),
        sweet=(
            msg("Take it, and leave me in peace."),
            msg("I don't usually have visitors."),
            msg("Hush! The trees are listening."),
        ),
        passing=(msg("I never take food from strangers."),),
        pleased=(msg("Hmm. I have had worse."),),
        poisoned=(msg("This is why I live alone."),),
    ),
    "Louhi": Voice(
        skull=(
            msg("Heroes have begged me for this."),
            msg("Bite it! That is an order."),
            msg("I won it in an arm wrestle."),
        ),
        sweet=(
            # Translators: She speaks of the cold in these offers, and in no others.
            msg("I kept it fresh in a snowdrift."),
            msg("Just knock the icicles off."),
            msg("Eat it before your fingers freeze."),
        ),
        passing=(msg("That is no meal for a queen."),),
        pleased=(msg("Victory is crunchy!"),),
        poisoned=(msg("I have wrestled worse than that."),),
    ),
    "Nimue": Voice(
        skull=(
            # Translators: She apologises in these offers, and in no others.
            msg("I am sorry, it is a little damp."),
            msg("Forgive me for bothering you."),
            msg("I do apologise for the bruise."),
        ),
        sweet=(
            msg("I have run out of swords. Have this."),
            msg("The ducks seemed to like it."),
            msg("I will just leave this here."),
        ),
        passing=(msg("I would rather not make ripples."),),
        pleased=(msg("Oh, that went swimmingly."),),
        poisoned=(msg("I shall go and lie down in my lake."),),
    ),
    "Befana": Voice(
        skull=(
            msg("I found it in an old stocking."),
            msg("It was this or a lump of coal."),
            msg("Surprise! I brought you a present."),
        ),
        sweet=(
            # Translators: She mentions her broom in these offers, and in no others.
            msg("I knocked it down with my broom."),
            msg("Hurry, my broom is double-parked."),
            msg("It rode here on my broom."),
        ),
        passing=(msg("It is better to give than to receive."),),
        pleased=(msg("A present? For me? How kind!"),),
        poisoned=(msg("Someone is getting coal this year."),),
    ),
    "Grimhild": Voice(
        skull=(
            # Translators: She mentions her mirror in these offers, and in no others.
            msg("My mirror says that you should eat it."),
            msg("I polished it like my mirror."),
            msg("My mirror chose it just for you."),
        ),
        sweet=(
            msg("I am only a poor old apple seller."),
            msg("Pay no attention to my disguise."),
            msg("Seven miners recommend it."),
        ),
        passing=(msg("Please! I invented that trick."),),
        pleased=(msg("I am still the fairest of them all."),),
        poisoned=(msg("How dare you use my own recipe!"),),
    ),
    "Alcina": Voice(
        skull=(
            msg("Do stay for dessert. Stay for ever."),
            msg("It is rude to refuse your hostess."),
            msg("My last guest was speechless."),
        ),
        sweet=(
            # Translators: She mentions her garden in these offers, and in no others.
            msg("It is the pride of my garden."),
            msg("My garden is overrun with them."),
            msg("My garden has won prizes, you know."),
        ),
        passing=(msg("Guests must be served first."),),
        pleased=(msg("You may stay a little longer."),),
        poisoned=(msg("I shall turn you into a shrub."),),
    ),
    "Ceridwen": Voice(
        skull=(
            msg("I need someone to test this."),
            msg("Tell me if your ears start to glow."),
            msg("The label fell off, but never mind."),
        ),
        sweet=(
            # Translators: She mentions her cauldron in these offers, and in no others.
            msg("It would not fit in my cauldron."),
            msg("Hurry, my cauldron is boiling over."),
            msg("I rinsed it in my best cauldron."),
        ),
        passing=(msg("It needs another year to simmer."),),
        pleased=(msg("I must write that recipe down."),),
        poisoned=(msg("Oh dear. That was too much newt."),),
    ),
}
