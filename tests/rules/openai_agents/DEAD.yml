an input guardrail behind a handoff:
  main.py: |
    from agents import Agent, GuardrailFunctionOutput, Runner, input_guardrail
    @input_guardrail
    def polite(context, agent, text):
        return GuardrailFunctionOutput(None, False)
    clerk = Agent(name="b", input_guardrails=[«polite»])
    Runner.run_sync(Agent(name="a", handoffs=[clerk]), "Hi")
  level: warn

unless the run asks for it:
  main.py: |
    from agents import Agent, GuardrailFunctionOutput, RunConfig, Runner, input_guardrail
    @input_guardrail
    def polite(context, agent, text):
        return GuardrailFunctionOutput(None, False)
    agent = Agent(name="a", handoffs=[Agent(name="b", input_guardrails=[polite])])
    Runner.run_sync(agent, "Hi", run_config=RunConfig(run_handoff_input_guardrails=True))

or the next run starts from the last agent:
  main.py: |
    import os
    from agents import Agent, GuardrailFunctionOutput, Runner, input_guardrail
    @input_guardrail
    def polite(context, agent, text):
        return GuardrailFunctionOutput(None, False)
    agent = Agent(name="a", handoffs=[Agent(name="b", input_guardrails=[polite])])
    for line in os.environ.get("LINES", "Hi").splitlines():
        agent = Runner.run_sync(agent, line).last_agent

or no run is seen:
  main.py: |
    from agents import Agent, GuardrailFunctionOutput, input_guardrail
    @input_guardrail
    def polite(context, agent, text):
        return GuardrailFunctionOutput(None, False)
    agent = Agent(name="a", handoffs=[Agent(name="b", input_guardrails=[polite])])

an output guardrail on an agent that always hands off:
  main.py: |
    from agents import Agent, GuardrailFunctionOutput, ModelSettings, output_guardrail
    @output_guardrail
    def short(context, agent, text):
        return GuardrailFunctionOutput(None, False)
    settings = ModelSettings(tool_choice="required")
    agent = Agent(name="a", handoffs=[Agent(name="b")], model_settings=settings, output_guardrails=[«short»])
  level: warn
