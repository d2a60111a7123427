"""Tools that libraries ship, by class or tool name, with their coupling to the world and their effects."""

HOST_CODE = frozenset(
    (
        *("PythonREPLTool", "PythonAstREPLTool", "PythonREPL", "Python_REPL", "python_repl"),
        *("python_repl_ast", "ShellTool", "BashProcess", "terminal", "LocalShellTool"),
    )
)  # fmt: skip

_PURE = "Calculator llm-math SleepTool sleep"
_READS = """ReadFileTool ListDirectoryTool FileSearchTool FileReadTool DirectoryReadTool read_file find_files
    list_directory file_search search_content InfoSQLDatabaseTool ListSQLDatabaseTool sql_db_schema
    sql_db_list_tables"""
_FETCHES = """DuckDuckGoSearchRun DuckDuckGoSearchResults TavilySearch TavilySearchResults TavilyExtract
    WikipediaQueryRun ArxivQueryRun PubmedQueryRun BraveSearch BingSearchRun GoogleSerperRun RequestsGetTool
    SerperDevTool ScrapeWebsiteTool WebsiteSearchTool TavilySearchTool BraveSearchTool EXASearchTool
    FirecrawlScrapeWebsiteTool WebSearchTool duckduckgo_search tavily_search tavily_search_results_json
    wikipedia arxiv pubmed ddg-search serpapi google-serper requests_get google_search"""
_EXECUTES = "run_tests QuerySQLDatabaseTool QuerySQLDataBaseTool sql_db_query NL2SQLTool"
_WRITES = """WriteFileTool DeleteFileTool MoveFileTool CopyFileTool FileWriterTool ApplyPatchTool ComputerTool
    RequestsPostTool RequestsPutTool RequestsPatchTool RequestsDeleteTool GmailSendMessage O365SendMessage
    SlackSendMessage write_file edit_file file_delete move_file copy_file apply_diff run_command requests_post
    requests_put requests_patch requests_delete send_gmail_message"""
_BY_GRADES = {(0, 0): _PURE, (1, 1): _READS, (2, 1): _FETCHES, (2, 3): _EXECUTES, (3, 3): _WRITES}
_GRADES = {name: grades for grades, names in _BY_GRADES.items() for name in names.split()}


def grades_of(name: str) -> tuple[int, int] | None:
    """A well-known tool's `grade_w` and `effects_ceiling`."""
    return (3, 3) if name in HOST_CODE else _GRADES.get(name)
