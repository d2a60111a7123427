"""Runs an export in Dify's engine. Only what its host supplies stands in: the model and the sandbox."""

from dataclasses import dataclass, field
from functools import partial
from unittest.mock import patch

import yaml
from graphon.dsl import importer, node_factory
from graphon.dsl.errors import DslError
from graphon.model_runtime.entities.llm_entities import LLMResult, LLMResultWithStructuredOutput, LLMUsage
from graphon.model_runtime.entities.message_entities import AssistantPromptMessage
from graphon.model_runtime.entities.model_entities import AIModelEntity
from jinja2 import Template

INPUTS = {"paragraph": "tides", "number": 7}
RUNNABLE = node_factory.SUPPORTED_DEFAULT_FACTORY_NODE_TYPES - {"tool", "http-request"}


@dataclass
class Run:
    outcome: str = "succeeded"  # or "refused", "failed"
    reason: str = ""
    prompts: list[str] = field(default_factory=list)


class _Model:
    """Answers with the first class of a classifier, and fails when its prompt says FAIL."""

    provider, model_name, stop = "openai", "gpt-4.1-mini", None

    def __init__(self, prompts):
        self.prompts, self.parameters = prompts, {}

    def get_model_schema(self):
        return AIModelEntity(
            model=self.model_name,
            label={"en_US": self.model_name},
            model_type="llm",
            features=["structured-output"],
            fetch_from="predefined-model",
            model_properties={},
        )

    def get_llm_num_tokens(self, prompt_messages):
        return 1

    def invoke_llm(self, *, prompt_messages, **_):
        self.prompts.append(" ".join(str(message.content) for message in prompt_messages))
        if "FAIL" in self.prompts[-1]:
            raise RuntimeError("the model is down")
        reply = AssistantPromptMessage(content='{"category_id": "1", "category_name": "first"}')
        return LLMResult(model=self.model_name, message=reply, usage=LLMUsage.empty_usage())

    def invoke_llm_with_structured_output(self, *, json_schema, **request):
        fields = dict.fromkeys(json_schema["properties"], "text")
        return LLMResultWithStructuredOutput(**dict(self.invoke_llm(**request)), structured_output=fields)

    def is_structured_output_parse_error(self, error):
        return False


class _Sandbox:
    """Runs the tests' own Python and Jinja."""

    def __init__(self, settings=None):
        pass

    def render_template(self, template, variables):
        return Template(template).render(variables)

    def execute(self, *, language, code, inputs):
        names = {}
        exec(code, names)
        return names["main"](**inputs)

    def is_execution_error(self, error):
        return True


def nodes_of(text):
    nodes = yaml.safe_load(text).get("workflow", {}).get("graph", {}).get("nodes", [])
    return [node["data"] for node in nodes if node.get("type") != "custom-note"]


def run(text, **inputs):
    result = Run()
    form = [v for data in nodes_of(text) if data["type"] == "start" for v in data["variables"]]
    given = {v["variable"]: INPUTS[v["type"]] for v in form if v["type"] in INPUTS} | inputs
    is_chat = yaml.safe_load(text)["app"]["mode"] == "advanced-chat"
    factory = node_factory.SlimDslNodeFactory
    with (
        patch.object(factory, "_resolve_slim_llm_settings", lambda _, data, **__: (dict(data), "", "", {})),
        patch.object(node_factory, "SlimLLM", lambda **_: _Model(result.prompts)),
        patch.object(node_factory, "SandboxCodeExecutor", _Sandbox),
        patch.object(node_factory, "_DefaultJinja2TemplateRenderer", _Sandbox),
        patch.object(
            node_factory, "LLMNode", partial(node_factory.LLMNode, jinja2_template_renderer=_Sandbox())
        ),
    ):
        try:
            engine = importer.loads(text, start_inputs=given, run_context={"query": "hi"} if is_chat else {})
        except DslError as error:
            return Run("refused", str(error))
        try:
            list(engine.run())
        except Exception as error:
            result.outcome, result.reason = "failed", str(error)
    return result
