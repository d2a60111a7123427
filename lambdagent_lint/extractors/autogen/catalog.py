"""The keys and defaults of classic AutoGen 0.14.1 and of AgentChat 0.7.5. A contract test checks them."""

from typing import NamedTuple

CLASSIC = "AutoGen classic"
AGENTCHAT = "AgentChat"
CLASSIC_DISTRIBUTIONS = ("ag2", "autogen", "pyautogen", "autogen-agentchat")
AGENTCHAT_DISTRIBUTIONS = ("autogen-agentchat", "autogen-ext", "autogen-core")
AGENTCHAT_PACKAGES = ("autogen_agentchat", "autogen_ext", "autogen_core")

EXIT_WORD = "TERMINATE"
# Stands in for the default prompt of both `AssistantAgent`s, each of which asks for the word.
ASKS_FOR_EXIT = f"Solve the task, then reply {EXIT_WORD}."
AUTO_REPLIES = 100
MAX_ROUND = 10
PATTERN_ROUNDS = 20
SELECTION_RETRIES = 2
SELECTOR_ATTEMPTS = 3
MAGENTIC_TURNS = 20


class Signature(NamedTuple):
    positional: tuple[str, ...]
    keys: frozenset[str]


def _signatures(**classes: str) -> dict[str, Signature]:
    """From parameter lists in which those after a `*` need their keyword."""
    return {
        kind: Signature(tuple(text.partition("*")[0].split()), frozenset(text.split()) - {"*"})
        for kind, text in classes.items()
    }


def _sets(**groups: str) -> dict[str, frozenset[str]]:
    return {name: frozenset(text.split()) for name, text in groups.items()}


_AGENT = """name system_message is_termination_msg max_consecutive_auto_reply human_input_mode function_map
    code_execution_config llm_config default_auto_reply description chat_messages silent context_variables
    functions update_agent_state_before_reply handoffs"""
_PATTERN = "initial_agent agents user_agent group_manager_args context_variables"
_ANY_PATTERN = f"{_PATTERN} group_after_work exclude_transit_message summary_method"

CLASSIC_SIGNATURES = _signatures(
    ConversableAgent=_AGENT,
    AssistantAgent=f"""name system_message llm_config is_termination_msg max_consecutive_auto_reply
        human_input_mode description * {_AGENT}""",
    UserProxyAgent=f"""name is_termination_msg max_consecutive_auto_reply human_input_mode function_map
        code_execution_config default_auto_reply llm_config system_message description * {_AGENT}""",
    GroupChatManager=f"""groupchat name max_consecutive_auto_reply human_input_mode system_message silent
        * {_AGENT}""",
    GroupChat="""agents messages max_round admin_name func_call_filter speaker_selection_method
        max_retries_for_selecting_speaker allow_repeat_speaker allowed_or_disallowed_speaker_transitions
        speaker_transitions_type enable_clear_history send_introductions select_speaker_message_template
        select_speaker_prompt_template select_speaker_auto_multiple_template select_speaker_auto_none_template
        select_speaker_transform_messages select_speaker_auto_verbose select_speaker_auto_model_client_cls
        select_speaker_auto_llm_config role_for_select_speaker_messages eligibility_policies""",
    AutoPattern=f"{_PATTERN} selection_message exclude_transit_message summary_method",
    ManualPattern=f"{_PATTERN} exclude_transit_message summary_method",
    DefaultPattern=_ANY_PATTERN,
    RandomPattern=_ANY_PATTERN,
    RoundRobinPattern=_ANY_PATTERN,
    AgentTarget="agent",
    AgentNameTarget="agent_name",
)
INPUT_MODES = {"ConversableAgent": "TERMINATE", "AssistantAgent": "NEVER", "UserProxyAgent": "ALWAYS"}
# Agents of the library whose reply is at most one model call, by the class whose defaults they have.
PLAIN_RELATIVES = {
    "MultimodalConversableAgent": "ConversableAgent",
    "SwarmAgent": "ConversableAgent",
    "RetrieveAssistantAgent": "AssistantAgent",
    "RetrieveUserProxyAgent": "UserProxyAgent",
}
SELECTION_METHODS = ("auto", "manual", "random", "round_robin")
SUMMARY_METHODS = ("last_msg", "reflection_with_llm", None)
CHAT = _signatures(chat="recipient clear_history silent cache max_turns summary_method summary_args message")[
    "chat"
]
CLASSIC_KEYS = _sets(
    chat="""sender carryover chat_id prerequisites finished_chat_indexes_to_exclude_from_carryover
        carryover_config verbose""",
    run="executor_kwargs tools user_input msg_to yield_on",
    llm_config="""temperature top_p max_tokens timeout seed cache_seed response_format tools functions
        parallel_tool_calls routing_method check_every_ms allow_format_str_template""",
)
# Keys of an OpenAI entry that AutoGen reads itself. Others go to the OpenAI client or its request.
ENTRY_KEYS = frozenset(
    """api_type api_version cache_seed tags context cache price allow_format_str_template agent filter_func
    voice model_client_cls extra_headers extra_query""".split()  # noqa: SIM905
)
OPENAI_KEYS = frozenset(
    """admin_api_key api_key api_version audio azure_ad_token azure_ad_token_provider azure_deployment
    azure_endpoint base_url data_residency default_headers default_query extra_body frequency_penalty
    function_call functions http_client logit_bias logprobs max_completion_tokens max_retries max_tokens
    messages metadata modalities model moderation n on_call_finished on_retry organization parallel_tool_calls
    prediction presence_penalty project prompt_cache_key prompt_cache_options prompt_cache_retention provider
    reasoning_effort response_format safety_identifier seed service_tier stop store stream stream_options
    temperature timeout tool_choice tools top_logprobs top_p user verbosity web_search_options webhook_secret
    websocket_base_url workload_identity""".split()  # noqa: SIM905
)
CLIENT_KEYS = OPENAI_KEYS | {
    "model_info",
    "model_capabilities",
    "add_name_prefixes",
    "include_name_in_message",
}

_TEAM = "* name description termination_condition max_turns runtime custom_message_types"
AGENTS = _signatures(
    AssistantAgent="""name model_client * tools workbench handoffs model_context description system_message
        model_client_stream reflect_on_tool_use max_tool_iterations tool_call_summary_format
        tool_call_summary_formatter output_content_type output_content_type_format memory metadata""",
    CodeExecutorAgent="""name code_executor * model_client model_context model_client_stream description
        max_retries_on_error system_message sources supported_languages approval_func""",
    SocietyOfMindAgent="name team model_client * description instruction response_prompt model_context",
    UserProxyAgent="name * description input_func",
    MessageFilterAgent="name wrapped_agent filter",
    BaseChatAgent="name description",
)
TEAMS = _signatures(
    RoundRobinGroupChat=f"participants {_TEAM} emit_team_events",
    Swarm=f"participants {_TEAM} emit_team_events",
    SelectorGroupChat=f"""participants model_client {_TEAM} emit_team_events selector_prompt selector_func
        allow_repeated_speaker max_selector_attempts candidate_func model_client_streaming model_context""",
    MagenticOneGroupChat=f"participants model_client {_TEAM} emit_team_events max_stalls final_answer_prompt",
    GraphFlow=f"participants graph {_TEAM}",
)
CONDITIONS = _signatures(
    MaxMessageTermination="max_messages include_agent_event",
    TextMentionTermination="text sources",
    StopMessageTermination="",
    TokenUsageTermination="max_total_token max_prompt_token max_completion_token",
    HandoffTermination="target",
    TimeoutTermination="timeout_seconds",
    ExternalTermination="",
    SourceMatchTermination="sources",
    TextMessageTermination="source",
    FunctionCallTermination="function_name",
    FunctionalTermination="func",
)
TOOLS = _signatures(
    AgentTool="agent return_value_as_last_message",
    TeamTool="team name description return_value_as_last_message",
)
AGENTCHAT_SIGNATURES = AGENTS | TEAMS | CONDITIONS | TOOLS
# The leading parameters of classes whose other keys are not checked.
LEADING = {
    "FunctionTool": ("func", "description", "name"),
    "PythonCodeExecutionTool": ("executor",),
    "McpWorkbench": ("server_params",),
    "StaticWorkbench": ("tools",),
    "StaticStreamWorkbench": ("tools",),
    "ChatCompletionCache": ("client",),
    "OnCondition": ("target",),
}
EXTENSION_AGENTS = ("MagenticOneCoderAgent", "MultimodalWebSurfer", "FileSurfer", "VideoSurfer")
LOCAL_EXECUTORS = ("LocalCommandLineCodeExecutor", "commandline-local")

# How a component's `config` differs from its constructor.
NOT_IN_FILES = _sets(
    AssistantAgent="tool_call_summary_formatter output_content_type output_content_type_format",
    CodeExecutorAgent="max_retries_on_error approval_func",
    SelectorGroupChat="selector_func candidate_func",
    TextMentionTermination="sources",
)
ONLY_IN_FILES = _sets(AssistantAgent="structured_message_factory")
REQUIRED_IN_FILES = _sets(
    AssistantAgent="description reflect_on_tool_use tool_call_summary_format",
    SelectorGroupChat="selector_prompt allow_repeated_speaker",
    MagenticOneGroupChat="max_stalls final_answer_prompt",
    TokenUsageTermination="max_total_token max_prompt_token max_completion_token",
)
PROVIDERS = {
    "agents": AGENTS.keys(),
    "teams": TEAMS.keys(),
    "conditions": CONDITIONS.keys(),
    "tools": TOOLS.keys(),
    "base": ("OrTerminationCondition", "AndTerminationCondition"),
}

MODEL_INFO_KEYS = ("vision", "function_calling", "json_output", "family")
# The names for which an OpenAI client needs no `model_info`.
KNOWN_MODELS = frozenset(
    """Llama-3.3-70B-Instruct Llama-3.3-8B-Instruct
    Llama-4-Maverick-17B-128E-Instruct-FP8 Llama-4-Scout-17B-16E-Instruct-FP8
    claude-3-5-haiku claude-3-5-haiku-20241022 claude-3-5-sonnet
    claude-3-5-sonnet-20241022 claude-3-7-sonnet claude-3-7-sonnet-20250219
    claude-3-haiku claude-3-haiku-20240307 claude-3-opus claude-3-opus-20240229
    claude-3-sonnet claude-3-sonnet-20240229 claude-4-opus claude-4-sonnet
    claude-opus-4-20250514 claude-sonnet-4-20250514 gemini-1.5-flash
    gemini-1.5-flash-8b gemini-1.5-pro gemini-2.0-flash
    gemini-2.0-flash-lite-preview-02-05 gemini-2.5-flash gemini-2.5-pro-preview-03-25
    gpt-3.5-turbo gpt-3.5-turbo-0125 gpt-3.5-turbo-0613 gpt-3.5-turbo-1106
    gpt-3.5-turbo-16k gpt-3.5-turbo-16k-0613 gpt-3.5-turbo-instruct gpt-4
    gpt-4-0125-preview gpt-4-0613 gpt-4-1106-preview gpt-4-1106-vision-preview
    gpt-4-32k gpt-4-32k-0613 gpt-4-turbo gpt-4-turbo-2024-04-09 gpt-4-turbo-preview
    gpt-4.1 gpt-4.1-2025-04-14 gpt-4.1-mini gpt-4.1-mini-2025-04-14 gpt-4.1-nano
    gpt-4.1-nano-2025-04-14 gpt-4.5-preview gpt-4.5-preview-2025-02-27 gpt-4o
    gpt-4o-2024-05-13 gpt-4o-2024-08-06 gpt-4o-2024-11-20 gpt-4o-mini
    gpt-4o-mini-2024-07-18 gpt-4o-mini-search-preview-2025-03-11
    gpt-4o-search-preview-2025-03-11 gpt-5 gpt-5-2025-08-07 gpt-5-mini
    gpt-5-mini-2025-08-07 gpt-5-nano gpt-5-nano-2025-08-07 llama-3.3-70b llama-3.3-8b
    llama-4-maverick llama-4-scout o1 o1-2024-12-17 o1-mini o1-mini-2024-09-12
    o1-preview o1-preview-2024-09-12 o3 o3-2025-04-16 o3-mini o3-mini-2025-01-31
    o4-mini o4-mini-2025-04-16""".split()  # noqa: SIM905
)
