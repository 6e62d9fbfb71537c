"""The add-on, installed from its zip in a real Blender, against a running show."""

import os
from pathlib import Path

import numpy as np
import pytest

import scrim
from blender_kit import Blender
from kit import Player, assert_close, free_port, render_file, wait_for, write_media, write_show
from optics import Projector, turn

WHITE = {"white": {"solid": {}}}


@pytest.fixture(scope="module")
def running_blender(tmp_path_factory):
    started = Blender(tmp_path_factory.mktemp("blender"))
    yield started
    started.close()


@pytest.fixture
def blender(running_blender):
    running_blender("reset()")
    return running_blender


@pytest.fixture
def player(blender):
    with Player(write_show({"wall": {"screen": {"resolution": [8, 8], "kind": "led"}}} | WHITE, fps=5)) as running:
        blender(f"connect({running.port})")
        yield running
        blender("session().disconnect()")


@pytest.fixture
def show(player):
    """The designer's link."""
    with scrim.connect(f"127.0.0.1:{player.port}") as link:
        yield link


def staged(points):
    return np.asarray(points, float)[:, [0, 2, 1]] * (1, 1, -1)


def own(player):
    return {id: entity for id, entity in player.get("entities?set").items() if "blender.source" in entity}


def placed(entities, id, points):
    while id:
        pose = entities[id]["transform"]
        points, id = (np.asarray(points) * pose["scale"]) @ turn(pose["rotation"]).T + pose["position"], pose["parent"]
    return points


def lens(player, id):
    entity = player.get("entities")[id]
    fields = {name: entity["projector"][name] for name in ("resolution", "throw", "shift")}
    return Projector(entity["transform"]["position"], entity["transform"]["rotation"], **fields)


def small_screens(player):
    player.patch({id: {"screen": {"resolution": [16, 8]}} for id, each in own(player).items() if "screen" in each})


def outline(picture):
    """The left, top, right and bottom of a white rectangle, to a part of a pixel."""
    light = picture[..., 0] / 255
    if not light.any():
        return np.zeros(4)
    sums = light.sum(axis=0), light.sum(axis=1)
    middle = np.array([np.average(np.arange(len(each)) + 0.5, weights=each) for each in sums])
    size = np.array([sums[1].max(), sums[0].max()])
    return np.concatenate([middle - size / 2, middle + size / 2])


def journal():
    return Path("a.scrim.journal").read_text()


def test_moving_an_object_changes_the_projectors_picture_as_the_lens_formula_predicts(blender, player):
    blender.edit("flat('Flat'); camera('Beam').data.lens = 45; ob('Beam').data.shift_x = 0.05")
    small_screens(player)
    projector = Projector(resolution=(160, 90), throw=45 / 36, shift=(0.05, 0))
    for x, y, z in [(0, 0, 0), (1.2, 1.5, 0.6), (-0.5, -1, -0.3)]:
        assert blender.edit(f"ob('Flat').location = {x, y, z}") == []
        corners = [(x - 1, y, z + 0.5), (x + 1, y, z - 0.5)]
        want = projector.pixels(staged(corners)).ravel()
        assert_close(np.ravel(blender(f"camera_pixels('Beam', {corners})")), want, 0.01)
        wait_for(lambda want=want: np.abs(outline(player.view("Beam")) - want).max() < 0.3)
    player.post("save")
    assert_close(outline(render_file("a.scrim", "--view", "Beam", "--frames", "0:1", size=(160, 90))[0]), want, 0.3)


def test_a_projector_agrees_with_blenders_own_camera_both_ways(blender, player):
    points = np.random.default_rng(1).uniform(-1, 1, (6, 3)).tolist()
    blender("""
        data = camera('Beam', location=(1, -5, 2), rotation_euler=(1.2, 0.2, 0.3), scale=(2, 3, 4)).data
        data.sensor_width, data.sensor_height, data.clip_start, data.clip_end = 30, 22, 0.5, 40
    """)
    for fit in ("AUTO", "HORIZONTAL", "VERTICAL"):
        for width, height in [(160, 90), (90, 160)]:
            blender.edit(f"""
                data.sensor_fit, data.lens, data.shift_x, data.shift_y = '{fit}', 28, 0.1, -0.2
                bpy.context.scene.render.resolution_x, bpy.context.scene.render.resolution_y = {width, height}
            """)
            assert_close(lens(player, "Beam").pixels(staged(points)), blender(f"camera_pixels('Beam', {points})"), 0.01)
            player.patch({"Beam": {"projector": {"throw": 1.7, "shift": [-0.2, 0.3]}}})
            player.patch({"Beam": {"transform": {"position": [width / 100, 1, 7], "rotation": [-8, height / 9, 3]}}})
            blender.edit()
            assert lens(player, "Beam").throw == 1.7
            assert_close(lens(player, "Beam").pixels(staged(points)), blender(f"camera_pixels('Beam', {points})"), 0.01)
    assert [player.get("entities")["Beam"]["projector"][name] for name in ("near", "far")] == [0.5, 40]


def test_every_kind_of_hierarchy_stands_where_it_does_in_blender(blender, player):
    problems = blender.edit("""
        import random
        random.seed(4)
        def some(): return [random.uniform(-2, 2) for _ in range(3)]
        bpy.context.scene.unit_settings.scale_length = 0.5
        made = []
        for number in range(30):
            each = add(f'o{number}', location=some(), rotation_euler=some(), parent=random.choice([None, *made[-4:]]))
            each.scale = [(1, 1, 1), (-1, 2, 0.5), (1.5, 1.5, 1.5)][number % 3]
            if number % 4 == 0 and each.parent:
                bpy.context.view_layer.update()
                each.matrix_parent_inverse = each.parent.matrix_world.inverted()
            each.scrim.send = number % 7 != 3
            made.append(each)
        add('down', rotation_euler=(1.5707963, 0, 0.7))
        add('under flat', location=(1, 2, 3), rotation_euler=(1, 2, 3), parent=add('flat', scale=(1, 0, 1)))
        add('on camera', location=(1, 2, 3), parent=camera('Beam', parent=add('rig', scale=(2, 2, 2))))
    """)
    entities, points = player.get("entities"), [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
    names = blender("[each.name for each in bpy.data.objects if each.scrim.send and not each.data]")
    for name in names:
        want = staged(blender(f"world_points({name!r}, {points})")) / 2
        assert_close(placed(entities, name, staged(points) / 2), want, 1e-3)
    assert problems == [] and "o3" not in entities and any(id.endswith(" frame") for id in entities)
    assert [entities[id]["transform"]["parent"] for id in ("on camera", "Beam")] == ["Beam", "rig"]


def test_a_drag_is_transient_and_ends_in_one_undo_step(blender, player):
    blender.edit("add('Truss'); add('Lamp', parent=ob('Truss'), location=(0.1, 0.2, 0.3)); add('Other')")
    before, lines = own(player), journal()
    for x in (1, 2, 3):
        blender(f"ob('Truss').location.x = ob('Other').location.z = {x}; drag_step()")
        assert player.get("entities")["Truss"]["transform"]["position"] == [x, 0, 0]
    assert journal() == lines
    blender.edit()
    step = journal().removeprefix(lines)
    assert own(player)["Other"]["transform"]["position"] == [0, 3, 0]
    assert step.count("\n") == 1 and "Lamp" not in step and '"transform","rotation"' not in step.replace(" ", "")

    lines = journal()
    blender("ob('Truss').location.x = 9; drag_step(); ob('Truss').location.x = 3; drag_step()")
    blender.edit()
    assert journal() == lines
    blender("session().bridge.link.undo()")
    assert own(player) == before and player.get("entities")["Truss"]["transform"]["position"] == [0, 0, 0]


def test_meshes_are_evaluated_and_linked_duplicates_share_a_model(blender, player, show):
    blender.edit("""
        bpy.context.scene.unit_settings.scale_length = 2
        add('Twin', flat('Flat').data)
        for name in ('Row', 'Row too'):
            add(name, ob('Flat').data).modifiers.new('', 'ARRAY').count = 3
        add('Words', bpy.data.curves.new('Words', 'FONT')).data.body = 'A'
    """)
    show.sync()
    assert show["Flat/screen/model"] == show["Twin/prop/model"] == "Flat mesh"
    assert show["Row/prop/model"] == show["Row too/prop/model"] == "Row mesh"
    assert len(show.ids("model")) == 3 and len(show.mesh("Words mesh").triangles) > 3
    mesh = show.mesh("Flat mesh")
    assert sorted(np.hstack([mesh.positions, mesh.uvs]).tolist()) == [
        [-2, -1, 0, 0, 1],
        [-2, 1, 0, 0, 0],
        [2, -1, 0, 1, 1],
        [2, 1, 0, 1, 0],
    ]
    a, b, c = mesh.positions[mesh.triangles].transpose(1, 0, 2)
    assert (np.cross(b - a, c - a)[:, 2] > 0).all() and (mesh.normals == (0, 0, 1)).all()
    assert show.mesh("Row mesh").positions[:, 0].max() == 10

    lines = journal()
    blender("ob('Flat').data.vertices[0].co.y = 1; ob('Flat').data.update(); drag_step()")
    wait_for(lambda: show.update(0.01) and show.mesh("Flat mesh").positions[:, 2].min() == -2)
    assert journal() == lines
    file = show["Flat mesh/model/file"]
    blender.edit("ob('Row too').modifiers[0].count = 2; ob('Twin').scrim.role = 'LED'")
    show.sync()
    assert show["Flat mesh/model/file"] != file and "Words" not in journal().removeprefix(lines)
    assert (
        show["Row too/prop/model"] == "Row too mesh" and show["Twin/screen/kind"] == "led" and "Twin/prop" not in show
    )


def test_an_image_reaches_a_screen_upright_and_follows_painting(blender, player):
    blender.edit("""
        image = bpy.data.images.new('Art', 2, 2)
        image.pixels = [0, 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1, 0, 1, 0, 1]
        material = bpy.data.materials.new('Paint')
        material.use_nodes = True
        material.node_tree.nodes.new('ShaderNodeTexImage').image = image
        flat('Flat', 'PROP').data.materials.append(material)
    """)
    player.patch({"white": None, "art": {"picture": {"image": "Art", "fit": "stretch"}}})

    def corners():
        return player.view()[::7, ::7, :3].reshape(4, 3).tolist()

    wait_for(lambda: corners() == [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]])
    blender.edit("image.pixels = [0.2, 0.2, 0.2, 1] * 4; tick(1000)")
    wait_for(lambda: corners() == [[51] * 3] * 4)
    blender.edit("""
        bpy.data.images.remove(image)
        image = material.node_tree.nodes['Image Texture'].image = bpy.data.images.new('Art', 2, 2, float_buffer=True)
        image.pixels = [0.2, 0.2, 0.2, 1] * 4
    """)
    wait_for(lambda: corners() == [[124] * 3] * 4)
    path = str(Path(write_media("art.png", np.full((1, 2, 2, 4), 255))).resolve())
    blender.edit(f"image.source, image.filepath = 'FILE', {path!r}; image.reload(); tick(1000)")
    wait_for(lambda: corners() == [[255] * 3] * 4)
    write_media("art.png", np.full((1, 2, 2, 4), (9, 9, 9, 255)))
    blender.edit("tick(1000); settle(); image.reload(); tick(1000)")
    wait_for(lambda: corners() == [[9] * 3] * 4)
    blender.edit("ob('Flat').scrim.send = False")
    assert list(own(player)) == ["Art"]


def test_names_follow_and_what_the_designer_made_or_set_stays(blender, player, show):
    blender.edit("flat('wall'); flat('A/B'); add('Left', location=(-1, 0, 0)); add('Right'); camera('Beam')")
    small_screens(player)
    assert {"wall-2", "A-B"} <= own(player).keys() and "wall" not in own(player)
    player.patch({"white": {"route": {"to": "A-B"}}, "A-B": {"transform": {"scale": [2, 2, 2]}}})
    show.sync()
    show.rename("Beam", "Front")
    copy = show.edit("duplicate", ids=["wall-2"])["ids"]["wall-2"]
    blender.edit("""
        ob('A/B').name = 'Bühne'; ob('Bühne').location.x = 1
        ob('Left').name = 'x'; ob('Right').name = 'Left'; ob('x').name = 'Right'
        ob('Beam').location.x = 2
        bpy.context.scene.scrim.collection.objects.unlink(ob('wall'))
        twin = ob('Bühne').copy(); bpy.context.scene.scrim.collection.objects.link(twin); twin.name = 'Aa'
    """)
    show.sync()
    assert show["white/route/to"] == "Bühne" and show["Bühne/screen/resolution"] == [16, 8]
    assert show["Bühne/transform/scale"] == [2, 2, 2] and show["Bühne/transform/position/x"] == 1
    assert [show[f"{id}/transform/position/x"] for id in ("Right", "Left", "Front")] == [-1, 0, 2]
    assert show[f"{copy}/screen/model"] == "wall mesh"
    assert own(player).keys() == {"Bühne", "Aa", "A-B mesh", "wall mesh", "Left", "Right", "Front"}
    assert show.get("wall", only_set=True) == {"screen": {"resolution": [8, 8], "kind": "led"}}


def test_blenders_undo_brings_back_a_screen_with_all_that_the_designer_gave_it(blender, player):
    blender.edit("flat('Flat'); camera('Beam'); bpy.ops.ed.undo_push(); bpy.ops.ed.undo_push()")
    small_screens(player)
    player.patch({"white": {"route": {"to": "Flat"}}, "Beam": {"projector": {"targets": ["Flat"]}}})
    before = player.get("entities")
    blender.edit("settle(); ob('Flat').name = 'Cloth'; bpy.ops.ed.undo_push()")
    blender.edit("bpy.data.objects.remove(ob('Cloth')); bpy.ops.ed.undo_push()")
    assert list(own(player)) == ["Beam"] and not player.get("entities")["white"]["layer"]["enabled"]
    blender.edit("bpy.ops.ed.undo()")
    assert player.get("entities")["white"]["route"]["to"] == "Cloth"
    blender.edit("bpy.ops.ed.undo()")
    assert player.get("entities") == before


def test_a_calibration_comes_back_without_an_echo_and_outlives_undo_and_an_old_file(blender, player):
    save, load = (
        f"bpy.ops.wm.{verb}_mainfile(filepath={str(Path('set.blend').resolve())!r})" for verb in ("save", "open")
    )
    blender.edit(f"camera('Beam', parent=add('Rig', location=(1, 0, 2), rotation_euler=(0, 0, 0.3))); {save}")
    blender("bpy.ops.ed.undo_push(); bpy.ops.ed.undo_push()")
    real = Projector((0.5, 1, 7), (-5, 8, 1), (160, 90), 1.1, (0, 0.1))
    points = np.random.default_rng(2).uniform(-1.5, 1.5, (12, 3))
    pairs = zip(staged(points).tolist(), real.pixels(staged(points)).tolist(), strict=True)
    player.patch({"Beam": {"projector": {"points": [{"world": world, "pixel": pixel} for world, pixel in pairs]}}})
    player.post("edit/calibrate", {"id": "Beam"})
    calibrated, lines = player.get("entities")["Beam"], journal()

    def assert_calibrated():
        assert_close(blender(f"camera_pixels('Beam', {points.tolist()})"), real.pixels(staged(points)), 0.05)
        now = player.get("entities")["Beam"]
        assert_close(now["transform"]["position"], calibrated["transform"]["position"], 1e-4)
        assert now["projector"] == calibrated["projector"] and now["transform"]["parent"] == "Rig"

    blender.edit()
    assert_calibrated()
    assert journal() == lines
    blender.edit("ob('Beam').location.z += 1; bpy.ops.ed.undo_push()")
    assert player.get("entities")["Beam"]["transform"]["position"][1] > calibrated["transform"]["position"][1] + 0.9
    blender.edit("bpy.ops.ed.undo()")
    assert_calibrated()
    lines = journal()
    for reopening in (load, f"bpy.ops.scrim.disconnect(); {load}; connect({player.port})"):
        blender.edit(reopening)
        assert_calibrated()
    assert journal() == lines
    blender.edit(f"{load}; bpy.data.objects.remove(ob('Rig'))")
    assert_close(blender(f"camera_pixels('Beam', {points.tolist()})"), real.pixels(staged(points)), 0.05)
    assert_close(lens(player, "Beam").pixels(staged(points)), real.pixels(staged(points)), 0.05)


def test_another_file_takes_nothing_away(blender, player):
    blender.edit("add('Truss')")
    before = own(player)
    blender("bpy.ops.wm.read_homefile(use_empty=True); tick_until(lambda: session().state == 'Paused')")
    blender.edit(f"reset(); add('Truss'); connect({player.port})")
    assert own(player).keys() == {"Truss", "Truss-2"} and own(player)["Truss"] == before["Truss"]


def test_a_fault_is_named_and_affects_only_its_own_object(blender, player):
    blender.edit("camera('Plan'); camera('Wide'); flat('Flat'); flat('Torn', 'PROP'); add('Good')")
    before = own(player)
    problems = blender.edit("""
        ob('Plan').data.type = 'ORTHO'
        ob('Wide').data.lens = 1
        ob('Flat').data.clear_geometry(); ob('Flat').data.update()
        ob('Torn').data.vertices[0].co.x = 1e9; ob('Torn').data.update()
        add('Hidden', hide_viewport=True)
        add('Lost', empty_display_type='IMAGE').data = bpy.data.images.new('gone.png', 1, 1)
        ob('Lost').data.source, ob('Lost').data.filepath = 'FILE', '//gone.png'
        ob('Good').location.x = 1
    """)
    causes = "Plan: a projector", "Wide/projector/throw", "Flat: a screen", "Torn mesh", "Hidden: it", "gone.png: it"
    assert [sum(cause in problem for problem in problems) for cause in causes] == [1] * len(problems), problems
    after = own(player)
    assert after["Good"]["transform"]["position"] == [1, 0, 0]
    assert [id for id in before if before[id] != after[id]] == ["Good"]
    assert len(blender.edit("ob('Wide').data.lens = 18; ob('Plan').data.type = 'PERSP'")) == 4


def test_a_mesh_that_grows_too_large_for_the_link_is_named_and_stops_nothing(blender, player):
    blender.edit("flat('Huge'); add('Good')")
    problems = blender.edit("""
        from scrim_blender import scrim
        def refuse(*_, **__):  # a real one would take 256 MiB
            raise scrim.ScrimError('it is too large')
        session().bridge.link.set_mesh = refuse
        ob('Huge').data.vertices[0].co.x = -2; ob('Huge').data.update()
        ob('Good').location.x = 1
    """)
    assert problems == ["Huge mesh: it is too large"]
    assert own(player)["Good"]["transform"]["position"] == [1, 0, 0]


def test_a_disabled_object_keeps_its_entity_and_catches_up_later(blender, player, show):
    blender.edit("flat('Flat').modifiers.new('', 'ARRAY'); add('Eye').hide_set(True)")
    before = own(player)
    for switch in ("ob('Flat').hide_viewport", "bpy.context.view_layer.layer_collection.children['Set'].exclude"):
        assert "Flat: it is disabled" in str(blender.edit(f"{switch} = True; ob('Flat').modifiers[0].count += 1"))
        assert own(player) == before
        assert blender.edit(f"{switch} = False") == []
        assert own(player)["Flat mesh"] != before["Flat mesh"]
        before = own(player)
    show.sync()
    assert len(show.mesh("Flat mesh").triangles) == 8


def test_it_waits_for_a_show_and_converges_after_a_restart(blender):
    port, guarded = free_port(), os.environ | {"SCRIM_TOKEN": "sesame"}
    blender(f"add('Stays'); add('Goes'); connect({port}); tick_until(lambda: session().problems)")
    assert blender("session().state") == "Connecting"
    with Player(write_show({}, fps=5), "--port", port, env=guarded) as player:
        blender("tick_until(lambda: 'token' in ''.join(session().problems))")
        blender.edit(f"bpy.context.window_manager.scrim_token = 'sesame'; connect({port})")
        player.kill()
    blender("""
        tick_until(lambda: session().state == 'Reconnecting')
        ob('Stays').location.x = 4; bpy.data.objects.remove(ob('Goes')); add('New'); tick(1)
    """)
    with Player("a.scrim", "--port", port) as player:
        blender.edit()
        assert own(player).keys() == {"Stays", "New"} and own(player)["Stays"]["transform"]["position"] == [4, 0, 0]


def test_the_panel_draws_and_disabling_leaves_nothing_behind(blender, player):
    blender.edit("camera('Plan').data.type = 'ORTHO'; bpy.context.view_layer.objects.active = ob('Plan')")
    drawn = blender("""
        from types import SimpleNamespace
        from unittest.mock import MagicMock
        layout, context = MagicMock(), SimpleNamespace(**bpy.context.copy())
        context.region, context.object = SimpleNamespace(width=900), ob('Plan')
        context.preferences = SimpleNamespace(system=SimpleNamespace(ui_scale=1))
        for panel in (bpy.types.SCRIM_PT_link, bpy.types.SCRIM_PT_object):
            panel.draw(SimpleNamespace(layout=layout), context)
        assert all(hasattr(*call.args) for call in layout.mock_calls if call[0].endswith('prop'))
        str(layout.mock_calls)
    """)
    assert all(text in drawn for text in ("Up to date", "scrim.disconnect", "needs a perspective", "own_resolution"))
    assert blender("""
        timer = session().timer
        bpy.ops.preferences.addon_disable(module='scrim_blender')
        left = [bpy.app.timers.is_registered(timer), *bpy.app.handlers.depsgraph_update_post]
        bpy.ops.preferences.addon_enable(module='scrim_blender')
        left
    """) == [False]
    assert "Plan" not in own(player)
