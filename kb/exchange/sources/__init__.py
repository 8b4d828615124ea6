"""Sources from a PDF, from CSL-JSON, from arXiv and from a DOI."""
