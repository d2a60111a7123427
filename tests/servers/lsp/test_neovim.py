"""Real Neovim, with the set-up that the manual gives."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[3] / "docs/editors.md"
AGENT = 'type: simple\nsystemPrompt: Help.\nmodel: {provider: "é😀", name: gpt-4o, temprature: 0.2}\n'
USE = """
local function misspelt()
  return vim.iter(vim.diagnostic.get(0)):find(function(found) return found.code == "KEY" end)
end
vim.cmd("filetype on")
vim.cmd.edit("agent.yml")
assert(vim.wait(60000, misspelt), "no diagnostic came")
local at = misspelt()
io.write(vim.api.nvim_buf_get_text(0, at.lnum, at.col, at.end_lnum, at.end_col, {})[1], "\\n")
vim.api.nvim_win_set_cursor(0, { at.lnum + 1, at.col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find("^Rename") end })
assert(vim.wait(60000, function() return vim.bo.modified and not misspelt() end), "the fix did not mend it")
vim.cmd("silent write")
"""


def recent_neovim():
    probe = ["nvim", "--headless", "--clean", "-c", "if has('nvim-0.11') | quit | else | cquit | endif"]
    return shutil.which("nvim") and subprocess.run(probe, capture_output=True).returncode == 0


@pytest.mark.installs
def test_neovim_applies_a_quick_fix(project):
    if not recent_neovim():
        pytest.skip("it needs Neovim 0.11 or later")
    setup = re.search(r"```lua\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    root = project({"agent.yml": AGENT, "use.lua": setup + USE})
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    done = subprocess.run(
        ["nvim", "--headless", "--clean", "-l", "use.lua"],
        env={**os.environ, "PATH": path, "XDG_STATE_HOME": str(root / "state")},
        capture_output=True,
        text=True,
        timeout=150,
    )
    assert (done.returncode, done.stdout) == (0, "temprature\n"), done.stderr
    assert (root / "agent.yml").read_text(encoding="utf-8") == AGENT.replace("temprature", "temperature")
