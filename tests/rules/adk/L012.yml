the attempts of a node:
  main.py: |
    from google.adk import Workflow
    from google.adk.workflow import RetryConfig, node
    @node(retry_config=RetryConfig(max_attempts=«9»))
    def fetch(node_input):
        return "page"
    root_agent = Workflow(name="w", edges=[("START", fetch)])
  level: warn
