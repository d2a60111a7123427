"""What CrewAI reads and assumes. tests/frameworks/crewai/ checks this against the installed release."""

from collections.abc import Mapping
from typing import TypeVar

from ...model import Value, default
from ...sources.versions import Release

T = TypeVar("T")

KEYS = {
    "agent": frozenset(
        [
            "role",
            "goal",
            "backstory",
            "llm",
            "tools",
            "max_iter",
            "max_rpm",
            "max_tokens",
            "max_execution_time",
            "max_retry_limit",
            "allow_delegation",
            "verbose",
            "cache",
            "config",
            "memory",
            "knowledge_sources",
            "knowledge_config",
            "embedder",
            "skills",
            "apps",
            "mcps",
            "a2a",
            "step_callback",
            "callbacks",
            "use_system_prompt",
            "system_template",
            "prompt_template",
            "response_template",
            "respect_context_window",
            "use_better_compaction",
            "inject_date",
            "date_format",
            "planning",
            "planning_config",
            "guardrail",
            "guardrail_max_retries",
            "tool_failure_policy",
            "artifacts",
            "conversational",
            "from_repository",
            "executor_class",
            "checkpoint",
            "security_config",
            "function_calling_llm",
            "allow_code_execution",
            "code_execution_mode",
            "multimodal",
            "reasoning",
            "max_reasoning_attempts",
            "i18n",
            "agent_executor",
            "entity_type",
        ]
    ),
    "task": frozenset(
        [
            "description",
            "expected_output",
            "name",
            "agent",
            "context",
            "tools",
            "config",
            "async_execution",
            "output_json",
            "output_pydantic",
            "response_model",
            "output_file",
            "create_directory",
            "artifact",
            "input_files",
            "callback",
            "human_input",
            "markdown",
            "converter_cls",
            "guardrail",
            "guardrails",
            "guardrail_max_retries",
            "tool_failure_policy",
            "prompt_context",
            "security_config",
            "allow_crewai_trigger_context",
            "max_retries",
            "checkpoint_input_description",
        ]
    ),
    "crew": frozenset(
        [
            "agents",
            "tasks",
            "name",
            "process",
            "manager_llm",
            "manager_agent",
            "verbose",
            "memory",
            "cache",
            "embedder",
            "config",
            "planning",
            "planning_llm",
            "chat_llm",
            "max_rpm",
            "stream",
            "step_callback",
            "task_callback",
            "before_kickoff_callbacks",
            "after_kickoff_callbacks",
            "knowledge",
            "knowledge_sources",
            "skills",
            "artifacts",
            "output_log_file",
            "prompt_file",
            "trained_agents_file",
            "share_crew",
            "tracing",
            "checkpoint",
            "security_config",
            "tool_failure_policy",
            "function_calling_llm",
            "entity_type",
        ]
    ),
}
# Python may pass these too; a JSON project may not.
RUN_STATE_KEYS = {
    "agent": frozenset(
        [
            "id",
            "crew",
            "cache_handler",
            "tools_handler",
            "tools_results",
            "knowledge",
            "knowledge_storage",
            "adapted_agent",
            "agent_knowledge_context",
            "crew_knowledge_context",
            "knowledge_search_query",
            "execution_context",
            "checkpoint_kickoff_event_id",
        ]
    ),
    "task": frozenset(
        [
            "id",
            "used_tools",
            "tools_errors",
            "delegations",
            "output",
            "processed_by_agents",
            "retry_count",
            "start_time",
            "end_time",
            "checkpoint_original_description",
            "checkpoint_original_expected_output",
        ]
    ),
    "crew": frozenset(
        [
            "id",
            "usage_metrics",
            "task_execution_output_json_files",
            "execution_logs",
            "token_usage",
            "execution_context",
            "checkpoint_inputs",
            "checkpoint_train",
            "checkpoint_kickoff_event_id",
        ]
    ),
}
FORMER_KEYS = {
    "agent": frozenset(["use_stop_words", "embedder_config", "agent_ops_agent_name", "agent_ops_agent_id"]),
    "task": frozenset(("i18n",)),
    "crew": frozenset(
        [
            "full_output",
            "language",
            "language_file",
            "manager_callbacks",
            "memory_config",
            "short_term_memory",
            "long_term_memory",
            "entity_memory",
            "user_memory",
            "external_memory",
        ]
    ),
}
LLM_KEYS = frozenset(
    [
        "model",
        "temperature",
        "top_p",
        "max_tokens",
        "max_completion_tokens",
        "stream",
        "seed",
        "frequency_penalty",
        "presence_penalty",
        "n",
        "api_key",
        "base_url",
        "api_base",
        "api_version",
        "provider",
        "stop",
        "timeout",
        "logit_bias",
        "response_format",
        "logprobs",
        "top_logprobs",
        "callbacks",
        "reasoning_effort",
        "max_retries",
    ]
)
_ON_THE_LLM = "give it to the model: `llm=LLM({}=...)`"
HINTS = {
    "agent": {
        "model": "name the model under `llm`",
        "temperature": _ON_THE_LLM.format("temperature"),
        "max_tokens": _ON_THE_LLM.format("max_tokens"),
        "expected_output": "move it to the task",
    },
    "task": {"max_iter": "move it to the agent", "llm": "move it to the agent"},
    "crew": {"max_iter": "set it on each agent", "llm": "set it on each agent"},
}
# Settings of an agent, or of another library's model class, that the OpenAI client does not take.
NOT_LLM_KEYS = ("verbose", "max_iter", "max_rpm", "allow_delegation", "streaming", "openai_api_key")
# The settings that hold other objects, with their kind and whether they are a list.
PARTS = {
    "agent": {"tools": ("tool", True)},
    "task": {"agent": ("agent", False), "context": ("task", True), "tools": ("tool", True)},
    "crew": {"agents": ("agent", True), "tasks": ("task", True), "manager_agent": ("agent", False)},
}
A = {"agent": "an agent", "task": "a task"}
REQUIRED = {"agent": ("role", "goal", "backstory"), "task": ("description", "expected_output"), "crew": ()}

MAX_ITER = 25
MAX_RETRY_LIMIT = 2
GUARDRAIL_RETRIES = 3
MAX_METHOD_CALLS = 100
MODELS = {"0": "gpt-4", "0.51": "gpt-4o", "0.86": "gpt-4o-mini", "1.9": "gpt-4.1-mini", "1.15": "gpt-6-luna"}
CONVERSION_CALLS = 3  # to turn a reply into `output_pydantic`, when each try gives bad JSON
MEMORY_CALLS = 3


def framework_default(release: Release, since: Mapping[str, T | None]) -> Value[T]:
    return default(release.pick(since), release.pin or "CrewAI")
