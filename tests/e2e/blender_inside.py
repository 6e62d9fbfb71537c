"""Runs in Blender, for blender_kit.py. Headless Blender runs no timers, so this calls the add-on's."""

import ast
import json
import os
import sys
import time
import traceback

import bpy

archive, pipe = sys.argv[-2:]
bpy.ops.preferences.addon_install(filepath=archive)
bpy.ops.preferences.addon_enable(module="scrim_blender")
now = 0.0


def session():
    return bpy.context.window_manager.scrim_session


def tick(seconds=0):
    global now
    now += seconds
    assert bpy.app.timers.is_registered(session().timer)
    assert session().timer(), session().problems


def tick_until(condition, seconds=1):
    deadline = time.monotonic() + 60
    tick(seconds)
    while not condition():
        assert time.monotonic() < deadline, (session().state, session().problems)
        time.sleep(0.002)
        tick(seconds)


def settle(seconds=1):
    """Until the add-on has had every edit that the server has made, and has nothing left to do."""
    for _ in range(2):
        tick_until(lambda: session().state == "Up to date", seconds)
        session().bridge.link.sync()
    tick_until(lambda: session().state == "Up to date", seconds)
    return session().problems


def drag_step():
    tick()
    session().bridge.link.sync()


def reset():
    session().disconnect()
    bpy.ops.wm.read_homefile(use_empty=True)
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = 160, 90
    scene.scrim.collection = bpy.data.collections.new("Set")
    scene.collection.children.link(scene.scrim.collection)
    bpy.context.window_manager.scrim_token = ""
    session().clock = lambda: now


def connect(port):
    bpy.context.scene.scrim.address = f"127.0.0.1:{port}"
    bpy.ops.scrim.connect()


def add(name, data=None, **attributes):
    made = bpy.data.objects.new(name, data)
    bpy.context.scene.scrim.collection.objects.link(made)
    for attribute, value in attributes.items():
        setattr(made, attribute, value)
    return made


def flat(name, role="SCREEN", **attributes):
    """2 wide and 1 high, facing the audience."""
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(-1, 0, -0.5), (1, 0, -0.5), (1, 0, 0.5), (-1, 0, 0.5)], [], [(0, 1, 2, 3)])
    mesh.uv_layers.new().data.foreach_set("uv", [0, 0, 1, 0, 1, 1, 0, 1])
    made = add(name, mesh, **attributes)
    made.scrim.role = role
    return made


def camera(name, **attributes):
    """6 in front of the origin, and looking at it."""
    pose = {"location": (0, -6, 0), "rotation_euler": (1.5707963, 0, 0)}
    return add(name, bpy.data.cameras.new(name), **pose | attributes)


def ob(name):
    return bpy.data.objects[name]


def world_points(name, points=None):
    """Of an object's evaluated vertices, or of points in its frame."""
    from mathutils import Vector

    evaluated = ob(name).evaluated_get(bpy.context.evaluated_depsgraph_get())
    points = points or [vertex.co for vertex in evaluated.data.vertices]
    return [list(evaluated.matrix_world @ Vector(point)) for point in points]


def camera_pixels(name, points):
    """Where Blender itself says that they land, from the top left."""
    from bpy_extras.object_utils import world_to_camera_view
    from mathutils import Vector

    bpy.context.view_layer.update()
    scene = bpy.context.scene
    places = [world_to_camera_view(scene, ob(name), Vector(point)) for point in points]
    return [(place.x * scene.render.resolution_x, (1 - place.y) * scene.render.resolution_y) for place in places]


def run(code):
    body = ast.parse(code).body
    last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None, lineno=1, col_offset=0)
    exec(compile(ast.Module(body, []), "<test>", "exec"), globals())
    return eval(compile(ast.Expression(last), "<test>", "eval"), globals())


with os.fdopen(int(pipe), "w") as answers:
    for line in sys.stdin:
        try:
            answer = {"value": run(json.loads(line))}
        except Exception:
            answer = {"error": traceback.format_exc()}
        print(json.dumps(answer, default=repr), file=answers, flush=True)
