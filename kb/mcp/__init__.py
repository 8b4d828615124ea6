"""`kb mcp`: a knowledge base for a language model, by the Model Context Protocol."""
