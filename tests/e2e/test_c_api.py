"""The installed libraries, headers and examples."""

import re
from pathlib import Path

import numpy as np

from kit import SIZE, Player, assert_close, frame_numbers, numbered_video, render_file, write_show
from native import BUILD, EXAMPLES, run
from surface import c_declarations, frozen, functions


def exported(path):
    return {line.split()[-1] for line in run("nm", "-D", "--defined-only", path).decode().splitlines()}


def dynamic_entries(path, kind):
    return re.findall(rf"\({kind}\).*\[(.*)\]", run("readelf", "-d", path).decode())


def read_pam(data):
    return np.frombuffer(data.split(b"ENDHDR\n", 1)[1], np.uint8).reshape(SIZE[1], SIZE[0], 4)


def test_the_headers_declare_what_is_frozen_and_nothing_else(installed):
    assert c_declarations(installed.prefix / "include/scrim") == frozen("c"), "see docs/compatibility.md"


def test_the_libraries_and_the_command_export_what_is_frozen_and_nothing_else(installed):
    core = functions("link.h", "query.h", "version.h", "world.h")
    for_plugins = core | functions("behaviour.h")
    assert exported(installed.libraries / "libscrim-core.so") == core
    assert exported(installed.libraries / "libscrim.so") == for_plugins | functions("show.h")
    assert {name for name in exported(installed.prefix / "bin/scrim") if "scrim" in name} == for_plugins


def test_the_python_packages_own_library_is_not_installed_and_has_only_its_own_functions(installed):
    assert sorted(each.name for each in installed.libraries.glob("*.so")) == ["libscrim-core.so", "libscrim.so"]
    assert {name.startswith("scrim_offline_") for name in exported(BUILD / "libscrim-offline.so")} == {True}


def test_the_libraries_have_sonames_and_need_no_more_than_they_use(installed):
    for name, unwanted in (("scrim-core", "libav|libsw|SDL|GL|civet"), ("scrim", "SDL|GL|civet")):
        library = installed.libraries / f"lib{name}.so"
        assert dynamic_entries(library, "SONAME") == [f"lib{name}.so.0"]
        needed = dynamic_entries(library, "NEEDED")
        assert "libjansson.so.4" in needed
        assert not re.search(unwanted, " ".join(needed))


def test_each_header_stands_alone_in_c_and_cpp_and_is_in_the_umbrella(installed):
    folder = installed.prefix / "include/scrim"
    flags = [*installed.flags, *installed.pkg_config("--cflags", "scrim"), "-fsyntax-only"]
    for header in folder.iterdir():
        include = f"#include <scrim/{header.name}>\n"
        run("cc", "-std=c11", *flags, "-xc", "-", input=include.encode())
        run("c++", "-std=c++11", *flags, "-xc++", "-", input=include.encode())
        assert header.name == "scrim.h" or include in (folder / "scrim.h").read_text()


def test_a_cpp_program_links(installed):
    Path("host.cpp").write_text("""
        #include <scrim/scrim.h>
        #include <cstdio>
        int main() {
            scrim_show_desc desc = {sizeof desc};
            scrim_show *show = scrim_show_open(&desc, nullptr);
            std::printf("%d %s", scrim_api_level() - SCRIM_API_LEVEL, scrim_show_read(show, "set", nullptr, nullptr));
            scrim_show_close(show);
        }""")
    assert run(installed.program("host.cpp", "scrim", "c++ -std=c++11")) == b"0 {}"


def test_the_core_example_runs_its_system(installed):
    assert run(installed.program(EXAMPLES / "core.c", "scrim-core")) == b"3 m\n"


def test_the_render_example_edits_and_draws_a_frame_of_video(installed):
    show = write_show({"film": {"clip": {"media": numbered_video("n.mp4", 40)}}})
    before = Path(show).read_bytes()
    frame = read_pam(run(installed.program(EXAMPLES / "render.c", "scrim"), show, 27))
    assert frame_numbers([frame]) == [27]
    assert_close(frame, render_file(show, "--frames", "27:28")[0] * 0.8 + np.array([51, 0, 0, 51]))
    assert Path(show).read_bytes() == before


def test_a_host_renders_the_3d_view_as_the_command_does(installed):
    Path("eye.c").write_text("""
        #include <scrim/show.h>
        #include <stdio.h>
        int main(int argc, char **argv) {
            static unsigned char pixels[64 * 64 * 4];
            scrim_show_desc desc = {.size = sizeof desc, .path = argv[argc - 1]};
            scrim_show *show = scrim_show_open(&desc, NULL);
            bool good = show && scrim_show_command(show, "seek", "0", NULL, NULL) && scrim_show_tick(show, NULL) &&
                        scrim_show_render(show, "eye", pixels, sizeof pixels, NULL);
            scrim_show_close(show);
            return !good || !fwrite(pixels, sizeof pixels, 1, stdout);
        }""")
    eye = {"camera": {"resolution": [64, 64]}, "transform": {"position": [0, 0, 6]}}
    show = write_show({"red": {"solid": {"color": "#ff0000"}}, "eye": eye})
    frame = np.frombuffer(run(installed.program(Path("eye.c").resolve(), "scrim"), show), np.uint8).reshape(64, 64, 4)
    assert frame[28, 32, 0] > 200 > 60 > frame[2, 2, 0]
    assert_close(frame, render_file(show, "--view", "eye", "--frames", "0:1")[0], 1)


def test_a_plugin_draws_the_same_in_a_host_as_in_the_command(installed, snow):
    show = write_show({"snow": {"example.snow": {}, "blend": {"z": 200}}})
    frame = read_pam(run(installed.program(EXAMPLES / "render.c", "scrim"), show, 9, snow))
    wanted = render_file(show, "--plugin", snow, "--frames", "9:10")[0]
    assert wanted[..., 1].max() > 200
    assert_close(frame[..., 1:], wanted[..., 1:], 1)


def test_a_plugin_loads_in_a_host_that_loaded_the_library_privately(installed, spin):
    Path("private.c").write_text("""
        #include <dlfcn.h>
        #include <scrim/show.h>
        #include <stdio.h>
        #define CALL(name) (__extension__(__typeof__(name) *)dlsym(library, #name))
        int main(int argc, char **argv) {
            void *library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
            scrim_status status;
            scrim_show_desc desc = {sizeof desc, .plugins = SCRIM_NAMES(argv[argc - 1])};
            scrim_show *show = CALL(scrim_show_open)(&desc, &status);
            puts(show ? CALL(scrim_show_read)(show, "schema", NULL, NULL) : status.message);
            CALL(scrim_show_close)(show);
        }""")
    run("cc", *installed.flags, *installed.pkg_config("--cflags", "scrim"), "private.c", "-o", "private")
    assert b'"example.spin": {' in run("./private", installed.libraries / "libscrim.so", spin)


def test_the_link_example_moves_an_entity_of_a_running_show(installed):
    program = installed.program(EXAMPLES / "link.c", "scrim-core")
    with Player(write_show({})) as show:
        assert run(program, f"http://localhost:{show.port}/", "wall", 2.5) == b"2 entities\nwall is at [2.5, 0, 0]\n"
        assert show.get("entities")["wall"]["transform"]["position"] == [2.5, 0, 0]
