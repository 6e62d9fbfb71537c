"""`make install`, the Debian package, and what they hold beside the program. CI also runs scripts/try_package.sh."""

import http.client
import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import kit
from kit import ROOT, Player, frame_numbers, numbered_video, scrim, wait_for, write_show
from native import BUILD, EXAMPLES, run


def install_script(*arguments, **environment):
    command = [ROOT / "scripts/install.sh", *arguments]
    return subprocess.run(command, env={**os.environ, **environment}, capture_output=True, text=True, umask=0o077)


def files_under(folder):
    return {str(each.relative_to(folder)) for each in Path(folder).rglob("*") if each.is_symlink() or each.is_file()}


def options_by_command():
    paragraphs = scrim("--help").stdout.decode().split("\n\n")[1:]
    return {each.split()[1]: re.findall(r"^    (-\S+)", each, re.MULTILINE) for each in paragraphs}


def editor_page(player):
    connection = http.client.HTTPConnection(player.host, player.port, timeout=60)
    connection.request("GET", "/")
    return connection.getresponse().read().decode()


def test_it_installs_within_destdir_and_uninstalls_only_its_own():
    where = {"DESTDIR": str(Path("a stage").resolve()), "PREFIX": "/opt/my shows"}
    prefix = Path("a stage/opt/my shows")
    theirs = {"bin/other", "share/scrim/templates/mine.json"}
    for name in theirs:
        (prefix / name).parent.mkdir(parents=True)
        (prefix / name).touch()
    assert install_script("install", BUILD, **where).returncode == 0
    ours = files_under(prefix) - theirs
    assert ours == set((prefix / "share/scrim/installed.txt").read_text().splitlines())
    assert {"bin/scrim", "share/man/man1/scrim.1", "share/scrim/docs/README.md", "share/doc/scrim/copyright"} <= ours
    assert all((prefix / name).stat().st_mode & 0o044 == 0o044 for name in ours)
    assert 'ExecStart="/opt/my shows/bin/scrim"' in (prefix / "lib/systemd/system/scrim.service").read_text()

    assert install_script("uninstall", **where).returncode == 0
    assert files_under(prefix) == theirs and not (prefix / "include/scrim").exists()
    again = install_script("uninstall", **where)
    assert again.returncode == 1 and "PREFIX" in again.stderr


def test_an_installed_show_plays_on_through_an_upgrade_which_removes_old_files(monkeypatch):
    assert install_script("install", BUILD, PREFIX="~/local", HOME=str(Path.cwd())).returncode == 0
    Path("local/share/scrim/old.md").touch()
    with open("local/share/scrim/installed.txt", "a") as listed:
        listed.write("share/scrim/old.md\n")
    monkeypatch.setattr(kit, "SCRIM", "local/bin/scrim")
    with Player(write_show({"film": {"clip": {"media": numbered_video("a.mp4", 9)}}})) as player:
        assert install_script("install", BUILD, PREFIX="local").returncode == 0
        player.post("seek/7")
        wait_for(lambda: frame_numbers([player.view()]) == [7])
        assert "<title>Scrim</title>" in editor_page(player)
    assert not Path("local/share/scrim/old.md").exists()


def test_cmake_finds_the_libraries_in_a_tree_that_was_moved(installed):
    for folder in ("include", installed.libraries.relative_to(installed.prefix)):
        shutil.copytree(installed.prefix / folder, Path("moved") / folder, symlinks=True)
    Path("CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.21)
        project(theirs C)
        find_package(scrim 0.1 REQUIRED)
        add_executable(core "{EXAMPLES}/core.c")
        target_link_libraries(core scrim::core)
        add_executable(render "{EXAMPLES}/render.c")
        target_link_libraries(render scrim::scrim)
        add_library(spin MODULE "{EXAMPLES}/spin.c")
        target_link_libraries(spin scrim::plugin)""")
    run("cmake", "-GNinja", "-Bmade", f"-DCMAKE_PREFIX_PATH={Path('moved').resolve()}")
    run("cmake", "--build", "made")
    assert run("made/core") == b"3 m\n"
    assert b'"example.spin"' in scrim("schema", "--plugin", "made/libspin.so").stdout
    assert str(installed.prefix) not in Path("made/build.ninja").read_text()


def test_the_man_page_has_every_command_with_its_options(installed):
    command = ["man", "--warnings=w", "-l", installed.prefix / "share/man/man1/scrim.1"]
    shown = subprocess.run(command, env={**os.environ, "MANWIDTH": "100"}, capture_output=True, text=True, check=True)
    assert shown.stderr == ""
    sections = re.split(r"^   scrim ", shown.stdout.split("ENVIRONMENT")[0], flags=re.MULTILINE)[1:]
    listed = {each.split()[0]: re.findall(r"^ {7}(-\S+)", each, re.MULTILINE) for each in sections}
    assert listed == options_by_command() and "--resume" in listed["play"]


# Each prints what its shell offers for the last word of each line that it is given, and then @@.
SHELLS = {
    "bash": """source "$0/bash-completion/completions/scrim"
        for COMP_LINE; do
            read -ra COMP_WORDS <<<"${COMP_LINE}_"
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _scrim scrim "${COMP_WORDS[-1]%_}" "${COMP_WORDS[-2]}"
            printf '%s\\n' "${COMPREPLY[@]}" @@
        done""",
    "fish": """source $argv[1]/fish/vendor_completions.d/scrim.fish
        for line in $argv[2..]; complete -C $line | string replace -r '\\t.*' ''; echo @@; end""",
    # zsh completes only at a terminal, so one is made, whose compadd also writes down what matches.
    "zsh": """zmodload zsh/zpty
        cat >.zshrc <<END
            fpath=(${(q)0}/zsh/site-functions \\$fpath); autoload compinit; compinit -u -D
            compadd() {
                local -a found
                ((\\${@[(I)-[ADO]]})) || { builtin compadd -O found "\\$@"; print -rl -- \\$found >>.offered }
                builtin compadd "\\$@"
            }
            next() { print @@ >>.offered; BUFFER= }; zle -N next; bindkey '^N' next
            unsetopt autolist
END
        zpty shell "ZDOTDIR=. TERM=dumb zsh -di"
        for line; do zpty -wn shell "$line"$'\\t\\x0e'; done
        zpty -w shell exit
        zpty -r shell >/dev/null
        cat .offered""",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_the_shell_completes_commands_options_and_their_values(installed, shell):
    Path("folder").mkdir()
    for name in ("a.scrim", "a.mov"):
        Path(name).touch()
    known = options_by_command()
    wanted = {
        "scrim ": set(known),
        "scrim pla": {"play"},
        "scrim play --backend ": {"auto", "cpu", "gl"},
        "scrim transcode --codec ": {"hap", "hap_alpha", "hap_q"},
        "scrim play --port ": set(),
        "scrim play --headless a.s": {"a.scrim"},
        "scrim new b.scrim a.": {"a.scrim", "a.mov"},
        "scrim pack a.scrim -o ": {"folder"},
        "scrim render a.scrim -o a.": {"a.scrim", "a.mov"},
        "scrim devices ": set(),
        **{f"scrim {name} -": set(options) for name, options in known.items()},
    }
    environment = {"PATH": f"{installed.prefix / 'bin'}:{os.environ['PATH']}", "HOME": str(Path(".home").resolve())}
    printed = run(shell, "-c", SHELLS[shell], installed.prefix / "share", *wanted, env=environment).decode()
    offers = [{word.rstrip("/") for word in each.split() if word[0] != "."} for each in printed.split("@@")]
    assert {line: offer - {"--help", "--version"} for line, offer in zip(wanted, offers, strict=False)} == wanted


def test_every_value_that_a_shell_offers_is_one_that_the_command_takes(installed):
    script = (installed.prefix / "share/bash-completion/completions/scrim").read_text()
    show = write_show({"a": {"solid": {}, "layer": {"duration": 1}}})
    operands = {"render": show, "transcode": numbered_video("a.mp4", 1)}
    offered = re.findall(r"'(render|transcode) (--\w+) '\*\) _scrim_words '(.*)'", script)
    assert len(offered) >= 3
    for command, option, values in offered:
        for value in values.split():
            scrim(command, operands[command], option, value, "-o", f"{command}-{value}.mov")


def test_systemd_accepts_the_unit_and_makes_its_user(installed):
    unit = installed.prefix / "lib/systemd/system/scrim.service"
    checked = subprocess.run(["systemd-analyze", "verify", "--man=no", unit], capture_output=True, text=True)
    assert checked.returncode == 0 and "scrim" not in checked.stdout + checked.stderr
    Path("etc").mkdir()
    users = installed.prefix / "lib/sysusers.d/scrim.conf"
    planned = subprocess.run(
        ["systemd-sysusers", "--dry-run", f"--root={Path.cwd()}", users], capture_output=True, text=True, check=True
    )
    assert "Creating user 'scrim'" in planned.stderr and "\nUser=scrim\n" in unit.read_text()


def test_the_units_command_returns_to_where_a_crash_left_the_show(installed):
    unit = (installed.prefix / "lib/systemd/system/scrim.service").read_text()
    show = write_show({"a": {"solid": {}, "layer": {"duration": 100}}}, name="my show.scrim")
    with Player(show) as crashing:
        crashing.post("seek/42")
        wait_for(lambda: Path(f"{show}.position").exists() and "42" in Path(f"{show}.position").read_text())
        crashing.kill()
    program, command, *words = shlex.split(re.search(r"^ExecStart=(.*)", unit, re.MULTILINE)[1])
    assert (program, command) == (str(installed.prefix / "bin/scrim"), "play")
    words = [{"${SHOW}": show}.get(word, word) for word in words if word != "$OPTIONS"]
    with Player(None, *words, paused=False) as service:
        wait_for(lambda: service.where() == ("paused", 42))
        service.process.terminate()
        assert service.process.wait(30) == 0
    assert not Path(f"{show}.position").exists()


def test_the_licences_of_what_the_editor_bundles_go_with_it(installed):
    licences = (installed.prefix / "share/doc/scrim/copyright.editor").read_text()
    locked = json.loads((ROOT / "editor/package-lock.json").read_text())["packages"]
    needed = {path.removeprefix("node_modules/") for path, each in locked.items() if path and not each.get("dev")}
    bundled = re.findall(r"^== (\S+) ", licences, re.MULTILINE)
    assert set(bundled) == {name for name in needed if "esbuild" not in name}
    assert licences.count("Permission") >= len(bundled)
    assert all(f"`{name}`" in (ROOT / "docs/licences.md").read_text() for name in bundled)
    with Player(write_show({})) as player:
        assert licences in editor_page(player)


def test_the_editor_builds_without_npm_from_packages_that_are_at_hand():
    Path("editor").symlink_to(ROOT / "editor")
    Path("CMakeLists.txt").write_text(
        f'cmake_minimum_required(VERSION 3.21)\nproject(page C)\ninclude("{ROOT}/cmake/Editor.cmake")'
    )
    configure = ["cmake", "-GNinja", "-Bmade", "-DNPM_PROGRAM=/bin/false"]
    wrong = subprocess.run([*configure, f"-DSCRIM_EDITOR_PACKAGES={Path.cwd()}"], capture_output=True, text=True)
    assert wrong.returncode != 0 and "node_modules/esbuild" in wrong.stderr
    run(*configure, f"-DSCRIM_EDITOR_PACKAGES={BUILD / 'editor'}")
    run("cmake", "--build", "made")
    assert b"<title>Scrim</title>" in Path("made/libscrim_editor.a").read_bytes()


def test_the_debian_package_names_what_it_loads_and_puts_files_where_debian_looks():
    # dpkg-shlibdeps takes longer than all the rest, and scripts/try_package.sh tries its result.
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", ".", "-D", "CPACK_DEBIAN_PACKAGE_SHLIBDEPS=OFF")
    (package,) = Path().glob("scrim_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends").decode().strip().split(", ")
    assert {"libegl-mesa0", "libgl1-mesa-dri", "fonts-dejavu-core"} <= set(depends)
    run("dpkg-deb", "--raw-extract", package, "root")
    assert {
        "DEBIAN/postinst",
        "usr/bin/scrim",
        "usr/share/man/man1/scrim.1.gz",
        "usr/share/zsh/vendor-completions/_scrim",
        "usr/share/doc/scrim/copyright",
    } <= files_under("root")
    assert 'ExecStart="/usr/bin/scrim"' in Path("root/usr/lib/systemd/system/scrim.service").read_text()
