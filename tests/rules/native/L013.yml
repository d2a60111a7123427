no default:
  agent.yml: |
    type: router
    model: gpt-4o-mini
    classifier: {prompt: Pick one.}
    «routes»: {a: Yes., b: No.}
a fixed text as default:
  agent.yml: |
    type: router
    model: gpt-4o-mini
    classifier: {prompt: Pick one.}
    routes: {a: Yes.}
    default: Sorry.
