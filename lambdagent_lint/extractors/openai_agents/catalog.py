"""The names and defaults of the OpenAI Agents SDK."""

FRAMEWORK = "openai-agents"
PACKAGE = "agents"

MAX_TURNS = 10
DEFAULT_MODELS = {"0": "gpt-4o", "0.2.8": "gpt-4.1", "0.16": "gpt-5.4-mini", "0.20": "gpt-5.6-luna"}
MODEL_PREFIXES = ("openai", "litellm", "any-llm")
CHECKS_TYPES_SINCE = "0.2.7"

RUNS = ("Runner.run", "Runner.run_sync", "Runner.run_streamed")
TOOL_DECORATORS = ("function_tool", "tool")


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# In positional order.
_AGENT = _words("""
    name handoff_description tools mcp_servers mcp_config instructions prompt handoffs model model_settings
    input_guardrails output_guardrails output_type hooks tool_use_behavior reset_tool_choice
""")
AGENT_KEYS = {
    "Agent": _AGENT,
    "SandboxAgent": (*_AGENT, "default_manifest", "base_instructions", "capabilities", "run_as"),
    "RealtimeAgent": (*_AGENT[:8], "output_guardrails", "hooks"),
}
POSITIONAL_BEFORE_0_2 = ("name", "instructions", "handoff_description", "handoffs", "model")
MODEL_SETTINGS = _words("""
    temperature top_p frequency_penalty presence_penalty tool_choice parallel_tool_calls truncation
    max_tokens reasoning verbosity metadata store prompt_cache_retention include_usage response_include
    top_logprobs extra_query extra_body extra_headers extra_args retry context_management
    prompt_cache_options preserve_raw_usage timeout
""")
RUN_CONFIG_KEYS = _words("""
    model model_provider model_settings handoff_input_filter nest_handoff_history handoff_history_mapper
    input_guardrails output_guardrails tracing_disabled tracing trace_include_sensitive_data workflow_name
    trace_id group_id trace_metadata session_input_callback call_model_input_filter tool_error_formatter
    session_settings reasoning_item_id_policy sandbox tool_execution tool_not_found_behavior
    tool_name_collision_policy output_guardrail_blocked_message run_handoff_input_guardrails
""")
RUN_KEYS = _words("""
    starting_agent input context max_turns hooks run_config error_handlers previous_response_id
    auto_previous_response_id conversation_id session
""")

TURNS_HINT = dict.fromkeys(("max_turns", "max_iterations", "max_iter"), "pass `max_turns` to `Runner.run`")
AGENT_HINTS = {
    **TURNS_HINT,
    **{key: f"put it in `model_settings=ModelSettings({key}=...)`" for key in MODEL_SETTINGS},
    "description": "use `handoff_description`",
    "system_prompt": "use `instructions`",
    "response_format": "use `output_type`",
}
SETTINGS_HINTS = {
    **TURNS_HINT,
    "model": "give `model` to the agent",
    "reasoning_effort": "use `reasoning=Reasoning(effort=...)`",
}

# Tools that only the Responses API takes. The provider runs the first kind within one model call.
HOSTED_TOOLS = _words("""
    WebSearchTool FileSearchTool CodeInterpreterTool ImageGenerationTool HostedMCPTool ToolSearchTool
""")
LOCAL_TOOLS = _words("ShellTool LocalShellTool ApplyPatchTool ComputerTool")
REMOTE_SERVERS = ("MCPServerSse", "MCPServerStreamableHttp")
CHAT_MODELS = ("OpenAIChatCompletionsModel", "LitellmModel")
MODELS = (*CHAT_MODELS, "OpenAIResponsesModel", "OpenAIResponsesWSModel", "AnyLLMModel")
