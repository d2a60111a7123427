"""The names and defaults of Google's Agent Development Kit."""

import re

FRAMEWORK = "adk"
PACKAGE = "google.adk"
DISTRIBUTION = "google-adk"

MAX_LLM_CALLS = 500
RETRY_ATTEMPTS = 5
DEFAULT_ROUTE = "__DEFAULT__"
DEFAULT_MODELS = {
    "0": None,
    "1.22": "gemini-2.5-flash",
    "2.2": "gemini-3-flash-preview",
    "2.6": "gemini-3.5-flash",
}
# Any other name with a provider before a slash goes to LiteLLM, and one before a colon names a class.
MODEL_NAME = re.compile(
    r"(gemini|gemma|model-optimizer|claude|gpt|o\d+)-.*|(meta|google|xai|mistralai|nvidia)\..*"
    r"|(?!models/).+/.+|.+:.+"
)
PLACEHOLDERS = {"0": re.compile(r"{+[^{}]*}+"), "2.7": re.compile(r"(?<![${\\]){+[^{}]*}+")}
ARTIFACT = "artifact."  # artifacts are kept in the store too, under this prefix
SCOPES = ("app:", "user:", "temp:")


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


AGENT_CALLBACKS = ("before_agent_callback", "after_agent_callback")
MODEL_CALLBACKS = ("before_model_callback", "after_model_callback", "on_model_error_callback")
TOOL_CALLBACKS = ("before_tool_callback", "after_tool_callback", "on_tool_error_callback")

_NODE = _words("""
    name description rerun_on_resume wait_for_output retry_config timeout input_schema output_schema
    state_schema
""")
_AGENT = (*_NODE, "parent_agent", "sub_agents", *AGENT_CALLBACKS)
_LLM = _words("""
    model instruction global_instruction static_instruction tools generate_content_config mode
    parallel_worker max_parallel_workers disallow_transfer_to_parent disallow_transfer_to_peers
    include_contents output_key planner code_executor
""")
KEYS = {
    "LlmAgent": (*_AGENT, *_LLM, *MODEL_CALLBACKS, *TOOL_CALLBACKS),
    "SequentialAgent": _AGENT,
    "ParallelAgent": _AGENT,
    "LoopAgent": (*_AGENT, "max_iterations"),
    "BaseAgent": _AGENT,
    "Workflow": (*_NODE, "edges", "max_concurrency", "graph"),
}
OTHER_AGENTS = ("RemoteA2aAgent", "LangGraphAgent", "ManagedAgent")
RUNNABLE = (*KEYS, *OTHER_AGENTS)

_FILE = _words("agent_class name description sub_agents before_agent_callbacks after_agent_callbacks")
_LLM_FILE = _words("""
    model model_code instruction static_instruction disallow_transfer_to_parent disallow_transfer_to_peers
    input_schema output_schema output_key include_contents tools before_model_callbacks
    after_model_callbacks before_tool_callbacks after_tool_callbacks generate_content_config
""")
FILE_KEYS = {
    "LlmAgent": (*_FILE, *_LLM_FILE),
    "SequentialAgent": _FILE,
    "ParallelAgent": _FILE,
    "LoopAgent": (*_FILE, "max_iterations"),
    "Workflow": ("agent_class", *KEYS["Workflow"]),
}
FILE_CLASSES = (*KEYS, *_words("Agent ManagedAgent BaseNode Node JoinNode FunctionNode"))
FILE_TOOLS = _words("""
    AgentTool APIHubToolset ApiRegistry BaseTool DiscoveryEngineSearchTool ExampleTool FunctionTool
    LongRunningFunctionTool MCPToolset McpToolset ModelConsultTool RemoteMcpServer TransferToAgentTool
    VertexAiLoadProfilesTool VertexAiSearchTool enterprise_web_search exit_loop get_user_choice
    google_maps_grounding google_search load_artifacts load_memory preload_memory request_input
    transfer_to_agent url_context
""")

RUN_CONFIG_KEYS = _words("""
    speech_config http_options labels service_tier response_modalities avatar_config
    save_input_blobs_as_artifacts support_cfc streaming_mode output_audio_transcription
    input_audio_transcription realtime_input_config explicit_vad_signal translation_config
    enable_affective_dialog proactivity session_resumption history_config context_window_compression
    save_live_blob enable_live_context_updates tool_thread_pool_config save_live_audio max_llm_calls
    custom_metadata telemetry get_session_config model_input_context include_thoughts_from_other_agents
""")
GENERATION_KEYS = _words("""
    http_options should_return_http_response system_instruction temperature top_p top_k candidate_count
    max_output_tokens stop_sequences response_logprobs logprobs presence_penalty frequency_penalty seed
    response_mime_type response_schema response_json_schema routing_config model_selection_config
    safety_settings tools tool_config labels cached_content response_modalities media_resolution
    speech_config audio_timestamp automatic_function_calling thinking_config image_config
    enable_enhanced_civic_answers model_armor_config service_tier audio_transcription_config
    continuation_token automatic_continuation generation_output_config store cache_control
""")
AGENT_OWNS = {"system_instruction": "instruction", "tools": "tools", "response_schema": "output_schema"}

_LIMIT_HINT = "limit the run with `RunConfig(max_llm_calls=...)`"
HINTS = {
    **dict.fromkeys(("max_iterations", "max_llm_calls", "max_turns"), _LIMIT_HINT),
    **{
        key: f"put it in `generate_content_config` of an `LlmAgent`, as `{name}`"
        for key, name in {
            "max_tokens": "max_output_tokens",
            **{key: key for key in ("temperature", "top_p", "top_k", "max_output_tokens", "safety_settings")},
        }.items()
    },
    **{key: f"only an `LlmAgent` takes `{key}`" for key in ("model", "instruction", "tools", "output_key")},
}

# They change the request, and never lead to another model call.
PASSIVE_TOOLS = _words("""
    google_search GoogleSearchTool enterprise_web_search google_maps_grounding url_context preload_memory
    PreloadMemoryTool VertexAiSearchTool ExampleTool BuiltInCodeExecutor built_in_code_execution
""")
PAUSING_TOOLS = ("get_user_choice", "request_input", "LongRunningFunctionTool")
RETRIEVERS = ("VertexAiSearchTool", "VertexAiRagRetrieval", "FilesRetrieval", "DiscoveryEngineSearchTool")
MEMORY_TOOLS = ("load_memory", "preload_memory", "LoadMemoryTool", "PreloadMemoryTool")
CONTEXTS = ("Context", "ToolContext", "CallbackContext", "InvocationContext")
