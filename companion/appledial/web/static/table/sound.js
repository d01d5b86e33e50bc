// The table's sounds, all synthesised. They mark public events only.

import { spoken } from "../shared/sentence.js";
import { LANGUAGE } from "../shared/words.js";
import { narrator, readAloud, sound } from "./switches.js";

const WITCH = { pitch: 1.7, rate: 0.95 };

let audio = null;
let voiceAwake = false;

/** Browsers allow sound only once the page has been touched; `then` is told when it has. */
export function wakeOnTouch(then) {
  const wake = (event) => {
    // A key on a button ends in a click, which must find the sound as the button showed it.
    if (event.type === "keydown" && event.target.closest("button")) return;
    if (!audio) then();
    if (wakeVoice(event)) then();
    (audio ??= new AudioContext()).resume().catch(() => {});
  };
  addEventListener("click", wake);
  addEventListener("keydown", wake);
}

/** Whether the page would make sound, if only somebody touched it. */
export function awaitsTouch() {
  return sound.on && audio === null;
}

export const audible = {
  get on() {
    return sound.on;
  },
  flip() {
    sound.flip();
    hush();
  },
};

/** The narrator is one of the sounds, so turning it on turns them on. */
export const narrating = {
  get on() {
    return narrator.on && sound.on;
  },
  flip() {
    if (sound.on || !narrator.on) narrator.flip();
    if (narrator.on && !sound.on) sound.flip();
    hush();
  },
};

/** Off until the page is touched, so that the first tap turns on a switch left on earlier. */
export const readingAloud = {
  get on() {
    return readAloud.on && voiceAwake;
  },
  flip() {
    if (voiceAwake || !readAloud.on) readAloud.flip();
    hush();
  },
};

// iOS drops every utterance until one has been asked for inside a tap. An empty one will do, and
// makes no sound. Browsers do not count Escape as a touch.
function wakeVoice(event) {
  const wanted = readAloud.on || narrating.on;
  if (voiceAwake || !canSpeak() || !wanted || event.key === "Escape") return false;
  speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  voiceAwake = true;
  return true;
}

function envelope(source, start, length, loudness) {
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(loudness, start + 0.008);
  gain.gain.exponentialRampToValueAtTime(0.001, start + length);
  source.connect(gain).connect(audio.destination);
}

function tone(delay, pitch, length, { type = "triangle", loudness = 0.2, slide = 1 } = {}) {
  const start = audio.currentTime + delay;
  const oscillator = new OscillatorNode(audio, { type });
  oscillator.frequency.setValueAtTime(pitch, start);
  oscillator.frequency.exponentialRampToValueAtTime(pitch * slide, start + length);
  envelope(oscillator, start, length, loudness);
  oscillator.start(start);
  oscillator.stop(start + length);
}

function noise(delay, frequency, length) {
  const start = audio.currentTime + delay;
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * length), audio.sampleRate);
  buffer.getChannelData(0).forEach((_, at, samples) => (samples[at] = Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(audio, { buffer });
  const band = new BiquadFilterNode(audio, { type: "bandpass", frequency });
  envelope(source.connect(band), start, length, 0.7);
  source.start(start);
}

const tune = (pitches, gap, length, voice) =>
  pitches.forEach((pitch, at) => tone(at * gap, pitch, length, voice));

const CUES = {
  roll: () => [0, 0.09, 0.2, 0.34, 0.5, 0.7].forEach((at) => noise(at, 2400 - 1600 * at, 0.06)),
  offer: () => tune([659, 622, 466], 0.16, 0.4, { type: "sine" }),
  bite() {
    [0, 0.05, 0.11].forEach((at) => noise(at, 1800 - 6000 * at, 0.16));
    for (const at of [0.45, 0.62, 1, 1.17]) tone(at, 90, 0.18, { loudness: 0.6, slide: 0.5 });
  },
  sweet: () => tune([523, 659, 784, 1047], 0.07, 0.5),
  poison: () => tune([220, 208, 147], 0.2, 0.7, { type: "sawtooth", loudness: 0.1, slide: 0.85 }),
  nudge: () => [0, 0.18, 0.36].forEach((at) => tone(at, 180, 0.12, { loudness: 0.5, slide: 0.6 })),
  card: () => noise(0, 3200, 0.14),
  win: () => tune([392, 523, 659, 784, 659, 784, 1047], 0.14, 0.7),
};

export function play(cue) {
  if (sound.on && audio?.state === "running") CUES[cue]();
}

const hasSpeech = "speechSynthesis" in window;

/**
 * A browser with no voice for the page's language would read in another's, so the page is silent.
 * An empty list proves nothing: voices load late, and some browsers speak without listing any.
 */
export function canSpeak() {
  if (!hasSpeech) return false;
  const voices = speechSynthesis.getVoices();
  return !voices.length || voices.some((voice) => voice.lang.split(/[-_]/)[0] === LANGUAGE);
}

function say(text, manner) {
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: LANGUAGE }, manner));
}

/** Reads a Sentence aloud, cutting off the one before so that the voice keeps up with the page. */
export function speak(sentence) {
  if (!canSpeak() || !readAloud.on) return;
  hush();
  say(spoken(sentence));
}

/** Speaks in a witch's voice: high and slow. A voice that has no pitch ignores it. */
export function narrate(lines, { interrupt }) {
  if (!voiceAwake || !canSpeak() || !narrating.on || !lines.length) return;
  if (interrupt) hush();
  for (const line of lines) say(line, WITCH);
}

function hush() {
  if (hasSpeech) speechSynthesis.cancel();
}
