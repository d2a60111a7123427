import csv
import io

from lambdagent_lint import Report
from lambdagent_lint.formatters import FormatOptions


def render_csv(report: Report, options: FormatOptions) -> str:
    out = io.StringIO()
    rows = csv.writer(out, lineterminator="\n")
    rows.writerow(["path", "line", "level", "rule", "message"])
    rows.writerows([f.path, f.line, f.level, f.rule, f.message] for f in report.shown(options.show_info))
    return out.getvalue()
