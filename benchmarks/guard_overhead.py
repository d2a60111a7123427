"""The time that a guard adds to one model call, for each framework that is installed.

The same calls are timed with and without a guard, in alternating rounds, against a model that answers in
process. Times are CPU time; each figure is the difference between the fastest rounds.

    python benchmarks/guard_overhead.py
"""

import asyncio
import itertools
import os
import time
from importlib.util import find_spec

from lambdagent_guard import guard_autogen, guard_crewai, guard_langchain, spend_of

CALLS, ROUNDS = 100, 9
HISTORY = [{"role": "user", "content": f"{n} " + "word " * 200} for n in range(20)]  # about 5,000 tokens
OPTIONS = {"cost_budget": 1e9, "token_budget": 10**12, "cost_alert": lambda total: None, "preflight": "off"}
REPLIES = map(str, itertools.count())


def langchain():
    from langchain_core.language_models import GenericFakeChatModel
    from langchain_core.runnables import RunnableLambda

    class Model(GenericFakeChatModel):
        model: str = "gpt-4o"

    model = Model(messages=REPLIES)
    chain = RunnableLambda(lambda _: [model.invoke(HISTORY) for _ in range(CALLS)])
    return chain, guard_langchain(chain, **OPTIONS), lambda target: target.invoke(None)


def crewai():
    from crewai import BaseLLM, Flow
    from crewai.flow import start

    class Model(BaseLLM):
        def call(self, messages, *_, **__):
            return next(REPLIES)

    class Calls(Flow):
        @start()
        def ask(self):
            for _ in range(CALLS):
                model.call(HISTORY)

    model, flow = Model(model="gpt-4o"), Calls(suppress_flow_events=True)
    return flow, guard_crewai(flow, **OPTIONS), lambda target: target.kickoff()


def classic():
    from types import SimpleNamespace

    from autogen import ConversableAgent

    class Model:
        def __init__(self, config):
            pass

        def create(self, params):
            return SimpleNamespace(text=next(REPLIES))

        def message_retrieval(self, response):
            return [response.text]

        def cost(self, response):
            return 0

        def get_usage(self, response):
            return {
                "prompt_tokens": 5000,
                "completion_tokens": 1,
                "total_tokens": 5001,
                "cost": 0,
                "model": "m",
            }

    def build():
        agent = ConversableAgent("a", llm_config={"model": "gpt-4o", "model_client_cls": "Model"})
        agent.register_model_client(Model)
        agent.register_reply([None], lambda *_, **__: (True, [ask(agent) for _ in range(CALLS)][-1]))
        return agent

    def ask(agent):
        return agent.client.create(messages=HISTORY).text

    return build(), guard_autogen(build(), **OPTIONS), lambda target: target.generate_reply(HISTORY)


def agentchat():
    from autogen_agentchat.agents import AssistantAgent
    from autogen_agentchat.base import Response
    from autogen_agentchat.messages import TextMessage
    from autogen_core.models import UserMessage
    from autogen_ext.models.replay import ReplayChatCompletionClient

    class Calls(AssistantAgent):
        async def on_messages(self, messages, cancellation_token):
            for _ in range(CALLS):
                await model.create(history)
            return Response(chat_message=TextMessage(content="", source="a"))

    history = [UserMessage(content=message["content"], source="user") for message in HISTORY]
    model = ReplayChatCompletionClient(list(itertools.islice(REPLIES, 2 * CALLS * ROUNDS)))
    model._create_args = {"model": "gpt-4o"}
    agent = Calls("a", model)
    return agent, guard_autogen(agent, **OPTIONS), lambda target: asyncio.run(target.run(task="Go."))


def seconds(run, target):
    start = time.process_time()
    run(target)
    return time.process_time() - start


if __name__ == "__main__":
    os.environ.update(
        CREWAI_DISABLE_TELEMETRY="true", OTEL_SDK_DISABLED="true", CREWAI_TRACING_ENABLED="false"
    )
    os.environ.update(CREWAI_DISABLE_VERSION_CHECK="true", LANGSMITH_TRACING_V2="false")
    packages = {
        "langchain_core": langchain,
        "crewai": crewai,
        "autogen": classic,
        "autogen_agentchat": agentchat,
    }
    if not (builds := [build for package, build in packages.items() if find_spec(package)]):
        raise SystemExit("install LangChain, CrewAI or AutoGen first")
    for build in builds:
        bare, guarded, run = build()
        rounds = [(seconds(run, bare), seconds(run, guarded)) for _ in range(ROUNDS)]
        assert spend_of(guarded).calls == CALLS
        without, within = (min(times) / CALLS * 1000 for times in zip(*rounds, strict=True))
        print(f"{build.__name__}: {within - without:.2f} ms added per call ({without:.2f} to {within:.2f})")
