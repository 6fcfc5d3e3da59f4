# PyInstaller's recipe for all three systems. Its one argument is a model's folder, or empty.
import plistlib
import sys
from pathlib import Path

from PyInstaller.utils import hooks

from scripts.bundle import contents, licences
from voicegame.version import VERSION

here, icon = Path(SPECPATH), str(contents.ICON)
dependencies = contents.all_dependencies()

datas = [(str(contents.PROJECT / "voicegame" / "assets"), "voicegame/assets")]
if model := sys.argv[1]:
    datas.append((model, "models/packed"))
binaries, hidden = [], contents.own_modules()
for module in sorted(contents.modules_of(contents.direct_dependencies() - contents.KNOWN)):
    hidden += hooks.collect_submodules(module)
    if hooks.is_package(module):
        datas += hooks.collect_data_files(module)  # also libvosk.dyld, a name that no rule knows
        binaries += hooks.collect_dynamic_libs(module)
for name in contents.direct_dependencies():
    datas += hooks.copy_metadata(name)  # `doctor` prints the versions

found = Analysis(
    [str(here / "start.py")],
    pathex=[str(contents.PROJECT)],
    datas=datas,
    binaries=binaries,
    hiddenimports=hidden,
    excludes=[*sorted(contents.strangers()), "tkinter", "readline", "curses", "dbm", "_dbm"],
)
if sys.platform == "linux":
    found.binaries = [
        (name, source, kind)
        for name, source, kind in found.binaries
        if "site-packages" in source or not name.startswith(contents.DESKTOPS_OWN)
    ]
libraries = [Path(source) for _, source, kind in found.binaries if kind == "BINARY"]
licences.gather(contents.LICENCES, {*dependencies, "pyinstaller"}, libraries)

modules = PYZ(found.pure)


def program(name, console):
    return EXE(
        modules,
        found.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else icon,
        upx=False,  # virus scanners distrust it
        entitlements_file=str(here / "entitlements.plist"),
    )


programs = [program("voicegame", console=False)]
if sys.platform == "win32":
    programs.append(program("terminal", console=True))
folder = COLLECT(*programs, found.binaries, found.datas, name="voicegame", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        Tree(str(contents.LICENCES), prefix=contents.LICENCES.name),
        name="voicegame.app",
        icon=icon,
        bundle_identifier="org.voicegame.voicegame",
        version=VERSION,
        info_plist=plistlib.loads((here / "Info.plist").read_bytes()),
    )
