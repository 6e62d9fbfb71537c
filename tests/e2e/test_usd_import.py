"""Importing USD that other programs wrote, against what USD itself computes."""

from pathlib import Path

import numpy as np
import pytest
from pxr import Gf, Usd, UsdGeom

import scrim
from kit import assert_close, write_show
from poses import pixels_of
from scrim.usd import import_file
from usd_kit import bounds, has_note, imported, mesh_of, usd_bounds, usd_world, value_at, world, write_usda

pytestmark = pytest.mark.filterwarnings("error::scrim.ScrimWarning")

UNITS = ['upAxis = "Y"; metersPerUnit = 1', 'upAxis = "Z"; metersPerUnit = 0.0254', ""]
QUAD = """
    point3f[] points = [(0, 0, 0), (2, 0, 0), (2, 1, 0), (0, 1, 0)]
    int[] faceVertexCounts = [4]
    int[] faceVertexIndices = [0, 1, 2, 3]
    uniform token subdivisionScheme = "none"
"""


def add_random_op(xform, random, suffix):
    def three(least, most):
        return Gf.Vec3f(*random.uniform(least, most, 3))

    ways = [
        lambda: xform.AddTranslateOp(opSuffix=suffix).Set(three(-5, 5)),
        lambda: xform.AddRotateYZXOp(opSuffix=suffix).Set(three(-180, 180)),
        lambda: xform.AddRotateXOp(opSuffix=suffix).Set(90),
        lambda: xform.AddScaleOp(opSuffix=suffix).Set(three(0.5, 1.5) * random.choice([-1.0, 1.0]).item()),
        lambda: xform.AddOrientOp(opSuffix=suffix).Set(Gf.Quatf(0.3, three(-1, 1)).GetNormalized()),
        lambda: xform.AddTransformOp(opSuffix=suffix).Set(Gf.Matrix4d().SetLookAt((1, 2, 3), (0, 0, 0), (0, 1, 0))),
    ]
    ways[random.integers(len(ways))]()


@pytest.mark.parametrize("units", UNITS)
def test_any_stack_of_transforms_lands_where_usd_puts_it(units):
    stage, random, paths = Usd.Stage.Open(write_usda("", units)), np.random.default_rng(1), [""]
    for number in range(40):
        paths.append(f"{random.choice(paths)}/n{number:02}")
        xform = UsdGeom.Xform.Define(stage, paths[-1])
        pivot = xform.AddTranslateOp(opSuffix="pivot")
        pivot.Set((1, 2, 3))
        for suffix in "abc":
            add_random_op(xform, random, suffix)
        xform.AddTranslateOp(opSuffix="pivot", isInverseOp=True)
        xform.SetResetXformStack(number % 9 == 8)
    UsdGeom.Xform.Define(stage, "/flat").AddScaleOp().Set((2, 0, 1))
    stage.Save()
    show, report = imported("in.usda")
    for prim in stage.Traverse():
        assert_close(world(show, report.ids[str(prim.GetPath())]), usd_world(prim), 2e-4)
    assert has_note(report, "shear")


@pytest.mark.parametrize("units", UNITS[:2])
def test_primitives_have_the_bounds_that_usd_gives(units):
    sizes = {
        "Cube": "double size = 3",
        "Sphere": "double radius = 2",
        "Plane": "double width = 3; double length = 5",
        **dict.fromkeys(("Cylinder", "Capsule", "Cone"), "double height = 5; double radius = 0.7"),
        "Cylinder_1": "double height = 5; double radiusTop = 1; double radiusBottom = 2",
        "Capsule_1": "double height = 5; double radiusTop = 1; double radiusBottom = 1",
    }
    pose = 'double3 xformOp:translate = (1, 2, 3); uniform token[] xformOpOrder = ["xformOp:translate"]'
    prims = (
        f'def {k} "{k}{a}" {{\n{v}\n{pose}\nuniform token axis = "{a}"\n}}' for k, v in sizes.items() for a in "XYZ"
    )
    stage = Usd.Stage.Open(write_usda("\n".join(prims), units))
    show, _ = imported("in.usda")
    for prim in stage.Traverse():
        assert_close(bounds(show, prim.GetName()), usd_bounds(prim), 1e-5)
    cone = mesh_of(show, "ConeX")
    tip = (world(show, "ConeX") @ [*cone.positions[0], 1])[:3]
    assert_close(
        tip,
        (usd_world(stage.GetPrimAtPath("/ConeX")) @ [2.5 * UsdGeom.GetStageMetersPerUnit(stage), 0, 0, 1])[:3],
        1e-5,
    )


def areas(mesh):
    a, b, c = mesh.positions[mesh.triangles].transpose(1, 0, 2)
    return np.cross(b - a, c - a) / 2


@pytest.mark.parametrize("hand", ["rightHanded", "leftHanded"])
def test_concave_faces_are_covered_once_and_face_the_right_way(hand):
    random = np.random.default_rng(2)
    angles = np.linspace(0, 2 * np.pi, 30, endpoint=False)
    star = np.stack([np.cos(angles), np.sin(angles)], axis=1) * random.uniform(0.2, 3, (30, 1))
    comb = [(0, 0), (2, 0), (5, 0), (5, 3), (4, 3), (4, 1), (3, 1), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)]
    frame = [(0, 0), (4, 0), (4, 4), (0, 4), (0, 0), (1, 1), (1, 3), (3, 3), (3, 1), (1, 1)]
    dart = [(0, 0), (2, 1), (4, 0), (2, 3)]
    faces = [np.roll(face, turn, axis=0) for face in (star, comb, frame, dart) for turn in range(4)]
    stage = Usd.Stage.Open(write_usda(""))
    mesh = UsdGeom.Mesh.Define(stage, "/m")
    mesh.CreatePointsAttr([(0, float(x), float(y)) for face in [*faces, comb] for x, y in face])
    mesh.CreateFaceVertexCountsAttr([len(face) for face in [*faces, comb]])
    mesh.CreateFaceVertexIndicesAttr(list(range(len(mesh.GetPointsAttr().Get()))))
    mesh.CreateHoleIndicesAttr([len(faces)])
    mesh.CreateOrientationAttr(hand)
    stage.Save()
    show, report = imported("in.usda")
    sign = 1 if hand == "rightHanded" else -1
    found = areas(show.mesh("m"))[:, 0] * sign
    shoelace = sum((f[:, 0] * np.roll(f[:, 1], -1) - f[:, 1] * np.roll(f[:, 0], -1)).sum() / 2 for f in faces)
    assert found.min() >= 0
    assert_close(found.sum(), shoelace, 1e-4)
    assert_close(show.mesh("m").normals, [sign, 0, 0], 1e-6)
    assert has_note(report, "/m", "subdivision")


@pytest.mark.parametrize("indexed", [False, True])
@pytest.mark.parametrize("interpolation", ["constant", "uniform", "vertex", "varying", "faceVarying"])
def test_uvs_of_every_interpolation_reach_their_corners(interpolation, indexed):
    corners = [0, 1, 2, 0, 2, 3]
    picks = {"constant": [0] * 6, "uniform": [0, 0, 0, 1, 1, 1], "faceVarying": range(6)}.get(interpolation, corners)
    uvs = np.random.default_rng(3).random((max(picks) + 1, 2))
    indices = f"int[] primvars:map:indices = {list(range(len(uvs)))[::-1]}" * indexed
    values = [tuple(uv) for uv in (uvs[::-1] if indexed else uvs).tolist()]
    points = [(0, 0, 0), (2, 0, 0), (2, 1, 0), (0, 1, 0)]
    body = f"""def Mesh "m" {{
        point3f[] points = {points}; int[] faceVertexCounts = [3, 3]; int[] faceVertexIndices = {corners}
        texCoord2f[] primvars:map = {values} (interpolation = "{interpolation}")
        {indices}
    }}"""
    mesh = imported(write_usda(body))[0].mesh("m")
    assert_close(mesh.positions[mesh.triangles.ravel()], np.array(points)[corners], 0)
    assert_close(mesh.uvs[mesh.triangles.ravel()], uvs[list(picks)] * [1, -1] + [0, 1], 1e-6)


def test_instances_share_one_model_and_keep_their_own_place_colour_and_visibility():
    body = f"""
    class Xform "Chair" {{ def Mesh "seat" {{ {QUAD} }} }}
    def Xform "a" (instanceable = true; references = </Chair>) {{ color3f[] primvars:displayColor = [(1, 0.25, 0)]
    }}
    def Xform "b" (instanceable = true; references = </Chair>) {{ token visibility = "invisible"
    }}
    def PointInstancer "rows" {{
        rel prototypes = [</rows/kinds/chair>, </rows/kinds/ball>]
        int[] protoIndices = [0, 1, 0, 1]
        point3f[] positions.timeSamples = {{0: [(1, 0, 0), (2, 0, 0), (3, 0, 0), (4, 0, 0)],
                                           10: [(1, 0, 0), (2, 5, 0), (3, 0, 9), (4, 0, 0)]}}
        quath[] orientations = [(1, 0, 0, 0), (0, 1, 0, 0), (0.5, 0.5, 0.5, 0.5), (1, 0, 0, 0)]
        float3[] scales = [(1, 1, 1), (2, 2, 2), (1, 2, 3), (1, 1, 1)]
        int64[] invisibleIds = [3]
        over "kinds" {{
            def Xform "chair" (references = </Chair>) {{
                double3 xformOp:translate = (0, 1, 0); uniform token[] xformOpOrder = ["xformOp:translate"]
            }}
            def Sphere "ball" {{
            }}
        }}
    }}"""
    stage = Usd.Stage.Open(write_usda(body, 'upAxis = "Z"; metersPerUnit = 0.5; timeCodesPerSecond = 25'))
    show, report = imported("in.usda")
    assert len(show.ids("prop")) == 6 and len(show.ids("model")) == 2
    assert_close(show["a/prop/color"], [1, 0.25 ** (1 / 2.2), 0, 1], 1e-5)
    assert [id for id in show.ids("prop") if not show[f"{id}/prop/visible"]] == ["b", "rows 3"]
    rows = UsdGeom.PointInstancer(stage.GetPrimAtPath("/rows"))
    for frame in (0, 4, 10):
        for number, matrix in enumerate(rows.ComputeInstanceTransformsAtTime(frame, frame)):
            matrix = np.array(matrix).T
            matrix[:3, 3] *= 0.5
            assert_close(world(show, report.ids[f"/rows[{number}]"], frame), usd_world(rows.GetPrim()) @ matrix, 1e-5)
    assert show.ids("animate") == ["rows 1 move", "rows 2 move"]


@pytest.mark.parametrize("fps", [25, "30000/1001"])
def test_animation_keeps_its_speed_at_another_rate(fps):
    body = """def Xform "arm" {
        float3 xformOp:rotateXYZ.timeSamples = {1001: (0, 0, 0), 1049: (200, 400, 30)}
        double3 xformOp:translate.timeSamples = {1013: (0, 0, 0), 1037: (6, 0, 0)}
        uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:rotateXYZ"]
        token visibility.timeSamples = {1001: "inherited", 1025: "invisible"}
        def Cube "hand" {
            double3 xformOp:translate.timeSamples = {1025: (0, 1, 0), 1049: (0, 3, 0)}
            uniform token[] xformOpOrder = ["xformOp:translate"]
        }
    }
    def Camera "eye" { float focalLength.timeSamples = {1001: 20, 1073: 50}
    }"""
    header = 'upAxis = "Z"; metersPerUnit = 1; timeCodesPerSecond = 24; startTimeCode = 1001; endTimeCode = 1073'
    stage, rate = Usd.Stage.Open(write_usda(body, header)), 25 if fps == 25 else 30000 / 1001
    show, _ = imported("in.usda", fps=fps)
    for frame in range(0, 95, 2):
        time = 1001 + frame / rate * 24
        assert_close(world(show, "hand", frame), usd_world(stage.GetPrimAtPath("/arm/hand"), time), 1e-4)
        assert value_at(show, "hand/prop/visible", frame) == (time < 1025)
        lens = UsdGeom.Camera(stage.GetPrimAtPath("/eye")).GetCamera(time)
        assert_close(value_at(show, "eye/camera/fov", frame), lens.GetFieldOfView(Gf.Camera.FOVHorizontal), 1e-3)
    assert len(show["hand move/keys"]["transform/position"]) <= 4
    assert np.abs(np.diff([key[1] for key in show["arm move/keys"]["transform/rotation"]], axis=0)).max() < 180
    assert show.edit("sample", addresses=[])["duration"] > 3 * rate


def test_a_camera_as_a_projector_has_the_frustum_that_usd_gives():
    body = """def Xform "Rig" { def Camera "beamer" {
        float focalLength = 30; float horizontalAperture = 24; float verticalAperture = 15
        float horizontalApertureOffset = 3; float verticalApertureOffset = -6; float2 clippingRange = (10, 5000)
        double3 xformOp:translate = (100, -700, 200); float3 xformOp:rotateXYZ = (80, 5, 10)
        uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:rotateXYZ"]
    } }"""
    stage = Usd.Stage.Open(write_usda(body, 'upAxis = "Z"; metersPerUnit = 0.01'))
    show, _ = imported("in.usda", projectors=["/Rig/b*"])
    frustum = UsdGeom.Camera(stage.GetPrimAtPath("/Rig/beamer")).GetCamera().frustum
    corners = np.array(frustum.ComputeCornersAtDistance(600))[:, [0, 2, 1]] * [0.01, 0.01, -0.01]
    lens = show["beamer/projector"]
    assert_close(pixels_of(corners, world(show, "beamer"), lens), [[0, 1200], [1920, 1200], [0, 0], [1920, 0]], 0.01)
    assert_close([lens["near"], lens["far"]], [0.1, 50], 1e-6)


def test_lights_keep_their_kind_and_their_strength():
    body = """
    def DistantLight "sun" {
    }
    def SphereLight "spot" (prepend apiSchemas = ["ShapingAPI"]) {
        float inputs:radius = 50; float inputs:intensity = 25; float inputs:exposure = 3
        float inputs:shaping:cone:angle = 15; color3f inputs:color = (1, 0, 0)
    }
    def SphereLight "bulb" { token visibility = "invisible"
    }
    def RectLight "panel" {
    }
    def DomeLight "sky" {
    }"""
    show, report = imported(write_usda(body, "metersPerUnit = 0.01"))
    assert [show[f"{id}/light/kind"] for id in ("sun", "spot", "bulb", "panel")] == ["sun", "spot", "point", "spot"]
    assert_close(show["sun/light/intensity"], 50000 * np.sin(np.radians(0.53 / 2)) ** 2, 1e-4)
    assert_close(show["spot/light/intensity"], 200 * 0.5**2 / 5**2, 1e-5)
    assert (show["spot/light/angle"], show["spot/light/color"], show["bulb/light/enabled"]) == (30, [1, 0, 0, 1], False)
    assert has_note(report, "/sky", "DomeLight") and has_note(report, "/panel", "area")


def test_curves_follow_their_basis():
    points = "point3f[] points = [(0, 0, 0), (0, 6, 0), (6, 6, 0), (6, 0, 0)]"
    ways = {
        "bezier": "int[] curveVertexCounts = [4]",
        "ring": 'int[] curveVertexCounts = [4]; uniform token basis = "bspline"; uniform token wrap = "periodic"',
        "pinned": 'int[] curveVertexCounts = [4]; uniform token basis = "bspline"; uniform token wrap = "pinned"',
        "rom": 'int[] curveVertexCounts = [4]; uniform token basis = "catmullRom"',
        "two": 'int[] curveVertexCounts = [2, 2]; uniform token type = "linear"',
    }
    show, _ = imported(write_usda("\n".join(f'def BasisCurves "{k}" {{\n{points}\n{v}\n}}' for k, v in ways.items())))
    assert_close(show["bezier/curve/points"][::6], [[0, 0, 0], [3, 4.5, 0], [6, 0, 0]], 1e-9)
    assert_close(show["ring/curve/points"][::12], [[1, 5, 0], [5, 5, 0], [5, 1, 0], [1, 1, 0]], 1e-9)
    assert_close(show["pinned/curve/points"][::36], [[0, 0, 0], [6, 0, 0]], 1e-9)
    assert show["ring/curve/closed"] and show["rom/curve/points"] == [[0, 6, 0], [6, 6, 0]]
    assert show["two 1/curve"] == {"points": [[6, 6, 0], [6, 0, 0]], "smooth": False, "closed": False}


def test_an_import_overwrites_nothing_and_is_one_undo_step():
    write_usda(f'def Xform "wall" {{ def Mesh "wall_001" {{ {QUAD} }} }}\ndef Cube "show" {{\n}}')
    show = scrim.create("a.scrim")
    show.merge({"wall": {"screen": {}}, "wall-2": {"prop": {}}})
    before = show.entities(only_set=True)
    report = import_file(show, "in.usda", screens="wall")
    assert report.ids == {"/wall": "wall-3", "/wall/wall_001": "wall-3", "/show": "show-2"} and not report.notes
    assert show.ids("screen") == ["wall", "wall-3"]
    assert before.items() <= show.entities(only_set=True).items()
    show.undo()
    assert show.entities(only_set=True) == before


def test_what_cannot_be_imported_is_listed_and_the_rest_arrives():
    body = f"""
    def Scope "Looks" {{ def Material "paint" {{
    }} }}
    def SkelRoot "dancer" {{ def Skeleton "bones" {{
    }}
    def Mesh "skin" {{ {QUAD} }} }}
    def Mesh "torn" {{ {QUAD.replace("2, 3]", "2, 9]")} }}
    def Mesh "endless" {{ {QUAD.replace("(2, 1, 0)", "(inf, 1, 0)")} }}
    def Mesh "stand_in" {{ {QUAD} uniform token purpose = "proxy"
    }}
    def Points "dust" {{
    }}
    def Xform "lost" (references = @missing.usda@) {{
    }}
    def PointInstancer "loop" {{ rel prototypes = </loop>; int[] protoIndices = [0]; point3f[] positions = [(0, 0, 0)]
    }}
    def Xform "odd" {{ custom string scrim:id = "odd"; custom string scrim:entities = "[1"
    }}
    def Xform "sly" {{ custom string scrim:id = "sly"; custom string scrim:entities = '{{"sly": {{"do.go": {{}}}}}}'
    }}"""
    show, report = imported(write_usda(body))
    assert show.ids("prop") == ["skin"] and "Looks" not in show and not show.ids("do.go")
    causes = {"paint": "materials", "bones": "skeletons", "torn": "does not exist", "endless": "finite"}
    causes |= {"stand_in": "proxies", "dust": "Points", "lost": "missing.usda", "loop": "own prototype"}
    for name, cause in {**causes, "odd": "damaged", "sly": "do.go"}.items():
        assert has_note(report, f"/{name}", cause), report.notes


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.usda", b'#usda 1.0\ndef Cube "a" {\n double size = = 1\n}', r"a\.usda.*3"),
        ("a.usdc", b"PXR-USDC\0\1", "not a sound USD file"),
        ("a.usdz", b"PK\3\4", "not a sound USD file"),
        ("a.usd", b"", "not a sound USD file"),
        ("a.obj", b"", "ends in one of"),
        ("a.usda", None, "No such file"),
        ("a.usda", b"#usda 1.0\n(metersPerUnit = 0)\n", "metersPerUnit"),
        ("a.usda", b'#usda 1.0\ndef Cube "a" {}\n', 'no prim has the name or path "wall"'),
    ],
)
def test_a_broken_file_is_a_clear_error_and_changes_nothing(name, data, cause):
    if data is not None:
        Path(name).write_bytes(data)
    show = scrim.create("a.scrim")
    before = show.entities()
    with pytest.raises(scrim.ScrimError, match=cause):
        import_file(show, name, screens=["wall"])
    assert show.entities() == before


def test_a_file_as_an_editor_saves_it_is_read_with_its_references():
    Path("set").mkdir()
    write_usda('def Cube "c" {\n}', name="set/part.usda")
    Path("set/A.USDA").write_bytes(b'\xef\xbb\xbf#usda 1.0\r\ndef "a" (references = @./part.usda@</c>) {\r\n}\r\n')
    assert imported("set/A.USDA")[0].ids("prop") == ["a"]


def test_a_mesh_that_cannot_be_written_leaves_nothing_behind():
    show = scrim.open(write_show({}), read_only=True)
    before = show.entities()
    with pytest.raises(scrim.ScrimError, match="read-only"):
        import_file(show, write_usda(f'def Xform "set" {{\ndef Mesh "m" {{ {QUAD} }} }}'))
    assert show.entities() == before


def test_a_spline_that_shears_and_mirrors_is_followed():
    body = """def Xform "x" {
        double xformOp:rotateY.spline = {
            0: 0; post linear,
            10: 170; post held,
        }
        float3 xformOp:scale.timeSamples = {0: (1, 2, 3), 10: (-1, 2, 3)}
        uniform token[] xformOpOrder = ["xformOp:scale", "xformOp:rotateY"]
    }"""
    stage = Usd.Stage.Open(write_usda(body, "metersPerUnit = 1; timeCodesPerSecond = 25"))
    show, _ = imported("in.usda")
    for frame in range(12):
        assert_close(world(show, "x", frame), usd_world(stage.GetPrimAtPath("/x"), frame), 1e-4)
