"""Writing Markdown, Word, PDF, PowerPoint and Excel files from typed content."""
