"""HTML, Markdown and mail, without their markup and navigation."""

import email
import email.policy
import re
from typing import Any

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

_NEVER_PROSE = (
    "head, script, style, template, noscript, svg, iframe, object, select, button, textarea, rt, "
    "nav, dialog, pre > code, [hidden], [role=navigation], [role=search], [role=doc-noteref], "
    "sup.reference, .headerlink, .mw-editsection"
)
_NAMES = "nav navbar navigation menu sidebar breadcrumb breadcrumbs footer toc cookie-banner"
# Left out unless they hold most of the page, as they do where a page misuses them.
_AROUND_PROSE = ", ".join(
    [
        "aside, footer, header:not(article header, main header), [role=banner], [role=contentinfo]",
        *(f"{mark}{name}" for name in _NAMES.split() for mark in ".#"),
    ]
)
_BLOCKS = (
    "p, div, h1, h2, h3, h4, h5, h6, li, dt, dd, tr, pre, blockquote, section, article, header, "
    "figcaption, caption, summary, address, hr, ul, ol, table"
)
_PARAGRAPH, _LINE = "\N{PARAGRAPH SEPARATOR}", "\N{LINE SEPARATOR}"
_LINK_SHARE = 0.9
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n[\w-]+ ?[:=](?s:.*?)\n\1\n")


def from_html(html: str) -> str:
    tree = LexborHTMLParser(html)
    _remove(tree.css(_NEVER_PROSE))
    if (body := tree.css_first("main, [role=main]") or tree.body) is None:
        return ""
    size = _size(body)
    _remove([node for node in body.css(_AROUND_PROSE) if 2 * _size(node) < size])
    _remove([node for node in body.css("ul, ol") if _is_menu(node) and 2 * _size(node) < size])
    for node in body.css("br"):
        node.insert_before(_LINE)
    for node in body.css("td, th"):
        node.insert_before(" ")
    for node in body.css(_BLOCKS):
        node.insert_before(_PARAGRAPH)
        node.insert_after(_PARAGRAPH)
    for node in reversed(body.css("pre")):
        node.replace_with(node.text().replace("\n", _LINE))
    paragraphs = (
        "\n".join(" ".join(line.split()) for line in paragraph.split(_LINE)).strip()
        for paragraph in body.text().split(_PARAGRAPH)
    )
    return "\n\n".join(filter(None, paragraphs))


def from_markdown(text: str) -> str:
    parser = MarkdownIt().enable(["table", "strikethrough"])
    return from_html(parser.render(_FRONT_MATTER.sub("", text)))


def from_mail(data: bytes) -> str:
    """The subject and the body, without other headers or attachments."""
    message = email.message_from_bytes(data, policy=email.policy.default)
    body = message.get_body(("plain", "html"))
    text = body.get_content() if body else ""
    if body and body.get_content_subtype() == "html":
        text = from_html(text)
    return f"{message.get('subject', '')}\n\n{text}".replace("\r\n", "\n").strip()


def _size(node: Any) -> int:
    return len(node.text(strip=True))


def _is_menu(node: Any) -> bool:
    return sum(map(_size, node.css("a[href]"))) > _LINK_SHARE * _size(node)


def _remove(nodes: list[Any]) -> None:
    for node in reversed(nodes):  # the inner ones first
        node.decompose(recursive=False)
