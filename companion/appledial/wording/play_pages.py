"""Fixed words of the table page and the phone during a game. They import them from `/constants.js`.

A name in braces is filled in by `shared/words.js`.
"""

from appledial.wording import slides, waiting

WORDS = {
    # The slides, and the practice round.
    "how_to_play": slides.HOW_TO_PLAY,
    "show_slides": "Learn it in a minute",
    "no_slides": "No, thanks",
    "slide_number": "Slide {number} of {count}",
    "previous_slide": "Back",
    "next_slide": "Next",
    "skip_slides": "Skip",
    "end_slides": "Let's play",
    "tip": "Why?",
    # Sound.
    "sound_on": "Turn the sound on",
    "narrator": "Narrator",
    # Waiting.
    "nudge": waiting.NUDGE,
    "skip_to_end": waiting.SKIP_TO_END,
    "start_clock": "Start the clock",
    "guess": "Sweet or poison? Guess, just for fun.",
    "guessed": "Your guess stays secret until the bite.",
    "guess_sweet": "Sweet",
    "guess_poison": "Poison",
    "guess_right": "Right!",
    "guess_wrong": "Wrong!",
    # A spin.
    "how_to_spin": "Hide the screen from the others. Then swipe either way, or tap an arrow.",
    "how_to_peek": "The apple does not turn. Hide the screen from the others, and look.",
    "clockwise": "Clockwise",
    "counterclockwise": "Counterclockwise",
    "peek": "Look at the face",
    "look_again": "Look again",
    "turning": "Turning…",
    "face_is_hidden": "It is hidden.",
    "face_is_sweet": "It is sweet.",
    "face_is_skull": "It is poisoned.",
    # For screen readers.
    "use_earphones": "What comes next is secret. Use earphones, or the table will hear it.",
    "hand": "Your hand, which is secret: use earphones",
    "brown_card_to_answer": (
        "The Brown Card is: {sentence} Use earphones, since your hand and your answer are secret."
    ),
    "answer_read": "Answer {number} of {count}: {sentence}",
    "answer_won": "The winning answer: {sentence}",
    "seed_pick": "Pick this: answer {number}",
    "seed_steve": "That's Steve Jobs: answer {number}",
    "planted_pick": "{name} says to pick answer {number}.",
    "planted_steve": "{name} says that answer {number} is Steve's.",
    "scores": "Scores",
    "score": "{name}: points {points}",
    "score_and_poison": "{name}: points {points}, poison {poison}",
    "score_when_out": "{name}: out",
    # A seat that keeps to its phone.
    "always_on_phone": "Always play on this phone",
    "why_on_phone": "Even if the others pass the dial. It suits a screen reader, or large text.",
}
