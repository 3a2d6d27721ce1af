# @title Install minesweeper-widget
def install_minesweeper_widget() -> None:
    """Install the wheels that this cell carries. As a function, it leaves none of its names in the notebook."""
    name, encoded = "WHEEL_NAME", "WHEEL_IN_BASE64"
    dependency_name, dependency_encoded = "DEPENDENCY_NAME", "DEPENDENCY_IN_BASE64"

    import base64
    import importlib.metadata
    import io
    import subprocess
    import sys
    import tempfile
    import zipfile
    from pathlib import Path

    wheel = base64.b64decode(encoded)
    archive = zipfile.ZipFile(io.BytesIO(wheel))
    record = next(archive.read(path).decode() for path in archive.namelist() if path.endswith(".dist-info/RECORD"))

    def is_installed() -> bool:
        """Many builds share a version number, so this compares the hashes of their files."""
        installed = next(iter(importlib.metadata.distributions(name="minesweeper-widget")), None)
        return installed is not None and set(record.split()) <= set((installed.read_text("RECORD") or "").split())

    if "minesweeper_widget" in sys.modules and not is_installed():
        raise RuntimeError("Another build of minesweeper-widget is in use. Restart the session, and run all again.")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(wheel)
        Path(folder, dependency_name).write_bytes(base64.b64decode(dependency_encoded))
        pip = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check", "--find-links", folder]
        pip.append(str(Path(folder, name)))
        # The first call gets any dependencies, but pip keeps another build of this version unless it is forced.
        for options in [], ["--force-reinstall", "--no-deps"]:
            if not is_installed():
                done = subprocess.run(pip + options, capture_output=True, text=True)
                if done.returncode:
                    raise RuntimeError(f"pip could not install minesweeper-widget:\n{done.stderr}")
                importlib.invalidate_caches()


install_minesweeper_widget()
del install_minesweeper_widget
print("minesweeper-widget is ready.")
