"""A Markdown extension for this site: formulas, wrapped code and indented pseudocode."""

import html
import os
import re
import sysconfig

from latex2mathml.converter import convert
from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.postprocessors import Postprocessor

FORMULA = r"(?<![\w\\$])(\$\$?)(?=[^\s$])([^$]+?)(?<=\S)\1(?![\w$])"
CODE = re.compile(r'(class="language-(\w+) highlight".*?<code>)(.*?)(</code>)', re.S)
WIDEST_OUTPUT = 130
SHORT_CODE = re.compile(r"<code>(?=[^<\n]{1,26}</code>)")
INDENTED_CELL = re.compile(r"<td>((?:&emsp;)+)")


class Formulas(InlineProcessor):
    """`$x$` and `$$x$$` become MathML, which a browser draws with no script and no font."""

    def handleMatch(self, match: re.Match[str], data: str) -> tuple[str, int, int]:
        mathml = convert(match[2], display="block" if match[1] == "$$" else "inline")
        return self.md.htmlStash.store(f'<span class="formula">{mathml}</span>'), *match.span()


def wrappable(highlighted: str) -> str:
    """Tell each line its indentation, so that a long one wraps under its own start."""
    lines = []
    for line in highlighted.splitlines(keepends=True):
        text = re.sub("<[^>]*>", "", line)
        indent = len(text) - len(text.lstrip(" "))
        lines.append(f'<span class="line" style="--in:{indent}">{line}</span>')
    return "".join(lines)


def _wrapped(block: re.Match[str]) -> str:
    opening, language, code, closing = block.groups()
    widths = [len(line) for line in html.unescape(re.sub("<[^>]*>", "", code)).splitlines()]
    # Output in columns would be spoilt by wrapping, so it scrolls on a narrow screen.
    in_columns = language == "text" and len(widths) > 1 and max(widths) <= WIDEST_OUTPUT
    return block[0] if in_columns or 'class="line"' in code else opening + wrappable(code) + closing


class Indentation(Postprocessor):
    """Keeps the indentation of code and of pseudocode where a line wraps."""

    def run(self, text: str) -> str:
        text = CODE.sub(_wrapped, text)
        text = SHORT_CODE.sub('<code class="short">', text)  # such as --seed, which must not break
        return INDENTED_CELL.sub(lambda m: f'<td style="--depth:{m[1].count("&")}">', text)


def put_commands_on_the_path() -> None:
    """Give the pages' shell examples this environment's commands, whether or not it is active."""
    scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)
    if path.split(os.pathsep)[0] != scripts:
        os.environ["PATH"] = scripts + os.pathsep + path


class Layout(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        put_commands_on_the_path()  # here, since the site has no hooks
        md.registerExtension(self)
        md.inlinePatterns.register(Formulas(FORMULA, md), "formulas", 185)  # after `code`
        md.postprocessors.register(Indentation(md), "indentation", 1)


makeExtension = Layout
