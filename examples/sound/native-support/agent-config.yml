# Sorts a support ticket, and answers it with the right tools.
agentId: support
type: router
model: {provider: openai, name: gpt-4o-mini, temperature: 0.2, maxTokens: 600}
runtime: {costBudget: 0.50}

router:
  classifier:
    prompt: Read the ticket. Answer with one word, `billing`, `technical` or `abuse`.
    model: {maxTokens: 5}
  routes:
    billing:
      type: react
      systemPrompt: Look up the customer's invoices and explain the charge. Hand refunds to the refund agent.
      react: {maxSteps: 6}
      mcp:
        localTools: [find_invoices, terminate]
      subAgents:
        refund-agent:
          description: Decides whether a refund is due.
          config: agents/refund.yml
    technical:
      type: react
      systemPrompt: Find the cause in the documentation, and give the steps that mend it.
      react: {maxSteps: 8}
      mcp:
        localTools: [terminate]
        onlineTool:
          docs: [search, fetch_page]
      guard: {validator: "len(x) > 40", retry: 1, fallback: last}
    abuse: Thank you. Our safety team will write to you within a day.
  default:
    systemPrompt: Ask one question that would tell a billing problem from a technical one.

app:
  mcp:
    custom:
      nodes:
        docs:
          url: ${DOCS_MCP_URL}
          headers:
            Authorization: Bearer ${DOCS_MCP_TOKEN}
