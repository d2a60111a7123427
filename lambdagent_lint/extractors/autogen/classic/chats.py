"""Classic chats: between two agents, with a group's manager, in a queue, and nested in a reply."""

from collections.abc import Iterator

from ....model import (
    Agent,
    Bound,
    Chain,
    Exit,
    Fact,
    Items,
    Model,
    Prompt,
    Route,
    Router,
    Step,
    Team,
    Term,
    unknown,
)
from ....sources.nodes import Map, Node, Seq, is_null
from ...code import Op, Symbol, prompt_of
from ...fields import Fields, certain, items_of
from .. import catalog
from ..models import classic_model, no_model
from ..specs import FRAMEWORK, Code, Spec, unread
from . import agents
from .groups import lower_group


def speaker(spec: Spec | None, partner: Spec | None, at: Node) -> Term:
    """One reply of an agent to its partner."""
    if spec is None or not agents.is_agent(spec):
        return unread(getattr(at, "variable", "") or "agent", at.span)
    if partner not in spec.terms:
        spec.terms[partner] = unread(spec.name, spec.span)  # it stands in if a reply leads back to it
        spec.terms[partner] = _reply(spec, partner)
    return spec.terms[partner]


def _reply(spec: Spec, partner: Spec | None) -> Term:
    if agents.is_manager(spec):
        return lower_group(spec, partner, Prompt("message", unknown()), speaker)
    own: Term = agents.reply_of(spec)
    around = spec.heading(implicit=True)
    if not agents.base_of(spec):
        own = Step(**around, body=own, opaque=True)
    replies = [own]
    for entry, _ in spec.fields.items("nested"):
        nested = Fields(entry)
        if (triggered := _matches(nested.node("trigger"), partner)) is not False:
            queue = lower_queue(spec, nested.node("chat_queue"), f"chats nested in {spec.name}", spec, True)
            queue.steps.complete &= nested.given("reply_func_from_nested_chats") is False
            replies = [queue] if triggered else [*replies, queue]
    if len(replies) == 1:
        return replies[0]
    return Router(**around, routes=Items(Route(reply.name, reply.span, reply) for reply in replies))


def _may_nest(spec: Spec, partner: Spec) -> bool:
    triggers = (Fields(entry).node("trigger") for entry, _ in spec.fields.items("nested"))
    return any(_matches(trigger, partner) is not False for trigger in triggers)


def _matches(trigger: Node | None, partner: Spec | None) -> bool | None:
    if partner and isinstance(trigger, Seq):
        found = [_matches(item, partner) for item in trigger.items]
        return True if True in found else False if trigger.complete and None not in found else None
    if partner and isinstance(trigger, Spec):
        return trigger is partner
    if isinstance(trigger, Code) and len(tests := trigger.results()) == 1:
        match tests[0]:
            case Op(operator=operator, operands=(Symbol(), Spec() | Seq() as senders)):
                listed = _matches(senders, partner)
                return listed if listed is None else listed != (operator == "not in")
    name = certain(trigger)
    return name == partner.known_name if name and partner and partner.known_name else None


def lower_queue(owner: Spec, queue: Node | None, name: str, sender: Spec | None, nested: bool) -> Chain:
    entries = items_of(queue)
    chain = Chain(name=name, noun="queue", framework=FRAMEWORK, span=owner.span, repeated_step="fine")
    chain.implicit, chain.may_be_empty, chain.steps.complete = nested, True, entries.complete
    for entry, site in entries:
        chat = Spec("chat", site, True, owner.release)
        chat.arguments = Fields(entry, span=site)
        chat.fields.map.update(chat.arguments.map)
        chat.fields.map.span = entry.span
        if sender and chat.fields.given("sender") is False:
            chat.put("sender", sender)
        if chain.steps:  # the summaries of the chats before it
            chat.put("carryover", Node(site))
        if nested and chat.fields.given("message") is False:
            chat.put("message", Node(site))
        chain.steps.append(lower_chat(chat) if isinstance(entry, Map) else unread("chat", site))
    return chain


def lower_chat(chat: Spec) -> Term:
    sender, recipient = chat.part("sender"), chat.part("recipient")
    message = chat.fields.node("message")
    opening = prompt_of("message", message)
    if not opening.text.is_written:
        opening = Prompt("message", unknown(chat.fields.site("message")))
    opening.exact &= chat.fields.given("carryover") is False
    turns = chat.fields.bound("max_turns", scale=2, offset=-1)
    limited = chat.fields.given("max_turns") is not False
    term: Term
    if recipient and agents.is_manager(recipient):
        term = lower_group(recipient, sender, opening, speaker)
        if limited:  # each turn runs the whole group chat again
            term = _team(chat, [term, speaker(sender, recipient, chat)], [turns])
    else:
        members = [speaker(recipient, sender, chat), speaker(sender, recipient, chat)]
        term = _team(chat, members, [turns] if limited else [])
        _between_two(term, sender, recipient, opening)
    term.prompts.append(opening)
    if recipient and agents.is_agent(recipient) and opening.exact:
        term.facts += agents.opening_facts(recipient, message, chat.fields.site("message"), term.title)
    term.facts += _chat_facts(chat, term.title)
    return with_summary(term, chat, [recipient, sender])


def _team(chat: Spec, members: list[Term], bounds: list[Bound]) -> Team:
    first, second = (chat.part(key) for key in ("sender", "recipient"))
    name = f"{first.name if first else 'agent'} with {second.name if second else 'agent'}"
    team = Team(name=name, noun="chat of", framework=FRAMEWORK, span=chat.span, order="round_robin")
    team.members, team.bounds, team.anonymous = Items(members), bounds, True
    return team


def _between_two(team: Team, sender: Spec | None, recipient: Spec | None, opening: Prompt) -> None:
    limited = bool(team.bounds)
    if not (sender and recipient and agents.base_of(sender) and agents.base_of(recipient)):
        team.exits.complete = False
    for agent, shape in ((sender, {"offset": 1, "least": None}), (recipient, {})):
        if not agent or not agents.is_agent(agent):
            team.bounds += [] if limited else [Bound(agents.LIMIT, unknown(team.span), tunable=False)]
        elif agents.asks_a_person(agent):
            team.exits.append(Exit("human", agent.fields.site("human_input_mode")))
        else:
            bound = agents.reply_bound(agent, scale=2, **shape)
            bound.least = bound.least if agents.input_mode(agent) == "NEVER" else None
            team.bounds.append(bound)
    if not sender or not recipient:
        return
    # A chat that the user has bounded need not end on the default word.
    counted = any(not bound.limit.is_default for bound in team.bounds)
    counted &= not agents.has_own_check(sender) and not agents.has_own_check(recipient)
    # An agent that is in several chats may have its check for another one.
    counted |= limited and (team.bounds[0].limit.value == 1 or sender.chats > 1)
    ways: dict[Spec, list[Exit]] = {}
    for checker, partner in ((sender, recipient), (recipient, sender)):
        said_by = agents.askers(partner, opening)
        if limited and checker is recipient:  # with `max_turns` it is also shown its own reply
            own = agents.askers(checker, opening)
            said_by = Items([*said_by, *own], said_by.complete and own.complete)
        # A tool's result may ask for the word.
        said_by.complete &= partner.parts("offered").proven_empty or not agents.has_model(partner)
        said_by.complete &= not counted and not _is_to_be_guessed(checker)
        ways[checker] = agents.exits_of(checker, said_by)
        if _may_nest(partner, checker):  # then its tool calls stay inside the nested chat
            continue
        team.facts += agents.check_facts(checker, [partner])
        if not checker.implicit:
            team.facts += agents.executor_facts(partner, agents.executed_by(Items([checker])), fatal=False)
    team.exits += _that_matter(ways, sender, recipient)


def _is_to_be_guessed(checker: Spec) -> bool:
    """Whether its check looks for an ordinary word from its own prompt: a secret for its partner to find."""
    check, prompt = checker.fields.node(agents.CHECK), certain(checker.fields.node("system_message")) or ""
    words = [str(word.value) for word in check.check().words] if isinstance(check, Code) else []
    return any(word == word.lower() and word in prompt for word in words)


def _that_matter(ways: dict[Spec, list[Exit]], sender: Spec, recipient: Spec) -> list[Exit]:
    """The user's own checks first. The default one needs the word alone, so it cannot stand in for them."""
    own = [way for agent in ways if agents.has_own_check(agent) for way in ways[agent]]
    if not own:
        return [way for agent in ways for way in ways[agent]]
    if agents.has_own_check(sender) and agents.has_own_check(recipient):
        return own
    plain = recipient if agents.has_own_check(sender) else sender
    same_word = any((way.text.value or "").strip().upper() == catalog.EXIT_WORD for way in own)
    return own if same_word and not plain.implicit else [*own, *ways[plain]]


def with_summary(term: Term, chat: Spec, writers: list[Spec | None]) -> Term:
    if certain(chat.fields.node("summary_method")) == "reflection_with_llm":
        site = chat.fields.site("summary_method")
        models = (classic_model(w.fields.node("llm_config")) if w else Model(unknown(site)) for w in writers)
        model = next(filter(None, models), no_model(site, "give one of the two agents an `llm_config`"))
        heading = chat.heading(name="reflection_with_llm", span=site, implicit=True)
        term.overhead.append(Agent(**heading, noun="summary", model=model))
    return term


def _chat_facts(chat: Spec, title: str) -> Iterator[Fact]:
    if not chat.arguments:
        return
    given = Fields(chat.arguments.map, title, chat.span)
    yield given.choice("summary_method", catalog.SUMMARY_METHODS, consequence="AutoGen raises when it starts")
    if (recipient := chat.part("recipient")) and recipient.kind == "GroupChat":
        demand, remedy = "cannot have a `GroupChat` as its recipient", "wrap it in a `GroupChatManager`"
        yield given.demand(False, "recipient", demand, consequence="AutoGen raises", remedy=remedy)
    message, sender = chat.fields.node("message"), chat.part("sender")
    keys = given.keys(
        catalog.CHAT.keys | catalog.CLASSIC_KEYS["chat"] | catalog.CLASSIC_KEYS.get(chat.kind, set())
    )
    keys.hints = {
        "max_round": "it belongs to `GroupChat`; here the limit is `max_turns`",
        agents.LIMIT: "it belongs to an agent; here the limit is `max_turns`",
        agents.CHECK: "it belongs to the agent that receives the last message",
    }
    # A function in `message`, or an agent's own `generate_init_message`, is handed the other keywords.
    read = isinstance(message, Code) or not (message is None or message.is_something or is_null(message))
    if read or not sender or sender.kind not in catalog.INPUT_MODES or sender.custom:
        keys.present = [key for key in keys.present if key.value in ("max_turn", "max_round", "max_rounds")]
    yield keys
