"""What FleetForge's schemas and documentation name."""

STEP_KEYS = ("id", "type", "inputs", "policy", "execution")
STEP_TYPES = ("llm", "tool", "map", "reduce", "branch", "replay", "agent")
ADAPTERS = ("langgraph", "autogen", "crewai")

# There may be more of all these.
INPUT_KEYS = (
    *("entrypoint", "adapter", "initial_state", "state", "adapter_inputs", "python", "env", "namespace"),
    *("token_estimate", "cost_estimate"),
)
PYTHON_KEYS = ("executable", "venv", "path")
POLICY_KEYS = ("budget", "guardrails", "packs", "slo", "egress_profile", "isolation")
BUDGET_KEYS = ("tokens", "cost")
EXECUTION_KEYS = (
    *("max_attempts", "retry_backoff_ms", "retry_backoff_factor", "deadline_ms", "compensation", "cost_hint"),
)
GUARDRAILS = (
    *("redact_pii", "deny_on_pii", "block_injection", "block_command_output", "egress_http_allowlist"),
    *("egress_http_content_type", "egress_http_max_bytes", "tool_sandbox"),
)
PACKS = ("prompt_injection", "pii_redaction", "tool_acl", "budget_caps")
