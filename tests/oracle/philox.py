"""The generator's stream as docs/random.md states it, in Python's integers. It shares nothing with the library."""

import itertools
import math

WORD = 2**32


def philox(counter, key):
    """Philox4x32-10, on four words and two."""
    (a, b, c, d), (k0, k1) = counter, key
    for _ in range(10):
        (high0, low0), (high1, low1) = divmod(0xD2511F53 * a, WORD), divmod(0xCD9E8D57 * c, WORD)
        a, b, c, d = high1 ^ b ^ k0, low1, high0 ^ d ^ k1, low0
        k0, k1 = (k0 + 0x9E3779B9) % WORD, (k1 + 0xBB67AE85) % WORD
    return a, b, c, d


def block(key, draw, position):
    """Two 64-bit words."""
    a, b, c, d = philox((*divmod(position, WORD)[::-1], *divmod(draw, WORD)[::-1]), divmod(key, WORD)[::-1])
    return a + b * WORD, c + d * WORD


def groups(key, draw, bits):
    """The first words of each eight blocks, and their second words."""
    for start in itertools.count(0, 8):
        halves = zip(*(block(key, draw, start + i) for i in range(8)), strict=True)
        yield [[(word >> shift) % 2**bits for word in half for shift in range(0, 64, bits)] for half in halves]


def words(key, count, bits=64, draw=0):
    return list(itertools.islice((word for group in groups(key, draw, bits) for half in group for word in half), count))


def uniforms(key, count, bits=64, draw=0):
    digits = 53 if bits == 64 else 24
    return [(word >> bits - digits) / 2**digits for word in words(key, count, bits, draw)]


def normals(key, count, bits):
    spare = 11 if bits == 64 else 8
    values = []
    for firsts, seconds in groups(key, 0, bits):
        if len(values) >= count:
            return values[:count]
        for wave in (math.sin, math.cos):
            for first, second in zip(firsts, seconds, strict=True):
                u = (first + (second % 2**spare // 2 + 0.5) / 2 ** (spare - 1)) / 2**bits
                angle = ((second >> spare) + 0.5) / 2 ** (bits - spare) - 0.5
                values.append(math.sqrt(-2 * math.log(u)) * wave(math.pi * angle) * (-1) ** (second % 2))


def below(key, spans, bits=64):
    """An integer below each span, from words of so many bits."""
    values = []
    for i, (first, span) in enumerate(zip(words(key, len(spans), bits), spans, strict=True)):
        further = ((word, 64) for turn in itertools.count() for word in block(key, 0, 2**60 + turn * 2**48 + i))
        attempts = itertools.chain([(first, bits)], further)
        values.append(next(word * span >> n for word, n in attempts if word * span % 2**n >= 2**n % span))
    return values


def shuffled(key, length, count):
    """The first places of a shuffled range."""
    places = {}
    for i, step in enumerate(below(key, range(length, length - count, -1))):
        places[i], places[i + step] = places.get(i + step, i + step), places.get(i, i)
    return [places[i] for i in range(count)]
