"""What `./run` does: sets up as much as the command needs, then becomes that command."""

import os
import re
import signal
import sys

OLDEST_PYTHON = (3, 10)
NEED_TOOLS = {"test", "exec", "train", "evaluate", "gridworld"}
NEED_ROS = {"demo", "sim", "console", *NEED_TOOLS}
ASKS_FOR_SPEECH = re.compile(r"--audio|speech|pytest")


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("run: Python 3.10 or later is missing; this is " + sys.version.split()[0])
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    from environment import ROOT, Environment, SetUpError

    arguments = sys.argv[1:]
    verb = arguments[0] if arguments else ""
    environment = Environment()
    try:
        environment.set_up(
            with_ros=verb in NEED_ROS,
            with_tools=verb in NEED_TOOLS,
            with_speech=verb == "test" or any(map(ASKS_FOR_SPEECH.search, arguments)),
        )
    except SetUpError as error:
        print(f"run: {error}", file=sys.stderr)
        sys.exit(2)

    if verb == "test":
        command = ["bash", str(ROOT / "scripts" / "check.sh"), *arguments[1:]]
    else:
        command = (
            arguments[1:]
            if verb == "exec"
            else [str(environment.prefix / "bin" / "wayword"), *arguments]
        )
    if not command:
        print("run: exec needs a command", file=sys.stderr)
        sys.exit(2)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and exec would pass that on
    try:
        os.execvpe(command[0], command, environment.variables())
    except OSError as error:
        print(f"run: {command[0]}: {error.strerror}", file=sys.stderr)
        sys.exit(127)


if __name__ == "__main__":
    main()
