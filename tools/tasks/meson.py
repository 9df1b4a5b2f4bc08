"""Configures, builds and tests the Meson project."""
import json
from pathlib import Path

from .packages import PKG_CONFIG_PATH
from .report import Report
from .shell import FONT_DIR, JOBS, ROOT, Environment, Failure, read, run, show


def configure(folder: Path, *options: str, env: Environment = None) -> Path:
    # Configuring again finds libraries that were installed since, and rebuilds only what they change.
    again = ["--reconfigure"] if (folder / "build.ninja").exists() else []
    run("meson", "setup", *again, folder, "-Ddebug=false", f"-Dfont_dir={FONT_DIR}",
        f"-Dpkg_config_path={','.join(PKG_CONFIG_PATH)}", *options, env=env)
    return folder


def build_for_users(target: str) -> Path:
    """Builds a target in build/, where a newer compiler's warning is no error. Returns that folder."""
    folder = configure(ROOT / "build", "-Doptimization=2")
    show("ninja", "-C", folder, f"-j{JOBS}", "-k0", target, is_progress=True)
    return folder


def build_and_test(report: Report, folder: Path, env: Environment = None) -> None:
    run("ninja", "-C", folder, f"-j{JOBS}", "-k0", "--quiet")
    log = folder / "meson-logs" / "testlog.json"
    log.unlink(missing_ok=True)
    try:
        run("meson", "test", "-C", folder, "--no-rebuild", f"--num-processes={JOBS}", env=env)
        failure = None
    except Failure as error:
        failure = error
    results = [json.loads(line) for line in read(log).splitlines()] if log.exists() else []
    for result in results:
        output = f"{result['stdout']}\n{result.get('stderr', '')}\n{result['result']} after {result['duration']:.0f} s"
        report.count_cases(f"{result['name']} ({folder.name})", output, result["result"] == "OK")
    if not results or (failure and all(result["result"] == "OK" for result in results)):
        raise failure or Failure("Meson ran no test")
