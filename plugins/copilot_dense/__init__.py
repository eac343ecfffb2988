"""The dense stage: sentence vectors that recall and rerank."""
