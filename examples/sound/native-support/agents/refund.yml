agentId: refund
type: simple
model: {provider: openai, name: gpt-4o-mini, maxTokens: 200}
systemPrompt: A charge is refunded if it is under 30 days old and the plan was not used. Decide, and say why.
outputType:
  type: object
  properties:
    refund: {type: boolean}
    reason: {type: string}
  required: [refund, reason]
