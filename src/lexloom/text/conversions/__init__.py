"""The prose of files that hold more than text, with a blank line between paragraphs."""
