"""HTML, Markdown, XML and mail, without their markup and navigation."""

import email
import email.policy
import re
import textwrap
from collections.abc import Iterator
from itertools import chain
from typing import Any
from xml.etree import ElementTree

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

_NEVER_PROSE = (
    "head, script, style, template, noscript, svg, iframe, object, select, button, textarea, rt, "
    "nav, dialog, pre > code, [hidden]:not([hidden=until-found]), [role=navigation], "
    "[role=search], [role=doc-noteref], "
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
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n(?:#.*\n)*[\w-]+ ?[:=](?s:.*?)\n\1\n")
# As XHTML allows. In HTML such an element would take in the rest of the page.
_SELF_CLOSED = re.compile(r"<(script|title|style|textarea|iframe|object|button)\b([^<>]*)/>")
# In Markdown any other, as in List<Object>, is text.
_UNKNOWN_TAG = re.compile(
    rf"<(?=/?[A-Za-z])(?!/?(?:{_BLOCKS.replace(', ', '|')}|a|b|br|center|code|del|details|em|i|img"
    r"|kbd|picture|s|small|source|span|strong|sub|sup|tbody|td|th|thead|u)\b)"
)
_SCRIPT = re.compile(r"(?s)<(script|style)\b.*?</\1>")
_ADMONITION = re.compile(r"(?m)^(?:!!!|\?\?\?\+?) .*\n((?:\n|(?:    |\t).*\n?)*)")


def from_html(html: str) -> str:
    tree = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1\2></\1>", html))
    _remove(tree.css(_NEVER_PROSE))
    if (body := tree.body) is None:
        return ""
    mains = [node for node in tree.css("main, [role=main]") if _size(node)]
    if mains and all(node.text() in mains[0].text() for node in mains):
        body = mains[0]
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
    for kind in "html_inline", "html_block":
        parser.add_render_rule(kind, _known_tags_only)
    text = _ADMONITION.sub(lambda note: textwrap.dedent(note[1]), _FRONT_MATTER.sub("", text))
    return from_html(parser.render(text))


def from_xml(text: str) -> str:
    """An element that holds text is a paragraph, with any others inside it."""

    def paragraphs(element: ElementTree.Element) -> Iterator[str]:
        if "".join([element.text or "", *(child.tail or "" for child in element)]).strip():
            content = "".join(element.itertext()).strip()
            yield from_html(content) if "</" in content else content  # feeds hold HTML as text
        else:
            yield from chain.from_iterable(map(paragraphs, element))

    return "\n\n".join(paragraphs(ElementTree.fromstring(text)))


def from_mail(data: bytes) -> str:
    """The subject and the body, without other headers or attachments."""
    message = email.message_from_bytes(data, policy=email.policy.default)
    body = message.get_body(("plain", "html"))
    text = body.get_content() if body else ""
    if body and body.get_content_subtype() == "html":
        text = from_html(text)
    return f"{message.get('subject', '')}\n\n{text}".replace("\r\n", "\n").strip()


def _known_tags_only(_: object, tokens: Any, index: int, *__: object) -> str:
    return _UNKNOWN_TAG.sub("&lt;", _SCRIPT.sub("", tokens[index].content))


def _size(node: Any) -> int:
    return len(node.text(strip=True))


def _is_menu(node: Any) -> bool:
    return sum(map(_size, node.css("a[href]"))) > _LINK_SHARE * _size(node)


def _remove(nodes: list[Any]) -> None:
    for node in reversed(nodes):  # the inner ones first
        node.decompose(recursive=False)
