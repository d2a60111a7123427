"""Our record of Dify's node types, keys and defaults, against the installed engine."""

import inspect
from enum import Enum
from typing import Literal, get_args, get_origin

import pytest
from graphon.dsl.entities import DslCodeSettings
from graphon.entities.base_node_data import BaseNodeData, RetryConfig
from graphon.enums import BUILT_IN_NODE_TYPES
from graphon.file.enums import FileAttribute
from graphon.nodes.base.entities import OutputVariableEntity, VariableSelector
from graphon.nodes.base.node import Node
from graphon.nodes.code import entities as code
from graphon.nodes.document_extractor.node import DocumentExtractorNode
from graphon.nodes.http_request import entities as http
from graphon.nodes.if_else.entities import IfElseNodeData
from graphon.nodes.iteration.entities import IterationNodeData
from graphon.nodes.list_operator import entities as lists
from graphon.nodes.llm import entities as llm
from graphon.nodes.loop import entities as loop
from graphon.nodes.parameter_extractor import entities as extractor
from graphon.nodes.tool.entities import ToolNodeData
from graphon.nodes.variable_assigner.v1.node_data import VariableAssignerData
from graphon.nodes.variable_assigner.v2.entities import VariableOperationItem
from graphon.utils.condition.entities import Condition
from graphon.variables.input_entities import VariableEntity
from graphon.variables.template_resolution import VARIABLE_PATTERN

from lambdagent_lint.extractors.dify import known, variables
from lambdagent_lint.extractors.dify.workflows import NODE_TYPES
from tests.frameworks.dify import engine

CLASSES = {name: versions["latest"] for name, versions in Node.get_node_type_classes_mapping().items()}


def values(annotation):
    annotation = getattr(annotation, "__value__", annotation)
    if annotation is type(None):
        return {None}
    if inspect.isclass(annotation) and issubclass(annotation, Enum):
        return set(annotation)
    options = get_args(annotation)
    return set(options) if get_origin(annotation) is Literal else set().union(*map(values, options))


def data_class(node_type):
    return CLASSES[node_type]._node_data_type


def test_every_node_type_of_the_engine_is_read():
    assert CLASSES["document-extractor"] is DocumentExtractorNode and set(CLASSES) >= engine.RUNNABLE
    assert set(NODE_TYPES) - set(known.TRIGGERS) == {*BUILT_IN_NODE_TYPES, *CLASSES}


@pytest.mark.parametrize(
    ("ours", "model", "key"),
    [
        (known.ERROR_STRATEGIES, BaseNodeData, "error_strategy"),
        (known.ITEM_ERROR_MODES, IterationNodeData, "error_handle_mode"),
        (known.MODEL_MODES, llm.ModelConfig, "mode"),
        (known.ROLES, llm.LLMNodeChatModelMessage, "role"),
        (known.EDITIONS, llm.LLMNodeChatModelMessage, "edition_type"),
        (filter(None, known.REASONING_MODES), extractor.ParameterExtractorNodeData, "reasoning_mode"),
        (known.LANGUAGES, code.CodeNodeData, "code_language"),
        (known.HTTP_METHODS, http.HttpRequestNodeData, "method"),
        (known.HTTP_AUTHORIZATIONS, http.HttpRequestNodeAuthorization, "type"),
        (known.HTTP_KEY_KINDS, http.HttpRequestNodeAuthorizationConfig, "type"),
        (known.HTTP_BODIES, http.HttpRequestNodeBody, "type"),
        (known.TOOL_INPUTS, ToolNodeData.ToolInput, "type"),
        (known.INPUT_KINDS, VariableOperationItem, "input_type"),
        (known.INPUT_KINDS, loop.LoopVariableData, "value_type"),
        (known.OPERATIONS, VariableOperationItem, "operation"),
        (known.WRITE_MODES, VariableAssignerData, "write_mode"),
        (known.ORDERS, lists.OrderByConfig, "value"),
        (known.FILTER_OPERATORS, lists.FilterCondition, "comparison_operator"),
        (known.OPERATORS, Condition, "comparison_operator"),
        (known.LOGICAL_OPERATORS, IfElseNodeData.Case, "logical_operator"),
        (variables.FORM_TYPES, VariableEntity, "type"),
    ],
)
def test_allowed_values(ours, model, key):
    assert set(ours) == values(model.model_fields[key].annotation)


def test_allowed_types():
    assert set(known.VALUE_TYPES) == code._ALLOWED_OUTPUT_FROM_CODE == loop._VALID_VAR_TYPE
    assert set(known.PARAMETER_TYPES) == extractor._VALID_PARAMETER_TYPES


@pytest.mark.parametrize("node_type", known.REQUIRED_KEYS)
def test_required_keys(node_type):
    fields = data_class(node_type).model_fields
    assert all(fields[key].is_required() for key in known.REQUIRED_KEYS[node_type])


@pytest.mark.parametrize(
    ("model", "keys"),
    [
        (llm.LLMNodeData, "model prompt_template prompt_config memory context vision structured_output"),
        (llm.LLMNodeData, "structured_output_switch_on error_strategy default_value retry_config"),
        (llm.ModelConfig, "provider name completion_params"),
        (llm.LLMNodeChatModelMessage, "text jinja2_text"),
        (llm.PromptConfig, "jinja2_variables"),
        (IfElseNodeData, "cases conditions"),
        (IterationNodeData, "start_node_id is_parallel parallel_nums"),
        (loop.LoopNodeData, "start_node_id break_conditions loop_variables"),
        (loop.LoopVariableData, "label var_type value"),
        (lists.ListOperatorNodeData, "variable filter_by order_by limit extract_by"),
        (http.HttpRequestNodeData, "authorization headers params body"),
        (http.BodyData, "key type value file"),
        (ToolNodeData, "provider_type tool_parameters"),
        (VariableAssignerData, "assigned_variable_selector input_variable_selector"),
        (VariableOperationItem, "variable_selector value"),
        (VariableSelector, "variable value_selector"),
        (OutputVariableEntity, "variable value_selector"),
    ],
)
def test_the_keys_that_we_read(model, keys):
    assert set(keys.split()) <= set(model.model_fields)


def test_which_nodes_are_retried():
    assert {name for name, node in CLASSES.items() if "retry" in vars(node)} == set(known.RETRIED)


def test_defaults():
    limits = DslCodeSettings()
    assert {
        "array[string]": limits.max_string_array_length,
        "array[object]": limits.max_object_array_length,
        "array[number]": limits.max_number_array_length,
    } == known.MOST_CODE_ITEMS
    assert (RetryConfig().retry_enabled, RetryConfig().max_retries) == (False, 0)
    assert IterationNodeData.model_fields["is_parallel"].default is False


def test_references_and_file_fields():
    assert variables.REFERENCE.pattern == VARIABLE_PATTERN.pattern
    assert set(variables.FILE_FIELDS) == set(FileAttribute)
