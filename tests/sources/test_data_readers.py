import json

import pytest
import yaml

from lambdagent_lint.sources.files import File
from lambdagent_lint.sources.limits import MAX_FILE_BYTES, MAX_NESTING
from lambdagent_lint.sources.nodes import Node, plain

YAML = "# 说明\nname: '😀 é'\nitems: [1, 2.5, true, ~]\ntext: |\n  one\n  two\n\nlast: {deep: end}\n"
DATA = yaml.safe_load(YAML)
JSON = json.dumps(DATA, indent="\t", ensure_ascii=False)


def read(name, content):
    file = File(f"/project/{name}", content)
    assert file.failure() is None
    return file


def spelt(file, node):
    return file.text[slice(*file.source.offsets(node.span))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("name", "text"), [("a.yml", YAML), ("a.json", JSON), ("config", JSON)])
def test_a_file_reads_the_same_however_it_is_saved(name, text, line_end, encoding):
    clean, saved = read(name, text), read(name, text.replace("\n", line_end).encode(encoding))
    assert plain(saved.root) == DATA
    assert [e.site for e in saved.root.entries.values()] == [e.site for e in clean.root.entries.values()]


def test_yaml_spans_count_code_points_and_end_at_the_value():
    file = read("a.yml", YAML)
    values = [spelt(file, entry.value) for entry in file.root.entries.values()]
    assert values == ["'😀 é'", "[1, 2.5, true, ~]", "|\n  one\n  two", "{deep: end}"]
    assert file.root.get("last").get("deep").span[1:] == (8, 14, 8, 17)


def test_json_takes_comments_trailing_commas_and_surrogate_pairs():
    file = read("a.jsonc", '// a\n{"a": /* b */ ["\\ud83d\\ude00", "//c",],\n}')
    assert plain(file.root) == {"a": ["😀", "//c"]}
    assert file.root.get("a").span[1:3] == (2, 15)


@pytest.mark.parametrize(
    "text",
    [
        "a: &a {x: 1, y: 1}\nb: &b {x: 2, z: 2}\nc: {y: 3, <<: [*a, *b]}",
        "a: &a {x: 1}\nb: &b {y: 2}\nc: {<<: *a, <<: *b}",
        "'<<': {x: 1}",
        "a: [yes, 'yes', 0x10, 1_000, 1e3, .inf, !!str 1, !!float 1, 1:30]",
    ],
)
def test_yaml_means_what_it_does_to_pyyaml(text):
    assert plain(read("a.yml", text).root) == yaml.safe_load(text)


@pytest.mark.parametrize("value", ["!ENV NAME", "!Join [a, b]", "!include {file: a.yml}"])
def test_a_custom_tag_is_unknown(value):
    assert type(read("a.yml", f"a: {value}").root.get("a")) is Node


def test_each_document_is_read():
    assert [plain(root) for root in read("a.yml", "a: 1\n---\nb: 2\n").roots] == [{"a": 1}, {"b": 2}]


@pytest.mark.parametrize(("name", "text"), [("a.yml", "a: 1\na: 2"), ("a.json", '{"a": 1,\n"a": 2}')])
def test_a_repeated_key_is_remembered(name, text):
    root = read(name, text).root
    assert plain(root) == {"a": 2}
    assert [(first.span.line, again.span.line) for first, again in root.repeated] == [(1, 2)]


@pytest.mark.parametrize(
    ("name", "content", "line", "words"),
    [
        ("a.yml", "a:\n\tb: 1", 2, "tab"),
        ("a.yml", "a:\xa01\nb: 2", 2, "no-break space"),
        ("a.yml", "a: 1\nb: *c", 2, "no anchor"),
        ("a.yml", "a: &a [*a]", 1, "contains itself"),
        ("a.yml", "a: &x 1\n---\nb: *x", 3, "no anchor"),
        ("a.yml", "a: é\nb: \x00", 2, "characters"),
        ("a.yml", "a: 1\nb: caf\xe9".encode("latin-1"), 2, "UTF-8"),
        ("a.json", '{\n"a": 1\n"b": 2}', 3, "expected `,`"),
        ("a.json", "{\n'a': 1}", 2, "double quotes"),
        ("a.json", '{"a": "b', 1, "unterminated"),
        ("a.json", "{}\n{}", 2, "more text"),
    ],
)
def test_a_syntax_error_names_its_cause_and_line(name, content, line, words):
    error = File(f"/project/{name}", content).failure()
    assert (error.kind, error.span.line) == ("syntax", line)
    assert words in error.reason


BOMB = "k0: &k0 [x]\n" + "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}]\n" for n in range(9))
DEEP = "[" * (MAX_NESTING + 1) + "]" * (MAX_NESTING + 1)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.yml", BOMB), ("a.yml", DEEP), ("a.json", DEEP), ("a.yml", "#" * (MAX_FILE_BYTES + 1))],
    ids=["aliases", "deep yaml", "deep json", "size"],
)
def test_input_past_a_limit_is_refused(name, content):
    error = File(f"/project/{name}", content).failure()
    assert error.kind == "refusal"
    assert "limit" in error.reason
