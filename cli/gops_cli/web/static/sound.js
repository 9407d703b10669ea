// Short sounds, made on the spot.

import { switches } from "./switches.js";

const CONCERT_A = 440;
const NOTE_SECONDS = 0.1;
const RING_SECONDS = 0.5;
const RUSTLE_SECONDS = 0.09;

/** Semitones from concert A. */
const TUNES = {
  take: [3, 10],
  give: [-9],
  tie: [-2, -2],
  win: [3, 7, 10, 15],
  loss: [-2, -6, -9],
  draw: [0, 5, 0],
};
/** The pitch of each noise that a card makes, in hertz. */
const RUSTLES = { slide: 1400, flip: 3200 };

/** @type {AudioContext | undefined} */
let context;

// A browser lets sound start only from a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!switches.sound || !("AudioContext" in window)) return;
    context ??= new AudioContext();
    context.resume();
  });
}

function speaker() {
  return switches.sound && context?.state === "running" ? context : undefined;
}

/** @param {keyof typeof TUNES} name */
export function chime(name) {
  const audio = speaker();
  if (!audio) return;
  TUNES[name].forEach((semitones, index) => {
    const frequency = CONCERT_A * 2 ** (semitones / 12);
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const start = audio.currentTime + index * NOTE_SECONDS;
    note.connect(fading(audio, 0.14, start, RING_SECONDS));
    note.start(start);
    note.stop(start + RING_SECONDS);
  });
}

/** @param {keyof typeof RUSTLES} name */
export function rustle(name) {
  const audio = speaker();
  if (!audio) return;
  const buffer = audio.createBuffer(1, audio.sampleRate * RUSTLE_SECONDS, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  noise
    .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: RUSTLES[name] }))
    .connect(fading(audio, 0.35, audio.currentTime, RUSTLE_SECONDS));
  noise.start();
}

/**
 * @param {AudioContext} audio
 * @param {number} loudness
 * @param {number} start
 * @param {number} seconds
 */
function fading(audio, loudness, start, seconds) {
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + seconds);
  volume.connect(audio.destination);
  return volume;
}
