"""The environment under .venv, built in steps that are skipped while their inputs are unchanged."""

import fcntl
import hashlib
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "scripts" / "pins.txt"
PINNED_PYTHON = (3, 11)  # older ones can't install the pinned NumPy and SciPy
CONDA_PACKAGES = ["python=3.11", "spot=2.16", "pip"]
_SEARCH_PATHS = ("AMENT_PREFIX_PATH", "CMAKE_PREFIX_PATH", "LD_LIBRARY_PATH", "PYTHONPATH")


class SetUpError(Exception):
    pass


class Environment:
    """One for each sourced ROS distro, and one for the ROS wheels."""

    def __init__(self) -> None:
        self.distro = os.environ.get("ROS_DISTRO") if shutil.which("ros2") else None
        self.home = ROOT / ".venv" / (self.distro or "wheels")
        self.prefix = self.home / "python"
        self._python = str(self.prefix / "bin" / "python")
        self._workspace = self.home / "workspace"

    def set_up(self, with_ros: bool, with_tools: bool, with_speech: bool) -> None:
        self.home.mkdir(parents=True, exist_ok=True)
        with (self.home / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if with_ros and not (self.home / "interfaces.done").exists():
                _require_compiler()  # before the long downloads, not after
            requirements = [ROOT / "setup.py", PINS]
            self._step("python", [], self._create)
            self._step("libraries", requirements, lambda: self._install())
            if with_ros:
                extras = ["build"] if self.distro else ["build", "ros-wheels"]
                self._step("ros", requirements, lambda: self._install(*extras))
                self._step("interfaces", _build_inputs(), self._build)
            if with_tools:
                spot = [] if (self.prefix / "conda-meta").exists() else ["spot"]
                self._step("tools", requirements, lambda: self._install("train", "test", *spot))
            if with_speech:
                self._step("speech", requirements, lambda: self._install("speech"))
            self._step("kernels", _kernel_sources(), self._compile_kernels)

    def variables(self) -> dict[str, str]:
        """This process's variables, with the environment and the built workspace in front."""
        variables = self._activated()
        record = self.home / "workspace.json"
        for name, paths in (json.loads(record.read_text()) if record.exists() else {}).items():
            _prepend(variables, name, paths)
        _prepend(variables, "PYTHONPATH", str(ROOT))  # the checkout, before the workspace's copy
        return variables

    def _activated(self) -> dict[str, str]:
        variables = dict(os.environ)
        _prepend(variables, "PATH", str(self.prefix / "bin"))
        if not self.distro:
            _prepend(variables, "AMENT_PREFIX_PATH", str(self.prefix))
            _prepend(variables, "CMAKE_PREFIX_PATH", str(self.prefix))
            variables.setdefault("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")
        return variables

    def _step(self, name: str, inputs: Iterable[Path], act: Callable[[], None]) -> None:
        digest = hashlib.sha256(bytes(ROOT))  # an environment can't be moved
        for path in sorted(inputs):
            digest.update(bytes(path) + path.read_bytes())
        stamp = self.home / f"{name}.done"
        if stamp.exists() and stamp.read_text() == digest.hexdigest():
            return
        print(f"run: setting up {name}", file=sys.stderr, flush=True)
        stamp.unlink(missing_ok=True)
        act()
        stamp.write_text(digest.hexdigest())

    def _create(self) -> None:
        for leftover in (*self.home.glob("*.done"), self.home / "workspace.json"):
            leftover.unlink(missing_ok=True)
        shutil.rmtree(self.prefix, ignore_errors=True)
        if self.distro:
            self._call(
                sys.executable, "-c", "import rclpy", fault="this python3 is not your ROS install's"
            )
        elif shutil.which("micromamba"):
            channel = ["--override-channels", "--channel", "conda-forge"]
            self._call(
                "micromamba",
                "create",
                "--yes",
                "--prefix",
                str(self.prefix),
                *channel,
                *CONDA_PACKAGES,
            )
            return
        options = ["--system-site-packages"] if self.distro else []
        fault = "Python's venv module is missing: install python3-venv"
        self._call(sys.executable, "-m", "venv", *options, str(self.prefix), fault=fault)

    def _install(self, *extras: str) -> None:
        is_pinned = (self.prefix / "conda-meta").exists() or sys.version_info >= PINNED_PYTHON
        pins = ["--constraint", str(PINS)] if is_pinned else []
        project = f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT)
        self._call(self._python, "-m", "pip", "install", *pins, "--editable", project)

    def _build(self) -> None:
        _require_compiler()
        self._call(self._python, str(ROOT / "scripts" / "python_headers.py"))
        shutil.rmtree(self._workspace, ignore_errors=True)
        # CMake won't export headers from inside a package, where .venv is; so it sees links.
        package = self._workspace / "src" / "wayword"
        package.mkdir(parents=True)
        for entry in ROOT.glob("[!.]*"):
            (package / entry.name).symlink_to(entry)
        interpreter = [f"-D{name}_EXECUTABLE={self._python}" for name in ("Python3", "PYTHON")]
        build = ["build", "--paths", str(package), "--symlink-install"]
        cmake = ["--cmake-args", "-GNinja", "-DBUILD_TESTING=OFF", *interpreter]
        self._call(self._python, "-m", "colcon", *build, *cmake, folder=self._workspace)
        # Sourcing the workspace takes a noticeable time, so what it adds is kept for every run.
        script = '. "$0" && printf "%s\\n" ' + " ".join(f'"${name}"' for name in _SEARCH_PATHS)
        source = ["sh", "-c", script, str(self._workspace / "install" / "local_setup.sh")]
        added = subprocess.check_output(source, env={"PATH": os.environ["PATH"]}, text=True)
        values = (line.strip(os.pathsep) for line in added.splitlines())
        paths = dict(zip(_SEARCH_PATHS, values, strict=True))
        (self.home / "workspace.json").write_text(json.dumps(paths))

    def _compile_kernels(self) -> None:
        self._call(self._python, "-c", "from wayword_app.warm_up import warm_up; warm_up()")

    def _call(self, *command: str, fault: str = "", folder: Path = ROOT) -> None:
        """Quiet unless it fails."""
        done = subprocess.run(
            command,
            cwd=folder,
            env=self._activated(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        if done.returncode:
            tail = "\n".join(done.stdout.splitlines()[-40:])
            raise SetUpError(f"{fault or ' '.join(command) + ' failed'}\n{tail}")


def _require_compiler() -> None:
    candidates = [*os.environ.get("CXX", "").split()[:1], "c++", "g++", "clang++"]
    if not any(map(shutil.which, candidates)):
        raise SetUpError("a C++ compiler is missing, to build the ROS interfaces: install g++")


def _build_inputs() -> list[Path]:
    patterns = ["msg/*", "srv/*", "action/*", "launch/*.py", "config/*", "scripts/*.in"]
    found = [path for pattern in patterns for path in ROOT.glob(pattern)]
    return [*found, ROOT / "CMakeLists.txt", ROOT / "package.xml", PINS]


def _kernel_sources() -> list[Path]:
    return [PINS, *ROOT.glob("rstl_planner_node/**/*.py"), ROOT / "robot_sim" / "laser.py"]


def _prepend(variables: dict[str, str], name: str, paths: str) -> None:
    variables[name] = os.pathsep.join(filter(None, [paths, variables.get(name)]))
