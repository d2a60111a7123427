"""What Dify accepts and assumes. The contract tests compare it with Dify's engine, graphon."""

FRAMEWORK = "dify"
NEWEST_DSL = (0, 7, 0)  # a later file may use values that are not listed here

GRAPH_MODES = ("workflow", "advanced-chat")
PROMPT_MODES = ("chat", "completion", "agent-chat")
UNREAD_MODES = ("agent", "channel", "rag-pipeline")

# What Dify does about a fault.
NOT_IMPORTED = "Dify refuses to import the app"
NOT_LOADED = "Dify refuses to load the graph"
NODE_FAILS = "the node fails when it runs"

TRIGGERS = ("trigger-webhook", "trigger-schedule", "trigger-plugin")
ENTRIES = ("start", "datasource", *TRIGGERS)
CONTAINER_STARTS = ("iteration-start", "loop-start")
RETRIED = ("llm", "code", "tool", "http-request")

# The keys that a node cannot load without, less those that have a rule of their own (`model`).
REQUIRED_KEYS = {
    "answer": ("answer",),
    "code": ("code", "code_language", "outputs", "variables"),
    "document-extractor": ("variable_selector",),
    "end": ("outputs",),
    "http-request": ("method", "url"),
    "iteration": ("iterator_selector", "output_selector"),
    "llm": ("context",),
    "loop": ("loop_count",),
    "parameter-extractor": ("parameters", "query"),
    "question-classifier": ("classes", "query_variable_selector"),
    "template-transform": ("template", "variables"),
}

_METHODS = ("get", "post", "put", "patch", "delete", "head", "options")
_SCALARS = ("string", "number", "boolean")
_ARRAYS = ("array[string]", "array[number]", "array[boolean]", "array[object]")

VALUE_TYPES = (*_SCALARS, "object", *_ARRAYS)
PARAMETER_TYPES = (*_SCALARS, *_ARRAYS, "bool", "select")
DECLARED_TYPES = (*VALUE_TYPES, "integer", "float", "secret", "llm")
ERROR_STRATEGIES = ("fail-branch", "default-value", None)
ITEM_ERROR_MODES = ("terminated", "continue-on-error", "remove-abnormal-output")
MODEL_MODES = ("chat", "completion")
ROLES = ("system", "user", "assistant", "tool")
EDITIONS = ("basic", "jinja2", None)
REASONING_MODES = ("function_call", "prompt", "", None)
LANGUAGES = ("python3", "javascript")
HTTP_METHODS = (*_METHODS, *map(str.upper, _METHODS))
HTTP_AUTHORIZATIONS = ("no-auth", "api-key")
HTTP_KEY_KINDS = ("basic", "bearer", "custom")
HTTP_BODIES = ("none", "form-data", "x-www-form-urlencoded", "raw-text", "json", "binary")
TOOL_INPUTS = ("mixed", "variable", "constant")
INPUT_KINDS = ("variable", "constant")
ORDERS = ("asc", "desc")
LOGICAL_OPERATORS = ("and", "or")

ORDERINGS = (">", "<", "≥", "≤")
FILTER_OPERATORS = (
    *("contains", "not contains", "start with", "end with", "is", "is not", "empty", "not empty"),
    *("in", "not in", "=", "≠", *ORDERINGS),
)
OPERATORS = (*FILTER_OPERATORS, "all of", "null", "not null", "exists", "not exists")

ARITHMETIC = ("+=", "-=", "*=", "/=")
ARRAY_OPERATIONS = ("append", "extend", "remove-first", "remove-last")
OPERATIONS = ("over-write", "clear", "set", *ARITHMETIC, *ARRAY_OPERATIONS)
WRITE_MODES = ("over-write", "append", "clear")

# Providers under which a model's name is whatever its user typed.
OWN_LABEL_PROVIDERS = (
    *("azure_openai", "azure_ai_studio", "openai_api_compatible", "ollama", "xinference", "localai"),
    *("lm_studio", "vllm", "gpustack", "openllm", "volcengine_maas"),
)
REPLY_LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens", "num_predict")

OFFICIAL_STRATEGIES = "langgenius/agent/agent"
AGENT_NODE_ROUNDS = 3
AGENT_APP_ROUNDS = 10
AGENT_APP_MOST_ROUNDS = 99
MOST_CODE_ITEMS = {"array[string]": 30, "array[object]": 30, "array[number]": 1000}
