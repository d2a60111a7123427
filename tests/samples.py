"""Small agents with known findings, for tests of the host."""

SOUND = "type: simple\nsystemPrompt: Help.\nmodel:\n  name: my-model\n"
HOT = SOUND + "  temperature: 1.9\n"  # warn L007 on line 5
NO_MODEL = "agentId: helper\ntype: simple\nsystemPrompt: Help.\n"  # error L002
COLD = SOUND + "  temperature: 0\n"  # info L014
KEY = "sk-" + "a8Kd93jfLq0Zx7Vb2Nm4Rt6Yh"
LEAKY = f"type: simple\nsystemPrompt: Use {KEY} to sign in.\nmodel:\n  name: my-model\n"  # error SECRET
ENDLESS = """\
type: react
systemPrompt: Help.
model: {name: my-model}
mcp: {localTools: [search]}
react: {maxSteps: 40}
"""  # error L004a
POLICY = """\
id: ACME1
name: no-mine
severity: error
for: agent
when: model.name == 'my-model'
message: not ours
"""


def found(report):
    """Each finding above info, as `path rule level`."""
    return [f"{f.path} {f.rule} {f.level}" for f in report.shown(False)]
