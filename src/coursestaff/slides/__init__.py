"""`course slides`: the lectures, from Markdown to pages that reveal.js shows."""
