import re
import subprocess
import sys


def test_a_short_run_reports_every_trial(small_catalog):
    command = [sys.executable, "-m", "copilot_serve.benchmark", "--turns", "100", "--clients", "4"]
    result = subprocess.run(
        [*command, "--catalog", small_catalog], capture_output=True, text=True, timeout=300
    )
    assert result.returncode == 0, result.stderr
    assert re.search(r"HTTP, 4 clients +100 ", result.stdout)
    assert "MCP converse" in result.stdout
    assert re.search(r"kill -9: 0 lost of [1-9]\d+ acknowledged", result.stdout)
