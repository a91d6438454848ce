"""PyInstaller's hook, less the plug-ins that bring in GTK, QML, a VNC server and more."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

UNUSED_KINDS = ("egldeviceintegrations", "generic")
UNUSED = ("eglfs", "gtk3", "linuxfb", "minimal", "pdf", "virtualkeyboard", "vkkhr", "vnc")

hiddenimports, plugins, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, folder)
    for source, folder in plugins
    if Path(folder).name not in UNUSED_KINDS
    and not any(word in Path(source).name for word in UNUSED)
]
