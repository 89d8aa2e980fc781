"""Small positions with one clearly right move. Each gives a scenario, and says whether an action is that move."""

from table import army, stack

from oldensim.engine import board


def scenario(left, right, **keys):
    return {"seed": 1, "left": left, "right": right} | keys


def beside(spot, other):
    return spot is not None and board.distance(board.cell_at(*spot), board.cell_at(*other)) == 1


def wait_rather_than_walk_into_reach():
    """Whoever strikes first wins. The enemy has to come, as the archer shoots; after the wait, it is ours to strike."""
    brawler = {"hp": 10, "damage": [12, 12], "speed": 4}
    left = army(stack("a", (3, 5), 20, initiative=9, **brawler), stack("bow", (0, 0), 6, "Crossbowman", initiative=1))
    right = army(stack("b", (11, 5), 22, initiative=5, **brawler))
    return scenario(left, right), lambda action: action.do == "wait"


def block_a_shooter():
    """The wall can hurt nobody, but beside the liches it keeps them from shooting the slow knights."""
    wall = stack("wall", (5, 5), 1, hp=2000, damage=[0, 0], speed=5, initiative=20)
    left = army(wall, stack("knights", (0, 9), 10, hp=30, damage=[45, 45], speed=3, initiative=1))
    right = army(stack("liches", (11, 5), 10, "Lich", speed=0))
    return scenario(left, right), lambda action: beside(action.to or action.origin, (11, 5))


def draw_the_counter_with_a_single_creature():
    """The giant's one counter would wipe out the main stack, which kills it in two blows otherwise."""
    bait = stack("bait", (4, 3), 1, speed=3, initiative=20)
    main = stack("main", (4, 5), 50, hp=10, damage=[11, 11], speed=3, initiative=10)
    giant = stack("giant", (5, 5), 1, hp=1000, damage=[450, 450], initiative=1, state={"turn": "done"})
    return scenario(army(bait, main), army(giant)), lambda action: (action.do, action.target) == ("attack", "giant")


def keep_a_friend_out_of_the_sweep():
    """From where it stands, or from behind the friend, the Phoenix would catch it."""
    left = army(stack("a", (4, 5), 4, "Phoenix"), stack("friend", (4, 4), 30, hp=5, damage=[9, 9]))
    right = army(stack("b", (5, 5), 12, hp=80, damage=[8, 8]))
    return scenario(left, right), lambda action: action.target == "b" and not beside(action.origin, (4, 4))


def save_focus_for_rapid_assault():
    """The hero's strike would spend the charge with which the Reavers escape a deadly counter."""
    scout = stack("scout", (0, 0), 1, initiative=50)
    left = army(scout, stack("reavers", (4, 5), 30, "Reaver", damage=[25, 25]), focus=6, hero={})
    brute = stack("brute", (5, 5), 1, hp=2000, damage=[2000, 2000], speed=0, state={"turn": "done"})
    return scenario(left, army(brute)), lambda action: action.do != "hero"


PUZZLES = [
    wait_rather_than_walk_into_reach,
    block_a_shooter,
    draw_the_counter_with_a_single_creature,
    keep_a_friend_out_of_the_sweep,
    save_focus_for_rapid_assault,
]
