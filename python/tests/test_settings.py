"""The command's flags come from the table of settings, and the stubs and the schema must agree."""

import json
import pathlib
import re
import subprocess
import sys
import typing

import pytest
from linecall import connect, dominoes

ROOT = pathlib.Path(__file__).parents[2]
GAMES = {"connect": connect, "dominoes": dominoes}
# Python has arguments and results in the place of these.
ONLY_FLAGS = {"board", "moves", "tiles", "to", "output", "force", "numbers", "explain", "help"}


def help_of(*words):
    call = [sys.executable, "-m", "linecall", *words, "--help"]
    return subprocess.run(call, capture_output=True, encoding="utf-8", check=True).stdout


VERBS = [
    (game, verb)
    for game in GAMES
    for verb in re.findall(r"^  (\w+)  ", help_of(game), re.M)
    if verb not in ("book", "help")
]


def flags(game, verb):
    """Each flag by its keyword, with its choices if it has any."""
    text = help_of(game, verb).split("Examples:")[0]
    found = {}
    for entry in re.split(r"\n {2,6}(?=-)", text)[1:]:
        name = re.match(r"(?:-\w, )?--?(?:no-)?([\w-]+)", entry)[1].replace("-", "_")
        choices = re.search(r"\[possible values: (.*?)\]", " ".join(entry.split()))
        found[{"from": "format"}.get(name, name)] = choices and set(choices[1].split(", "))
    return {name: choices for name, choices in found.items() if name not in ONLY_FLAGS}


def keywords(game, verb):
    function = getattr(GAMES[game], verb if verb in ("sample", "play") else f"{verb}_files")
    options = re.fullmatch(r"Unpack\[(\w+)\]", function.__annotations__["options"])[1]
    return typing.get_type_hints(function.__globals__[options])


def test_every_verb_is_listed():
    assert len(VERBS) >= 10


@pytest.mark.parametrize(("game", "verb"), VERBS)
def test_the_stubs_have_each_flag_and_its_choices(game, verb):
    listed, typed = flags(game, verb), keywords(game, verb)
    # `grade` takes these as arguments of its own, and gives every position.
    own = {"count", "plies", "only"} if verb == "grade" else set()
    assert listed.keys() - own == typed.keys()
    for name, choices in listed.items():
        if choices and name not in {"format", *own}:
            assert set(map(str, typing.get_args(typed[name]))) == choices, name


@pytest.mark.parametrize("game", GAMES)
def test_the_schema_has_each_setting_of_a_record(game):
    call = [sys.executable, "-m", "linecall", game, "audit", "--map=?="]
    said = subprocess.run(call, capture_output=True, encoding="utf-8", check=False).stderr
    roles = set(re.findall(r"\w+", said.split("the roles are")[1].splitlines()[0]))
    schema = (ROOT / "docs/schema/record.schema.json").read_text(encoding="utf-8")
    described = {}
    json.loads(
        schema, object_hook=lambda part: described.update(part.get("properties", {})) or part
    )
    verbs = [verb for own, verb in VERBS if own == game]
    settings = {name for verb in verbs for name in flags(game, verb)} & roles
    assert len(settings) >= 9 and settings <= described.keys()
    for verb in verbs:
        for name, choices in flags(game, verb).items():
            assert name not in settings or all(choice in schema for choice in choices or ()), name


@pytest.mark.parametrize("name", ["all-fives", "All Fives", "ALL_FIVES"])
def test_a_choice_is_spelt_alike_everywhere(name, command, tmp_path):
    hand = {"moves": [{"player": 0, "tile": "5-5"}]}
    (tmp_path / "hand.json").write_text(json.dumps(hand))
    [flagged] = command("dominoes", "audit", tmp_path / "hand.json", "--rules", name)
    assert flagged["counts"] == [10]
    assert dominoes.audit(hand, rules=name)["counts"] == [10]
    assert dominoes.audit({**hand, "rules": name})["counts"] == [10]
