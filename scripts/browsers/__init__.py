"""`make browsers`: a whole game of each kind in Firefox and in WebKit.

It starts `appledial play --sim --lan`. A host, a TV and three phones, each with its own cookies,
then play by clicks and keys: Rotten Apples dealt to phones, Rotten Apples with real cards, and
Apple Dearie on the emulated dial. After each game, the TV and a phone open it in the history.

A run fails on a script's error, a breach of the security policy, a minute with no progress, or a
wrong winner, score or number of rounds. In WebKit, an error while a page is still loading shows
only if it stops the game. On an overloaded machine a press of the emulated knob can last long
enough to be a hold, and the run then fails for lack of progress.
"""
