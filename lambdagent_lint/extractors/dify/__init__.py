"""Dify DSL exports: workflows, chatflows, and the chat, completion and agent apps."""

from .apps import DifyLowering

__all__ = ["DifyLowering"]
