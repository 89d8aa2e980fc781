"""A pack that cannot be played is refused before the battle, by the place of its fault."""

import pytest

ARENA = "arenas.open = { left = [%s], right = [[[9, 1]]] }"


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        ("creaturs.imp = {}", "unknown table 'creaturs'; nearest: creatures"),
        ("[[creatures]]", "creatures: should be a table of rows by id"),
        ("creatures.imp.atacks = []", "creatures.imp: unknown key 'atacks'; nearest: attacks"),
        ("creatures.imp.stats.sped = 1", "unknown stat 'sped'; nearest: speed"),
        ("creatures.imp.stats.hp = true", "creatures.imp.stats: should be a number, not true"),
        ("creatures.imp.stats.hp = nan", "creatures.imp.stats.hp: should be"),
        ("creatures.imp.stats.hp = 1e30", "less than or equal to 1000000000"),
        ("passives.x.modifiers = [{ add.armor_pen = 1001 }]", "armor_pen is a share, from -1000 to 1000"),
        ("creatures.imp.stats = { defence = 1, defense = 2 }", "'defence' is given twice"),
        ('creatures.imp.attacks = ["mele"]', "unknown id in abilities 'mele'; nearest: melee"),
        ('creatures.imp.attacks = "melee"', "creatures.imp.attacks: should be a list"),
        ('creatures.imp.attacks = ["zap"]\nabilities.zap = {}', "give it a delivery of melee, reach or shot"),
        ('creatures."a\\u001b" = {}', r"'a\x1b' is no id"),
        (f"creatures.{'x' * 81} = {{}}", "1 to 80 printable characters"),
        ('abilities.zap.effects = [{ do = "damge" }]', "unknown effect 'damge'; nearest: damage"),
        ('{"creatures": {"imp": {"faction": "\\ud800"}}}', "creatures.imp.faction: should be a valid string"),
        ('abilities.zap.effects = ["damage"]', "effects[1]: an effect is a table with a `do`"),
        ('statuses.nap.sign = "bad"', "should be 'positive', 'negative' or 'neutral'"),
        ('passives.x.modifiers = [{ flags = ["flys"] }]', "nearest: flies"),
    ],
)
def test_a_bad_row_is_refused(user, duel, pack, message):
    refusal = user.is_refused("run", user.write(duel), "--mod", user.write(pack, "pack.toml"))
    assert refusal.startswith("oldensim: pack.toml: ")
    assert message in refusal


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        (ARENA % "[]", "arenas.open: each list of starting hexes needs at least one"),
        (ARENA % "[[20, 1]]", "arenas.open: [20, 1] is off the board"),
        ('passives.hero.abilities = ["melee"]', "Melee Attack needs the delivery 'cast'"),
    ],
)
def test_a_row_that_the_battle_cannot_use_is_refused(user, duel, pack, message):
    duel["left"]["hero"] = {}
    assert message in user.is_refused("run", user.write(duel), "--mod", user.write(pack, "pack.toml"))


def test_a_name_that_two_rows_share_asks_for_an_id(user, duel):
    duel["left"]["stacks"][0]["creature"] = "Lich"
    pack = user.write('creatures.my_lich.names.en = "Lich"', "pack.toml")
    assert "my_lich; give one of these ids" in user.is_refused("run", user.write(duel), "--mod", pack)
