from dataclasses import replace

import pytest

from executor_node.rule_store import RuleStore
from wayword_core.errors import InputError
from wayword_core.world import DEFAULT_WORLD


@pytest.fixture
def store():
    return RuleStore(DEFAULT_WORLD, "/", simulated=True)


def test_a_rule_binds_later_missions_until_it_is_lifted(sim):
    assert sim.tell("never enter the hallway").status.value == "ok"
    assert sim.finish(sim.tell("go to the workshop")) == "ok"
    assert sim.drove("G !hallway")
    assert sim.tell("you may enter the hallway again").status.value == "ok"
    assert sim.finish(sim.tell("go to the hallway")) == "ok"


def test_a_conflict_names_the_rule_at_fault_and_no_other(sim):
    sim.order("G !kitchen & G !lab")
    request = sim.order("F lab")
    assert sim.finish(request) == "infeasible"
    assert request.reason == 'that conflicts with the standing rule "keep out of the lab"'


def test_a_new_rule_reroutes_the_mission_or_ends_it(sim):
    mission = sim.order("F(workshop & F kitchen)")
    sim.wait(1)
    sim.order("G !hallway")
    sim.wait_for(lambda: sim.is_in("workshop"))
    sim.order("G !kitchen")
    assert sim.finish(mission) == "infeasible"
    assert "keep out of the kitchen" in mission.reason
    assert sim.drove("G !hallway & G !kitchen")


def test_a_rule_keeps_its_progress_from_mission_to_mission(sim):
    sim.order("!office W kitchen")
    sim.order("G(kitchen -> G !mail_room)")
    assert sim.finish(sim.order("F office")) == "ok"
    assert sim.drove("!office U kitchen")
    assert sim.finish(sim.order("F mail_room")) == "infeasible"
    assert len(sim.executor.state.rules) == 1


def test_forbidding_where_it_stands_makes_it_leave(sim):
    assert sim.finish(sim.order("G !lobby")) == "ok"
    assert not sim.is_in("lobby")


def test_a_rule_that_cannot_be_kept_is_not_adopted(sim):
    assert sim.finish(sim.order("G kitchen")) == "infeasible"
    sim.order("G lobby")
    assert "stay in the lobby" in sim.order("G !lobby").reason
    assert sim.executor.state.rules == ("stay in the lobby",)


def test_one_prohibition_of_several_can_be_lifted_and_the_rest_listed(sim):
    sim.order("G !(lab | kitchen) & (!lab W office)")
    sim.tell("you may enter the lab again")
    assert "no standing rule" in sim.tell("you may enter the office again").reason
    sim.tell("list the rules")
    assert sim.replies[-1].endswith('rules are "keep out of the kitchen".')


def test_rules_and_their_progress_survive_a_restart(scenario, store):
    before = scenario(store=store)
    before.order("G(kitchen -> G !lab)")
    before.finish(before.order("F kitchen"))
    after = scenario(store=store)
    assert after.finish(after.order("F lab")) == "infeasible"


def test_rules_belong_to_one_namespace_and_to_simulation_or_reality(scenario, store):
    scenario(store=store).order("G !lab")
    for namespace, simulated in [("/", False), ("/other", True)]:
        assert RuleStore(DEFAULT_WORLD, namespace, simulated).load().rules == []
    assert [rule.formula for rule in store.load().rules] == ["G !lab"]


def test_the_first_released_format_still_opens(scenario, store):
    store.path.parent.mkdir(parents=True)
    rule = '{"text": "never enter the lab", "formula": "G !lab", "remaining": "G !lab"}'
    store.path.write_text(f'{{"format": 1, "world": "office.yaml", "rules": [{rule}]}}')
    assert scenario(store=store).executor.state.rules == ("keep out of the lab",)


def test_a_damaged_store_is_an_error_and_is_left_alone(scenario, store):
    store.path.parent.mkdir(parents=True)
    store.path.write_text("{")
    with pytest.raises(InputError, match="damaged"):
        scenario(store=store)
    assert store.path.read_text() == "{"


def test_a_rule_whose_place_has_gone_is_not_silently_dropped(scenario, store, office):
    scenario(store=store).order("G !lab")
    places = {name: place for name, place in office.places.items() if name != "lab"}
    sim = scenario(replace(office, places=places), store=store)
    assert "no longer" in sim.order("F kitchen").reason
    sim.tell("clear all rules")
    assert sim.finish(sim.order("F kitchen")) == "ok"


def test_the_world_files_rules_are_permanent(scenario, office):
    sim = scenario(replace(office, rules=("never enter the lab",)))
    assert "can't be lifted" in sim.tell("you may enter the lab again").reason
    sim.tell("clear all rules")
    assert sim.finish(sim.order("F lab")) == "infeasible"


@pytest.mark.parametrize("rule", ["never enter the garage", "go to the lab"])
def test_nothing_moves_until_the_world_files_rules_are_understood(scenario, office, rule):
    sim = scenario(replace(office, rules=(rule,)))
    request = sim.order("F kitchen")
    assert sim.finish(request) == "refused"
    assert rule in request.reason


def test_a_stored_rule_that_joins_the_world_file_becomes_permanent(scenario, store, office):
    scenario(store=store).tell("never enter the lab")
    sim = scenario(replace(office, rules=("never enter the lab",)), store=store)
    sim.tell("clear all rules")
    assert sim.executor.state.rules == ("keep out of the lab",)


def test_a_prohibition_for_a_time_is_a_rule_until_it_runs_out(sim):
    sim.order("G[0:60] !hallway")
    assert sim.finish(sim.order("F hallway")) == "ok"
    assert sim.drove("G[0:60] !hallway")
    assert "that takes 6" in sim.replies[1]
    assert "run its course" in sim.replies[2]


def test_clearing_the_rules_is_confirmed(scenario):
    sim = scenario(confirm=True)
    for words in ["never enter the lab", "yes", "clear all rules", "no"]:
        sim.tell(words)
    assert sim.executor.state.rules == ("keep out of the lab",)
