"""From bytes to text in every reader, back to a terminal, and onto the disk."""

import stat
import subprocess
import sys
from itertools import permutations

import pytest

import pokerlib as pl
from pokerlib.learning import Fitted
from pokerlib.players import CaseBase, Profile
from tests.histories.samples import CASH, PHH, only, read

ENCODINGS = "utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"
RULES = "profile 1\nname Zoë\nif preflop then raise to 7 bb\notherwise call\n"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_reader_detects_the_encoding(tmp_path, encoding):
    for text in CASH, PHH:
        assert "Zoë" in only(text.replace("Ann", "Zoë").encode(encoding)).names
    file = tmp_path / "file"
    file.write_text(RULES, encoding)
    assert Profile.load(file).name == "Zoë"
    for stored in CaseBase.from_hands(read(CASH).hands), Fitted.pros():
        stored.save(file)
        saved = file.read_text("utf-8")
        file.write_text(saved, encoding)
        # With no mark and so few words, chardet may take the wrong byte order.
        given = encoding if encoding.endswith(("-le", "-be")) else None
        type(stored).load(file, encoding=given).save(file)
        assert file.read_text("utf-8") == saved


def test_one_accent_at_the_end_of_a_long_file_decides():
    padding = "Ann said, hello\n" * 100_000
    text = padding + CASH.replace("Ann", "Zoë")
    assert "Zoë" in only(text.encode("cp1252")).names


def test_a_given_encoding_is_used(tmp_path):
    (tmp_path / "hands.txt").write_text(CASH.replace("Ann", "Борис"), "cp1251")
    (tmp_path / "rules").write_text(RULES.replace("Zoë", "Борис"), "cp1251")
    assert "Борис" in pl.read_hands(tmp_path, encoding="cp1251").hands[0].names
    assert Profile.load(tmp_path / "rules", encoding="cp1251").name == "Борис"


@pytest.mark.parametrize("reader", [pl.read_hands, Profile.load, CaseBase.load, Fitted.load])
@pytest.mark.parametrize("encoding", ["klingon", "hex", "", 8])
def test_an_unknown_encoding_is_refused(reader, encoding):
    with pytest.raises(pl.PokerError, match="encoding must be a name"):
        reader(__file__, encoding=encoding)


@pytest.mark.parametrize("text", [CASH.replace("$", "€"), f"[1]\n{PHH}"], ids=["text", "phh"])
def test_where_two_encodings_are_joined_every_hand_is_read_or_listed(text):
    hands = [text.replace("01", f"{n}1").replace("Ann", "Zoë") + "\n" for n in range(3)]
    for first, second in permutations(ENCODINGS, 2):
        log = read((hands[0] + hands[1]).encode(first) + hands[2].encode(second))
        assert len(log.hands) + len(log.skipped) >= 3, (first, second)


def test_the_shipped_files_need_no_chardet():
    """A page has it only once the reader has chosen a file."""
    code = (
        "import sys; sys.modules['chardet'] = None; import pokerlib as pl; p = pl.players\n"
        "pl.learning.Fitted.pros(); p.Profile.shipped('tight'); p.Casper()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_an_escape_code_is_printed_as_text():
    name = "\x1b[2J\x9bAnn"
    text = CASH.replace("Cat", name)
    log = read({f"{name}.txt": text.replace("d $7", "d $8") + text[:400]})
    players = pl.learning.statistics(log.hands)
    for thing in log.hands[0], *log.differences, *log.skipped, players, players[name]:
        assert "\\x1b[2J\\x9bAnn" in str(thing)
        assert not {"\x1b", "\x9b"} & {*str(thing), *repr(thing)}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_saving_keeps_a_files_mode(tmp_path, mode):
    file = tmp_path / "rules.txt"
    file.write_text("old")
    file.chmod(mode)
    Profile(RULES).save(file)
    assert (file.read_text("utf-8"), stat.S_IMODE(file.stat().st_mode)) == (RULES, mode)


def test_saving_refuses_a_read_only_file(tmp_path):
    file = tmp_path / "rules.txt"
    file.write_text("old")
    file.chmod(0o444)
    with pytest.raises(pl.PokerError, match="it is read-only"):
        Profile(RULES).save(file)
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(file, "old")]
