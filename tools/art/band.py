"""A small synthesiser and sequencer for the examples' music and effects. It needs NumPy and oggenc."""
import subprocess
import tempfile
import wave

import numpy as np

RATE = 22050
chance = np.random.default_rng(1)


def times(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def pitch(note):
    """Semitones above A4, of a name such as F#3."""
    return "C D EF G A B".index(note[0]) + note.count("#") - note.count("b") + 12 * int(note[-1]) - 57


def partials(frequency, weights):
    """Harmonics of a frequency that may change, leaving out those that would alias."""
    phase = np.cumsum(frequency) * 2 * np.pi / RATE
    return sum(weight * np.sin(number * phase) * np.clip((0.45 * RATE - number * frequency) / 500, 0, 1)
               for number, weight in enumerate(weights, 1))


def shaped(sound, attack=0.003, release=0.02):
    time = np.arange(len(sound)) / RATE
    return sound * np.minimum(1, time / attack) * np.minimum(1, time[::-1] / release)


def noise(seconds, low, high):
    """Noise between two frequencies, with its peak at 1."""
    count = len(times(seconds))
    frequency = np.fft.rfftfreq(count, 1 / RATE) + 1
    band = 1 / (1 + (low / frequency) ** 4) / (1 + (frequency / high) ** 4)
    sound = np.fft.irfft(np.fft.rfft(chance.normal(size=count)) * band, count)
    return sound / abs(sound).max()


def sweep(seconds, start, end, weights, decay):
    time = times(seconds)
    return shaped(partials(start * (end / start) ** (time / seconds), weights) * np.exp(-decay * time))


SQUARE = [number % 2 / number for number in range(1, 14)]
PULSE = [np.sin(number * np.pi / 4) / number for number in range(1, 14)]
SAW = [0.7 / number for number in range(1, 10)]
FLUTE = [1, 0.25, 0.12, 0.04]


def instrument(weights, decay=0.0, attack=0.005, ring=0.02, vibrato=0.0, dulling=0.0):
    """`ring` is how long a note outlasts its beats, and `dulling` how much sooner its overtones die."""
    def play(frequency, seconds):
        time = times(seconds + ring)
        wobble = 1 + vibrato * np.sin(time * 35) * np.clip(time * 4 - 0.5, 0, 1)
        fading = [weight * np.exp(-time * (decay + dulling * number)) for number, weight in enumerate(weights)]
        return shaped(partials(frequency * wobble, fading), attack, ring + 0.01)
    return play


DRUMS = {
    "k": sweep(0.14, 150, 40, [1], 18),
    "s": 0.7 * shaped(noise(0.16, 900, 6000) * np.exp(-24 * times(0.16))) + 0.3 * sweep(0.16, 220, 150, [1], 30),
    "h": 0.22 * shaped(noise(0.05, 5000, 10000) * np.exp(-70 * times(0.05)), 0.001),
}


def steps(text):
    """The start, length and word of each note. A dash holds the note before it, and a dot is a rest."""
    words = text.replace("|", " ").split()
    for start, word in enumerate(words):
        if word not in "-.":
            yield start, next((held for held, later in enumerate(words[start + 1:], 1) if later != "-"),
                              len(words) - start), word


def chords(names, pattern, octave):
    """For each chord, such as Am or F#, the pattern with its digits as the chord's notes upward from the root."""
    notes = "C C# D D# E F F# G G# A A# B".split()
    words = []
    for name in names.split():
        root = pitch(name.rstrip("m") + str(octave)) + 57
        tones = [root + 12 * (number // 3) + (0, 3 if name.endswith("m") else 4, 7)[number % 3] for number in range(9)]
        words += [notes[tones[int(step)] % 12] + str(tones[int(step)] // 12) if step.isdigit() else step
                  for step in pattern]
    return " ".join(words)


def song(step_seconds, step_count, parts, loops=True):
    """Each part is (instrument or DRUMS, notes, volume, echo). In a loop, what rings past the end joins the start."""
    step = round(step_seconds * RATE)
    length = step * step_count
    mix = np.zeros(length + 4 * RATE)
    for player, text, volume, echo in parts:
        for start, held, word in steps(text):
            sound = DRUMS[word] if player is DRUMS else player(440 * 2 ** (pitch(word) / 12), held * step_seconds)
            for repeat in range(4 if echo else 1):
                at = (start + 3 * repeat) * step
                mix[at:at + len(sound)] += sound * volume * echo ** repeat
    if not loops:
        return shaped(mix[:np.nonzero(abs(mix) > 0.002)[0][-1]])
    mix[:4 * RATE] += mix[length:]
    return mix[:length]


def layered(*sounds):
    mix = np.zeros(max(map(len, sounds)))
    for sound in sounds:
        mix[:len(sound)] += sound
    return mix


def jingle(player, step_seconds, text):
    return song(step_seconds, len(text.split()), [(player, text, 1, 0)], loops=False)


def blast(seconds, brightness):
    time = times(seconds)
    rumble = noise(seconds, 50, brightness / 5) * np.exp(-4 * time / seconds)
    crack = noise(seconds, 400, brightness) * np.exp(-12 * time / seconds)
    return shaped(rumble + 0.6 * crack + 0.5 * sweep(seconds, 110, 35, [1], 7 / seconds), 0.002, seconds / 4)


def write(path, sound, peak):
    """A WAV file, or Ogg Vorbis by its name, with its loudest sample at `peak`."""
    path.parent.mkdir(exist_ok=True)
    with tempfile.NamedTemporaryFile(suffix=".wav") as scratch:
        with wave.open(scratch.name if path.suffix == ".ogg" else str(path), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(np.round(sound / abs(sound).max() * peak * 32767).astype("<i2").tobytes())
        if path.suffix == ".ogg":
            subprocess.run(["oggenc", "--quiet", "--quality=1", "--serial=1", "-o", path, scratch.name], check=True)
