"""Any input gives a legal game or a `RecordError`."""

from random import Random

import pytest

from games.records import RecordError, read, unpack, write
from games.rules import Board
from tests.records import samples

SEEDS = [spell(samples.GAME.at(12)).encode() for spell in samples.FORMATS + samples.FORUM_FORMATS]
SEEDS.append(samples.LATER_VERSION.encode())
SCRAPS = [
    *(bytes([byte]) for byte in b'[]{}()",;:-*#\\\n\x00\xff09az'),
    *(text.encode() for text in ("٣", "²", "İ", "ſ", "\\ud800", "\\U99999999", "null", "1e999")),
    *(
        b"9" * 5000,
        b"\xff\xfe",
        b"Round 2",
        b"B resigns",
        b"C leaves",
        b"{1.5}",
        b";r[resign]",
        b'[Start "swedish"]',
    ),
]


def mutate(data, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        other = rng.choice(SEEDS)
        spliced = other[rng.randrange(len(other)) :][: rng.randrange(30)]
        insert = rng.choice([b"", rng.choice(SCRAPS), spliced, rng.randbytes(2)])
        data = data[:at] + insert + data[at + rng.choice([0, 1, 1, 8, 999]) :]
    return data


@pytest.mark.parametrize("seed", range(len(SEEDS)))
def test_damaged_files(seed):
    rng = Random(seed)
    outcomes = set()
    for _ in range(600):
        try:
            record = read(mutate(SEEDS[seed], rng), rng.choice([None, Board(5, 5)]))
        except RecordError as error:
            message = str(error)
        else:
            message = ""
            assert read(write(record).encode()) == record
        assert message.isprintable()
        assert len(message) < 200
        outcomes.add(bool(message))
    assert outcomes == {True, False}


@pytest.mark.parametrize("packed", [False, True])
def test_damaged_bundles(packed):
    rng, outcomes = Random(packed), set()
    for _ in range(1500):
        text = b"\n\n".join([rng.choice(SEEDS)] * 3)
        try:
            for piece in unpack(mutate(samples.zipped({"a": text}) if packed else text, rng)):
                piece.read(Board(5, 5))
        except RecordError as error:
            outcomes.add(str(error).isprintable())
        else:
            outcomes.add("read")
    assert outcomes == {True, "read"}
