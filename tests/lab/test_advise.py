"""`advise`, from Python and as a command."""

import signal

import pytest
from bots import BOTS
from puzzles import PUZZLES, draw_the_counter_with_a_single_creature
from table import army, mage, stack

import oldensim
from oldensim import Action
from oldensim.lab.advising.candidates import Candidate
from oldensim.lab.advising.results import Option, ranked
from oldensim.lab.racing.legs import Ending
from oldensim.lab.racing.track import Runner

BAIT = draw_the_counter_with_a_single_creature()[0]
FAST = ("-n", 8, "--agents", "quick", "--workers", 1)
TEMPTING = ["move to [7, 5]", "move to [6, 5]", "skip", "attack b from [4, 5]", "use Heroic Strike on brute"]


def advise(scenario, **options):
    battle = oldensim.load(scenario)
    return oldensim.advise(battle.view(battle.to_act), **{"n": 8, "agents": "quick", "workers": 1} | options)


@pytest.mark.parametrize(("puzzle", "tempting"), list(zip(PUZZLES, TEMPTING, strict=True)))
def test_the_right_move_comes_first_and_wins_and_the_tempting_one_is_told_apart(puzzle, tempting):
    scenario, is_right = puzzle()
    advice = advise(scenario, consider=tempting, n=12)
    best, *others = advice.to_json()["options"]
    assert is_right(advice.options[0].action)
    assert best["chance"]["value"] == 1
    assert [option["told_apart"] is not None for option in others if option["considered"]] == [True]


def test_wins_come_first_then_losses_then_the_order_of_search():
    def option(place, wins, gold):
        runner = Runner(None, None, 0)
        runner.endings = [Ending("win" if at < wins else "loss", gold + at * place % 7, (), 0) for at in range(100)]
        return Option(Candidate(Action("skip")), place, runner)

    options = [option(1, 50, 0), option(2, 89, 900), option(3, 90, 900), option(4, 90, 500)]
    assert [each.place for each in ranked(options)] == [4, 2, 3, 1]


def test_those_still_in_the_running_get_more_battles_and_any_workers_give_the_same():
    one, two = (advise(BAIT, n=20, agents=None, workers=workers, consider="skip").to_json() for workers in (1, 2))
    assert one == two
    assert one["agents"] == ["hasty", "guards"]
    battles = {option["action"]["do"]: option["battles"] for option in one["options"]}
    assert (battles["attack"], battles["skip"]) == (20, 8)


def test_one_move_is_listed_once_and_in_the_players_own_form():
    """The bait dies wherever it strikes from."""
    attacks = [each for each in advise(BAIT, consider="attack giant from [5, 4]").options if each.action.do == "attack"]
    assert [(each.action.origin, each.considered) for each in attacks] == [((5, 4), True)]


def test_losses_count_from_now_and_cut_off_battles_apart():
    hurt = stack("a", (0, 5), 5, "Skeleton", speed=0, initiative=9, state={"lost": 20})
    best = advise({"round_limit": 2, "left": army(hurt), "right": army(stack("b", (12, 5)))}).to_json()["options"][0]
    assert (best["truncated"], best["wins"]) == (8, 0)
    assert (best["gold"]["mean"], best["creatures"]["mean"], best["stacks"]["a"]["mean"]) == (0, 0, 0)


def test_twins_get_the_same_advice_unless_the_hero_is_supplied(user):
    def twin(seed, spells, traps):
        left = army(stack("a", (4, 5), 20, hp=10, damage=[3, 6], speed=3, initiative=9))
        hero = mage(spell_power=9, spells=spells)
        right = army(stack("b", (8, 5), 15, hp=10, damage=[3, 6], speed=3), hero=hero, traps=traps)
        return user.write({"seed": seed, "left": left, "right": right}, f"{seed}.json")

    twins = twin(1, [], []), twin(2, ["Fireball"], [{"spell": "Spatial Snare", "at": [6, 5]}])
    assert user.sees("advise", twins[0], *FAST) == user.sees("advise", twins[1], *FAST)
    known = [user.gets("advise", each, "--known-hero", *FAST) for each in twins]
    assert known[0]["options"][0]["gold"]["mean"] < known[1]["options"][0]["gold"]["mean"]
    assert list(known[1]["notes"]) == ["supplied"]


def test_in_the_tactics_phase_it_places_a_walker_within_reach(user):
    walker = stack("a", (0, 5), 30, hp=10, damage=[9, 9], speed=10, initiative=20)
    scenario = {"left": army(walker, tactics=True), "right": army(stack("b", (12, 5), 20, "Crossbowman"))}
    best, *others = user.gets("advise", user.write(scenario), "--consider", "place L1 at [0, 0]", *FAST)["options"]
    assert best["action"]["to"][0] == 1
    assert {each["words"] for each in others if each["told_apart"]} >= {"skip", "place a L1 at [0, 0]"}
    assert "place L1 at" in user.is_refused("advise", "battle.json", "--consider", "attack b")


def test_the_text_gives_a_line_of_play_and_a_view_gives_the_same(user):
    text = user.sees("advise", user.write(BAIT), "-n", 8, "--agents", "quick,guards")
    assert "bait L1: attack giant R1 from [4, 4] (you lose 1)" in text
    assert "quick against guards (approximate)" in text
    view = user.write(oldensim.load(BAIT).view("left").to_json(), "view.json")
    assert user.sees("advise", view, "-n", 8, "--agents", "quick,guards").split("\n")[1:] == text.split("\n")[1:]


def test_it_can_be_cancelled_and_ctrl_c_keeps_what_has_finished():
    shares = []
    advice = advise(BAIT, n=16, progress=lambda so_far: shares.append(so_far.progress), cancel=lambda: bool(shares))
    assert (advice.stopped, len(shares)) == ("cancelled", 1)
    with pytest.raises(KeyboardInterrupt) as caught:
        advise(BAIT, n=8, progress=lambda _: signal.raise_signal(signal.SIGINT))
    data = caught.value.result.to_json()
    assert data["stopped"] == "interrupted"
    assert 0 < data["battles"] < 8 * len(data["options"])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["-n", 0], "n: should be"),
        (["--seconds", "nan"], "seconds: should be"),
        (["--seed", -1], "seed"),
        (["--consider", "attack nobody"], "the action to consider"),
        (["--consider", "move to [12, 9]"], "the action to consider"),
        (["--agents", "clever"], "clever"),
        (["--enemy-hero", "Sorcery 3"], "no hero"),
        (["-n", 1, "--agents", f"{BOTS}:wordy"], "not an Action"),
    ],
)
def test_bad_input_is_refused(user, options, words):
    assert words in user.is_refused("advise", user.write(BAIT), *options)


def test_only_the_view_of_a_side_that_is_to_act_is_taken():
    battle = oldensim.load(BAIT)
    for given, words in (battle, "give a view"), (battle.view("right"), "left side is to act"):
        with pytest.raises(oldensim.BadInput, match=words):
            oldensim.advise(given)
    oldensim.play(battle, "quick", "quick")
    with pytest.raises(oldensim.BadInput, match="already over"):
        oldensim.advise(battle.view("left"))
