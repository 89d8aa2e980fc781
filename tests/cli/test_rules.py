"""`oldensim rules`"""

from oldensim.content.ledger import ledger


def test_every_rule_is_listed_with_its_evidence(user):
    text = user.sees("rules")
    assert all(f"{rule.id}  [{rule.evidence}]" in text for rule in ledger())


def test_a_topic_narrows_the_list_however_it_is_typed(user):
    found = user.gets("rules", " OverWatch ")["rules"]
    assert found == user.gets("rules", "overwatch")["rules"]
    assert 0 < len(found) < len(ledger())
    assert all("overwatch" in str(rule).lower() for rule in found)


def test_open_questions_come_with_their_defaults(user):
    text = user.sees("rules", "--open")
    assert text.count("Open: ") == text.count("Default: ") == sum(rule.evidence == "open" for rule in ledger())


def test_an_unknown_topic_offers_the_nearest(user):
    assert "nearest: morale" in user.is_refused("rules", "moralle")
