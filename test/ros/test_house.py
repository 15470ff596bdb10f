from wayword_core.world import load_world

from ros_harness import drove_right, simulated_stack


def test_the_house_commands_through_the_topics(domain, shared, house_commands, capfd):
    house = shared / "worlds" / "house.yaml"
    world = load_world(house)
    with simulated_stack(domain, house, speed=20.0) as operator:
        assert "garage" in operator.carry_out("Go to the garage")
        assert operator.driven().length == 0
        for text, formula in house_commands.items():
            assert operator.carry_out(text).startswith("Done")
            assert drove_right(world, operator.driven(), formula)
    assert "Collision" not in capfd.readouterr().err
