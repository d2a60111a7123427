"""Tools that libraries ship, by class or tool name, with their coupling to the world and their effects."""

HOST_CODE = frozenset(
    (
        *("PythonREPLTool", "PythonAstREPLTool", "PythonREPL", "Python_REPL", "python_repl"),
        *("python_repl_ast", "ShellTool", "BashProcess", "terminal", "LocalShellTool"),
    )
)  # fmt: skip

_BY_GRADES = {
    (0, 0): "Calculator llm-math",
    (
        1,
        1,
    ): """ReadFileTool ListDirectoryTool FileSearchTool FileReadTool DirectoryReadTool read_file find_files
        list_directory file_search search_content""",
    (2, 1): """DuckDuckGoSearchRun DuckDuckGoSearchResults TavilySearch TavilySearchResults WikipediaQueryRun
        ArxivQueryRun RequestsGetTool SerperDevTool ScrapeWebsiteTool WebsiteSearchTool WebSearchTool
        duckduckgo_search tavily_search tavily_search_results_json wikipedia requests_get google_search""",
    (2, 3): "run_tests QuerySQLDatabaseTool QuerySQLDataBaseTool sql_db_query NL2SQLTool",
    (
        3,
        3,
    ): """WriteFileTool DeleteFileTool MoveFileTool CopyFileTool FileWriterTool ApplyPatchTool ComputerTool
        RequestsPostTool RequestsPutTool RequestsPatchTool RequestsDeleteTool GmailSendMessage write_file
        edit_file file_delete move_file copy_file apply_diff run_command requests_post send_gmail_message""",
}
_GRADES = {name: grades for grades, names in _BY_GRADES.items() for name in names.split()}


def grades_of(name: str) -> tuple[int, int] | None:
    """A well-known tool's `grade_w` and `effects_ceiling`."""
    return (3, 3) if name in HOST_CODE else _GRADES.get(name)
