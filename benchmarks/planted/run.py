"""Plants one fault at a time in real projects, in memory, and counts those that the linter reports.

python -m benchmarks.planted DIR... [--seed N] [--each N] [--only TEXT]

The kinds are a misspelt reference or key, a removed reducer or exit, swapped steps and a dropped input. The
other modules here pick the sites from the source text, with no help from the linter, and say for each form
why the framework fails on it. From each project, `--each` sites of every form are drawn.

A fault is caught if an error or a warning that was not there before has one of the site's rules, and starts
on a right line: a changed one, or one at the other end of the fault, which the site lists. That is the read
of a dropped input, the writes that lost their reducer, the context of a swapped task, or a cycle's edges.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from benchmarks.planted import crewai, dify, langgraph, others
from benchmarks.planted.sources import Edit, File, Place, Project, Site
from lambdagent_lint.findings import Finding
from lambdagent_lint.linter import Linter
from lambdagent_lint.sources.workspace import Workspace

PLANTERS = (crewai, dify, langgraph, others)


class Result(NamedTuple):
    site: Site
    edits: list[Edit]
    new: list[Finding]
    caught: bool


def misspell(word: Place, random: Random) -> str:
    """One letter dropped, doubled or swapped with the next, giving a word that the file does not have."""
    text = word.text
    slips = [text[:i] + text[i] + text[i:] for i in range(len(text))]
    if len(text) > 3 and not text.isdigit():
        slips += [text[:i] + text[i + 1 :] for i in range(1, len(text))]
        slips += [text[:i] + text[i + 1] + text[i] + text[i + 2 :] for i in range(1, len(text) - 1)]
    return random.choice([slip for slip in slips if slip not in word.file.text] or [text + "xq"])


def apply(edits: list[Edit]) -> tuple[str, list[Place]]:
    """The changed text, and where the changes stand in it."""
    changed = File.__new__(File)
    changed.path, changed.text = edits[0][0].file.path, ""
    original, done, places = edits[0][0].file.text, 0, []
    for place, text in sorted(edits, key=lambda edit: edit[0].start):
        changed.text += original[done : place.start] + text
        places.append(Place(changed, len(changed.text) - len(text), len(changed.text)))
        done = place.end
    changed.text += original[done:]
    return changed.text, places


def draw(project: Project, seed: int, each: int) -> Iterator[tuple[Site, list[Edit]]]:
    forms: dict[tuple[str, ...], dict[object, Site]] = defaultdict(dict)
    for site in (site for planter in PLANTERS for site in planter.sites(project)):
        change = site.change if isinstance(site.change, Place) else tuple(site.change)
        forms[site.framework, site.kind, site.form].setdefault(change, site)
    for form, sites in sorted(forms.items()):
        random = Random(f"{seed} {project.folder.name} {form}")
        for site in random.sample(list(sites.values()), min(each, len(sites))):
            is_word = isinstance(site.change, Place)
            yield site, [(site.change, misspell(site.change, random))] if is_word else site.change


def measure(folder: str, seed: int = 1, each: int = 5, only: str = "") -> Iterator[Result]:
    project = Project(folder)
    workspace, linter = Workspace(str(project.folder)), Linter({})
    baselines: dict[tuple[str, ...], list[Finding]] = {}

    def lint(paths: tuple[str, ...]) -> list[Finding]:
        return linter.lint(workspace, paths).shown(show_info=False)

    for site, edits in draw(project, seed, each):
        if only not in f"{site.framework} {site.kind} {site.form}":
            continue
        file = edits[0][0].file
        paths = tuple(sorted({str(place.file.path) for place in (edits[0][0], *site.right)}))
        workspace.put(str(file.path), file.saved(file.text))
        if paths not in baselines:
            baselines[paths] = lint(paths)
        text, changed = apply(edits)
        workspace.put(str(file.path), file.saved(text))
        new = _new(baselines[paths], lint(paths))
        workspace.forget(str(file.path))
        right = {(str(place.file.path), line) for place in (*changed, *site.right) for line in place.lines}
        fitting = (finding for finding in new if finding.rule in site.rules.split())
        yield Result(site, edits, new, any((workspace.absolute(f.path), f.line) in right for f in fitting))


def _new(before: list[Finding], after: list[Finding]) -> list[Finding]:
    """Lines are left out of the comparison, since a swap moves the findings that were there."""
    old, now = (Counter((f.rule, f.path, f.message) for f in findings) for findings in (before, after))
    return [f for f in after if now[f.rule, f.path, f.message] > old[f.rule, f.path, f.message]]


def _show_miss(result: Result) -> None:
    site, (place, text) = result.site, result.edits[0]
    print(f"missed {site.framework} {site.kind} ({site.form}) {place.file.path}:{place.lines[0]}")
    print(f"    {place.text[:60]!r} -> {text[:60]!r}", flush=True)
    for finding in result.new[:3]:
        print(f"    instead {finding.path}:{finding.line} {finding.rule} {finding.message}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", metavar="DIR")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=5, help="faults of one form in one project")
    parser.add_argument("--only", default="", help="a part of `framework kind form`")
    options = parser.parse_args()
    planted, caught = Counter(), Counter()
    for folder in options.folders:
        for result in measure(folder, options.seed, options.each, options.only):
            framework, kind = result.site.framework, result.site.kind
            rows = [(framework, kind), (framework, "~"), ("~", kind), ("~", "~")]
            planted.update(rows)
            if result.caught:
                caught.update(rows)
            else:
                _show_miss(result)
    for row, count in sorted(planted.items()):
        framework, kind = (name.replace("~", "all") for name in row)
        print(f"{framework:14} {kind:10} {caught[row]:5} of {count:5} {caught[row] / count:7.1%}")
