"""LangChain's names, keys and defaults. The contract tests compare them with the installed release."""

from typing import NamedTuple

from ...model import UNSET, Value, default


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TEXT_MODELS = _words(
    "OpenAI AzureOpenAI Ollama Anthropic Cohere HuggingFaceHub HuggingFaceEndpoint"
) | _words(
    "HuggingFacePipeline LlamaCpp GPT4All VertexAI GoogleGenerativeAI Bedrock Together Fireworks VLLM Tongyi"
)
NOT_MODELS = ("Prompt", "Message", "Generation", "Result", "Agent", "Loader", "Retriever", "Chain", "Session")
PROVIDERS = {
    **dict.fromkeys(("ChatOpenAI", "OpenAI"), "openai"),
    **dict.fromkeys(("AzureChatOpenAI", "AzureOpenAI"), "azure_openai"),
    **dict.fromkeys(("ChatOllama", "OllamaLLM", "Ollama"), "ollama"),
    **dict.fromkeys(("ChatGoogleGenerativeAI", "GoogleGenerativeAI"), "google_genai"),
    **dict.fromkeys(("ChatVertexAI", "VertexAI"), "google_vertexai"),
    **dict.fromkeys(("ChatBedrock", "ChatBedrockConverse"), "bedrock"),
    "ChatAnthropic": "anthropic",
    "ChatCohere": "cohere",
    "ChatDeepSeek": "deepseek",
    "ChatFireworks": "fireworks",
    "ChatGroq": "groq",
    "ChatMistralAI": "mistralai",
    "ChatOpenRouter": "openrouter",
    "ChatPerplexity": "perplexity",
    "ChatTogether": "together",
    "ChatXAI": "xai",
}
DEFAULT_MODELS = {"ChatOpenAI": "gpt-3.5-turbo", "OpenAI": "gpt-3.5-turbo-instruct"}

# What `init_chat_model` accepts before a colon, and the starts of names whose provider it knows.
INIT_PROVIDERS = _words(
    """anthropic anthropic_bedrock azure_ai azure_openai baseten bedrock bedrock_converse
    bedrock_mantle_anthropic bedrock_mantle_openai cohere deepseek fireworks google_anthropic_vertex
    google_genai google_vertexai groq huggingface ibm langsmith litellm meta mistralai nvidia ollama openai
    openrouter perplexity together upstage xai"""
)
INFERRED = (
    *("gpt-", "o1", "o3", "chatgpt", "text-davinci", "claude", "command", "accounts/fireworks", "gemini"),
    *("amazon.", "anthropic.", "meta.", "mistral", "mixtral", "deepseek", "grok", "sonar", "solar"),
)

_OPENAI_FIELDS = _words(
    """api_key async_client base_url cache callback_manager callbacks client context_management
    custom_get_token_ids default_headers default_query disable_streaming disabled_params extra_body
    frequency_penalty http_async_client http_client http_socket_options include include_response_headers
    logit_bias logprobs max_completion_tokens max_retries max_tokens metadata model model_kwargs model_name n
    name openai_api_base openai_api_key openai_organization openai_proxy organization output_version
    presence_penalty profile prompt_cache_options rate_limiter reasoning reasoning_effort request_timeout
    require_finish_signal root_async_client root_client seed service_tier stop stop_sequences store
    stream_chunk_timeout stream_usage streaming tags temperature tiktoken_model_name timeout top_logprobs
    top_p truncation use_previous_response_id use_responses_api verbose verbosity"""
)
# Any other keyword goes to the OpenAI client, which takes these. Its 0.x releases took the last line.
_OPENAI_REQUEST = _words(
    """access_programs audio background background_options conversation extra_headers extra_query
    function_call functions image input instructions max_output_tokens max_tool_calls messages modalities
    moderation parallel_tool_calls prediction previous_response_id prompt prompt_cache_key
    prompt_cache_retention response_format safety_identifier storage_routing stream stream_options text
    tool_choice tools user web_search_options
    api_base api_type deployment_id engine headers"""
)
_AZURE_FIELDS = _words(
    """api_version azure_ad_async_token_provider azure_ad_token azure_ad_token_provider azure_deployment
    azure_endpoint deployment_name model_version openai_api_type openai_api_version validate_base_url"""
)
MODEL_KEYS = {
    "ChatOpenAI": _OPENAI_FIELDS | _OPENAI_REQUEST,
    "AzureChatOpenAI": _OPENAI_FIELDS | _OPENAI_REQUEST | _AZURE_FIELDS,
}

_CHAIN_KEYS = _words("name memory callbacks verbose tags metadata callback_manager")
LLM_CHAIN_KEYS = _CHAIN_KEYS | _words("prompt llm output_key output_parser return_final_only llm_kwargs")
SEQUENTIAL_KEYS = _CHAIN_KEYS | _words("chains input_variables output_variables return_all")
EXECUTOR_KEYS = _CHAIN_KEYS | _words(
    """agent tools return_intermediate_steps max_iterations max_execution_time early_stopping_method
    handle_parsing_errors trim_intermediate_steps stream_runnable"""
)
INITIALIZE_KEYS = EXECUTOR_KEYS | _words("llm agent_path agent_kwargs")
MAX_ITERATIONS: Value[int] = default(15, "AgentExecutor's")


class Recipe(NamedTuple):
    """A `create_*_agent` function: the variables that it fills in the prompt, all of which it demands."""

    fills: tuple[str, ...]
    scratchpad_is_text: bool = False


_ALL = ("tools", "tool_names", "agent_scratchpad")
RECIPES = {
    "create_tool_calling_agent": Recipe(("agent_scratchpad",)),
    "create_openai_tools_agent": Recipe(("agent_scratchpad",)),
    "create_openai_functions_agent": Recipe(("agent_scratchpad",)),
    "create_react_agent": Recipe(_ALL, True),
    "create_structured_chat_agent": Recipe(_ALL, True),
    "create_json_chat_agent": Recipe(_ALL),
    "create_xml_agent": Recipe(("tools", "agent_scratchpad"), True),
    "create_self_ask_with_search_agent": Recipe(("agent_scratchpad",), True),
}


class AgentType(NamedTuple):
    member: str  # of the enum `AgentType`
    cls: str
    single_input: bool = True  # each tool has to take exactly one argument
    inputs: tuple[str, ...] = ("input",)


_CONVERSATION = ("input", "chat_history")
DEFAULT_AGENT_TYPE = "zero-shot-react-description"
AGENT_TYPES = {
    DEFAULT_AGENT_TYPE: AgentType("ZERO_SHOT_REACT_DESCRIPTION", "ZeroShotAgent"),
    "chat-zero-shot-react-description": AgentType("CHAT_ZERO_SHOT_REACT_DESCRIPTION", "ChatAgent"),
    "structured-chat-zero-shot-react-description": AgentType(
        "STRUCTURED_CHAT_ZERO_SHOT_REACT_DESCRIPTION", "StructuredChatAgent", False
    ),
    "conversational-react-description": AgentType(
        "CONVERSATIONAL_REACT_DESCRIPTION", "ConversationalAgent", True, _CONVERSATION
    ),
    "chat-conversational-react-description": AgentType(
        "CHAT_CONVERSATIONAL_REACT_DESCRIPTION", "ConversationalChatAgent", True, _CONVERSATION
    ),
    "react-docstore": AgentType("REACT_DOCSTORE", "ReActDocstoreAgent"),
    "self-ask-with-search": AgentType("SELF_ASK_WITH_SEARCH", "SelfAskWithSearchAgent"),
    "openai-functions": AgentType("OPENAI_FUNCTIONS", "OpenAIFunctionsAgent", False),
    "openai-multi-functions": AgentType("OPENAI_MULTI_FUNCTIONS", "OpenAIMultiFunctionsAgent", False),
}
CHAIN_TYPES = _words(
    """api_chain hyde_chain llm_chain llm_bash_chain llm_checker_chain llm_math_chain llm_requests_chain
    pal_chain qa_with_sources_chain stuff_documents_chain map_reduce_documents_chain reduce_documents_chain
    map_rerank_documents_chain refine_documents_chain sql_database_chain vector_db_qa_with_sources_chain
    vector_db_qa retrieval_qa retrieval_qa_with_sources_chain graph_cypher_chain"""
)

CREATE_AGENT_KEYS = _words(
    """model tools system_prompt middleware response_format state_schema context_schema checkpointer store
    interrupt_before interrupt_after debug name cache transformers"""
)
# Up to 1.0 it set none, and LangGraph's default applied.
AGENT_LIMITS: dict[str, Value[int]] = {
    "0": UNSET,
    "1.1.0": default(10_000, "`create_agent` in LangChain 1.1 and 1.2"),
    "1.3.0": default(9_999, "`create_agent` in LangChain 1.3 and later"),
}

# Each of these hooks is a node of the agent's graph, and so takes a step.
HOOKS = ("before_agent", "before_model", "after_model", "after_agent")
MIDDLEWARE_HOOKS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(
        _words(
            """AgentMiddleware AutoModeMiddleware ContextEditingMiddleware FilesystemFileSearchMiddleware
            LLMToolEmulator LLMToolSelectorMiddleware ModelFallbackMiddleware ModelRefusalMiddleware
            ModelRetryMiddleware ProviderToolSearchMiddleware ToolErrorMiddleware ToolRetryMiddleware"""
        ),
        (),
    ),
    "HumanInTheLoopMiddleware": ("after_model",),
    "ModelCallLimitMiddleware": ("before_model", "after_model"),
    "ModelRouterMiddleware": ("before_agent",),
    "PIIMiddleware": ("before_model", "after_model"),
    "ShellToolMiddleware": ("before_agent", "after_agent"),
    "SummarizationMiddleware": ("before_model",),
    "TodoListMiddleware": ("after_model",),
    "ToolCallLimitMiddleware": ("after_model",),
    "ToolSearchMiddleware": ("before_agent",),
}
MIDDLEWARE_TOOLS = {
    "FilesystemFileSearchMiddleware": ("glob_search", "grep_search"),
    "TodoListMiddleware": ("write_todos",),
    "ToolSearchMiddleware": ("tool_search",),
}

# The names that a model sees for the tools that libraries ship.
TOOL_NAMES = {
    "ArxivQueryRun": "arxiv",
    "BraveSearch": "brave_search",
    "CopyFileTool": "copy_file",
    "DeleteFileTool": "file_delete",
    "DuckDuckGoSearchResults": "duckduckgo_results_json",
    "DuckDuckGoSearchRun": "duckduckgo_search",
    "FileSearchTool": "file_search",
    "GmailSendMessage": "send_gmail_message",
    "GoogleSerperRun": "google_serper",
    "HumanInputRun": "human",
    "ListDirectoryTool": "list_directory",
    "MoveFileTool": "move_file",
    "PythonAstREPLTool": "python_repl_ast",
    "PythonREPLTool": "Python_REPL",
    "QuerySQLDatabaseTool": "sql_db_query",
    "ReadFileTool": "read_file",
    "RequestsGetTool": "requests_get",
    "RequestsPostTool": "requests_post",
    "ShellTool": "terminal",
    "TavilySearch": "tavily_search",
    "TavilySearchResults": "tavily_search_results_json",
    "WikipediaQueryRun": "wikipedia",
    "WriteFileTool": "write_file",
}
TOOLKITS = {
    "FileManagementToolkit": (
        *("copy_file", "file_delete", "file_search", "move_file", "read_file", "write_file"),
        "list_directory",
    ),
    "SQLDatabaseToolkit": ("sql_db_query", "sql_db_schema", "sql_db_list_tables", "sql_db_query_checker"),
}

# What `langchain` 1.0 gave up to `langchain_classic`.
MOVED_MODULES = ("chains", "memory", "hub", "prompts", "schema")
MOVED_AGENT_NAMES = frozenset(("AgentExecutor", "initialize_agent", "load_agent", *RECIPES))
